// The commands that the `chief` command and the desk send, each with its reply.

import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { stopMarker } from "../../api/address.ts";
import { type Arguments, type CommandName, commandArguments } from "../../api/commands.ts";
import type { CommandCall, Output } from "../../api/protocol.ts";
import { unknownMethod } from "../../api/rpc.ts";
import { restoreCharterFile } from "../../team/authority/amendments.ts";
import { answerByCommand, readCommandAnswers } from "../../team/authority/answers.ts";
import { CHARTER_FILE, memberNamed } from "../../team/charter/charter.ts";
import type { Team } from "../../team/core/draft.ts";
import { refuse } from "../../team/core/refusal.ts";
import { vouchFor } from "../../team/core/typed.ts";
import { tick } from "../../team/decide.ts";
import { tell } from "../../team/mail/messages.ts";
import { ownerActs } from "../../team/owner/actions.ts";
import { rewritePage } from "../../team/owner/page.ts";
import { statusShown } from "../../team/owner/seen.ts";
import { inspectionOf } from "../../team/recovery/restarts.ts";
import { restartOf } from "../../team/sessions/changeover.ts";
import { running } from "../../team/sessions/roster.ts";
import { establish } from "../../team/setup/setup.ts";
import { readCharter } from "../../writing/charter/read.ts";
import { chiefPrompt, workerLine } from "../../writing/model/briefs.ts";
import { restartPrompt } from "../../writing/model/restart-prompt.ts";
import { describeAnswer, fileFollows, settingsBlocks, teamBlocks } from "../../writing/owner/confirmations.ts";
import { describeFault } from "../../writing/owner/refusals.ts";
import { handOverBlocks } from "../../writing/owner/setup/hand-over.ts";
import { messageJson, statusJson, teamJson } from "../../writing/owner/status-json.ts";
import { statusPage } from "../../writing/owner/status-page.ts";
import { paragraph, render } from "../../writing/render/document.ts";
import { tidy, withoutControls } from "../../writing/render/safe-text.ts";
import { phoneCommands } from "../phone/commands.ts";
import { offerPhone } from "../phone/offer.ts";
import { markIn, type Service } from "../runtime/service.ts";
import { accessCommands } from "../web/commands.ts";
import { alertCommands } from "./alerts.ts";
import { actionOf, parseArguments } from "./arguments.ts";
import { historyCommands } from "./history.ts";
import { jobCommands } from "./jobs.ts";
import { afterAction, departure, peekAt, permissionsOf } from "./replies.ts";
import { type Reply, type Request, requestOf } from "./request.ts";
import { startActionOf } from "./start.ts";

/** Running terminal sessions load a new plugin by themselves within seconds. */
const LINKING_MS = 12_000;
/** A reply waits for our two files, but not for as long as git or a signer may hold them up. */
const DOCS_MS = 3000;

const commands: { [Name in CommandName]: (request: Request, args: Arguments<Name>) => Reply | Promise<Reply> } = {
  ...accessCommands,
  ...alertCommands,
  ...phoneCommands,

  status(request, { json, marksAsSeen }) {
    const { engine, store, isOwner } = request;
    const { team } = engine;
    const file = team.values.charterFile;
    const warning = file.state === "broken" ? describeFault(file.fault, team.charter.settings.language) : undefined;
    const nothing = { work: [], replies: [] };
    const draw = () =>
      json ? { json: statusJson(engine.team), blocks: [], shown: nothing } : { json: null, ...statusPage(engine.team) };
    let page = draw();
    // Drawing reads history, and what it finds unreadable there belongs in this very status.
    if (store.unreadable.length > 0) {
      engine.run(tick, null);
      page = draw();
    }
    if (isOwner) engine.run(statusShown, marksAsSeen ? page.shown : nothing);
    return { json: page.json, blocks: page.blocks, warning };
  },

  async tell(request, { to, text }) {
    const { message } = request.asOwner(tell, { to, typed: vouchFor(text) });
    const blocks = await departure(request, [message]);
    const { team } = request.engine;
    return { json: messageJson(team, team.get("messages", message)), blocks };
  },

  async answer(request, { text, number, dryRun }) {
    const { team } = request.engine;
    const offer = dryRun || !request.isOwner ? null : offerPhone(request);
    const answered = dryRun ? null : request.asOwner(answerByCommand, { typed: vouchFor(text), number });
    const items = answered ?? readCommandAnswers(team, text, number);
    const journey = await departure(request, answered?.flatMap((it) => it.message ?? []) ?? []);
    return {
      json: items.map((it) => ({ number: it.number, verdict: it.verdict, text: it.text })),
      blocks: [
        ...items.map((it) => paragraph(describeAnswer(team, it, { dryRun }))),
        ...journey,
        ...(offer ? [paragraph(offer)] : []),
      ],
    };
  },

  peek: (request, { name }) => peekAt(request, name),

  ...historyCommands,
  ...jobCommands,

  team: ({ engine: { team } }) => ({ json: teamJson(team), blocks: teamBlocks(team) }),

  act(request, args) {
    const action = actionOf(args, request.engine.team.charter.settings.language);
    // A freeze only narrows, and an owner in a hurry may well run it from a session's own prompt.
    const isFreezeBySession = action.kind === "freeze" && !request.isOwner;
    const acted = isFreezeBySession ? request.engine.run(ownerActs, action) : request.asOwner(ownerActs, action);
    return afterAction(request, action, acted);
  },

  restart(request, args) {
    const action = { kind: "restart", ...args } as const;
    return afterAction(request, action, request.asOwner(ownerActs, action));
  },

  async start(request, args) {
    const action = await startActionOf(request, args);
    return afterAction(request, action, request.asOwner(ownerActs, action));
  },

  restartPrompt({ engine: { team } }, { name }) {
    const restart = restartOf(team, memberNamed(team.charter, name));
    if (!restart || !inspectionOf(restart)) refuse({ code: "no_restart", name });
    const prompt = restartPrompt(team, restart);
    return { json: { prompt }, blocks: [], raw: withoutControls(prompt) };
  },

  permissions: ({ engine }) => permissionsOf(engine.team),

  allow(request, { sentence, ...scope }) {
    const action = {
      ...actionOf({ action: "allow", ...scope }, request.engine.team.charter.settings.language),
      sentence: vouchFor(tidy(sentence)),
    };
    return afterAction(request, action, request.asOwner(ownerActs, action));
  },

  charter: ({ engine: { team } }) => ({ json: team.charter, blocks: settingsBlocks(team) }),

  restoreCharter(request, args) {
    request.asOwner(restoreCharterFile, null);
    return commands.charter(request, args);
  },

  establish({ asOwner }, { charter: text, ...choices }) {
    const reading = readCharter(text);
    if (!reading.ok) refuse({ code: "charter_broken", fault: reading.fault });
    asOwner(establish, { charter: reading.charter, ...choices });
    return { json: null, blocks: [] };
  },

  async handOver({ engine, project, docsWritten }, { waitForLinks, startsNext = false }) {
    const isLinking = (team: Team) =>
      team.open("sessions").some((it) => it.member && it.kind !== "desktop" && running(it)?.linked === false);
    if (waitForLinks) await engine.until((team) => !isLinking(team), LINKING_MS);
    // The hand-over names the page, so it must be there, whatever became of earlier tries at writing it.
    if (!existsSync(join(project.root, engine.team.charter.settings.pageFile))) engine.run(rewritePage, null);
    await docsWritten();
    const { team } = engine;
    const { language, chiefModel, pageFile } = team.charter.settings;
    const texts = { chiefModel, chiefPrompt: chiefPrompt(language), workerLine: workerLine(language) };
    return {
      json: {
        ...teamJson(team),
        ...texts,
        files: { charter: CHARTER_FILE, page: pageFile },
        problems: statusJson(team).problems,
      },
      blocks: handOverBlocks(team, { startsNext }),
    };
  },

  stop({ project, isOwner }) {
    if (!isOwner) refuse({ code: "under_session" });
    writeFileSync(stopMarker(project), "");
    return { json: null, blocks: [] };
  },
};

export async function perform(request: Request, name: string, args: unknown): Promise<Reply> {
  const run = <Name extends CommandName>(known: Name) =>
    commands[known](request, parseArguments(commandArguments[known], args) as Arguments<Name>);
  return Object.hasOwn(commands, name) ? run(name as CommandName) : unknownMethod(name);
}

export async function runCommand(
  service: Service,
  docsWritten: () => Promise<void>,
  call: CommandCall,
): Promise<Output> {
  const { engine, agent } = service;
  const { isChildOfSession, ancestors } = call.caller;
  const isOwner = !isChildOfSession && !ancestors.some((pid) => agent.isOwnProcess(pid));
  const before = engine.team.values.charter;
  const { json, blocks, raw, warning } = await perform(
    requestOf(service, call.id, isOwner, docsWritten),
    call.name,
    call.args,
  );
  await Promise.race([docsWritten(), pause(DOCS_MS, null, { ref: false })]);
  const { charter, charterDue } = engine.team.values;
  const lag = charter && before && charter !== before && charterDue ? fileFollows(charter.settings) : undefined;
  const text = raw ?? render(blocks, call.colour ? "colour" : "terminal", markIn(engine.team));
  return { json, text, warning: warning ?? lag };
}
