import { join } from "node:path";
import { printOf } from "../../claude/calls.ts";
import { judgeCall, textOfCall } from "../../claude/deeds.ts";
import type { HookReply } from "../../claude/hook-replies.ts";
import type { Hook } from "../../claude/hooks.ts";
import { pluginFolder } from "../../claude/plugin-files.ts";
import { namesTool, type PolicyFile, writePolicyFile } from "../../claude/policy-file.ts";
import { OUR_FILES, withReadRule } from "../../claude/read-hooks.ts";
import { readText, writeAtomically } from "../../project/files.ts";
import { gateCall, isSameCall } from "../../team/authority/approvals.ts";
import { memberNames } from "../../team/charter/charter.ts";
import type { Team } from "../../team/core/draft.ts";
import { clipJson, same } from "../../team/core/text.ts";
import { HOUR } from "../../team/core/time.ts";
import { dialogShown } from "../../team/questions/dialogs.ts";
import { subjectOf } from "../../team/questions/questions.ts";
import { isChief, type MemberSession, running, sessionOf } from "../../team/sessions/roster.ts";
import * as notes from "../../writing/model/hook-notes.ts";
import { reloadToGateReads } from "../../writing/owner/read-gate.ts";
import { maskSecrets } from "../../writing/render/secrets.ts";
import { BRIEFLY_MS } from "../observe/observer.ts";
import type { Log } from "../runtime/log.ts";
import type { Service } from "../runtime/service.ts";

/** As long as the hook's own time limit in plugin/hooks/hooks.json. */
const DIALOG_LIMIT_MS = 24 * HOUR;

/** Null for a call that is no concern of the gate's. */
export async function gate(
  { engine, observer, project }: Service,
  session: MemberSession,
  hook: Hook,
): Promise<HookReply | null> {
  const { team } = engine;
  const judgement = judgeCall(project, hook, team.charter.settings, isChief(team, session));
  if (judgement.kind === "free") return null;
  if (judgement.kind === "forbidden") {
    return { decision: { permission: "deny", reason: notes.forbidden(judgement.why, team.charter.members) } };
  }
  const deed = { ...judgement.deed, hasSecret: maskSecrets(judgement.deed.text) !== judgement.deed.text };
  const isAsked = team
    .open("questions")
    .flatMap((question) => subjectOf(question, "call") ?? [])
    .some((asked) => isSameCall(asked.deed, deed));
  // The owner may have just typed their yes in this very chat.
  if (isAsked) await observer.catchUpWith(session.id, hook.call, BRIEFLY_MS);
  const ruling = engine.run(gateCall, { session: session.id, deed, call: hook.call });
  if (ruling.kind === "refuse") return { decision: { permission: "deny", reason: notes.awaitsOwner(ruling.number) } };
  return ruling.kind === "allow" ? { decision: { permission: "allow" } } : {};
}

/** These dialogs ask for more than a yes or a no, and can only be answered in their own window. */
const interactive = ["AskUserQuestion", "ExitPlanMode"];

const LONGEST_ARGUMENTS = 2000;

/** The short arguments come first, so that a cut takes the end of a file's content and never its name. */
function argumentsToShow(input: Hook["input"]): string {
  const whole = JSON.stringify(input);
  if (whole.length <= LONGEST_ARGUMENTS) return whole;
  const sizeOf = ([, value]: [string, unknown]) => JSON.stringify(value).length;
  const shortFirst = Object.entries(input).sort((a, b) => sizeOf(a) - sizeOf(b));
  return clipJson(JSON.stringify(Object.fromEntries(shortFirst)), LONGEST_ARGUMENTS);
}

/** Stays open while Claude Code shows its own dialog. Whichever the owner answers first, that or the question, counts. */
export async function mirrorDialog({ engine }: Service, session: MemberSession, hook: Hook): Promise<HookReply> {
  if (interactive.includes(hook.tool)) return {};
  const { tool, input, cwd: folder } = hook;
  const text = "command" in input ? textOfCall(hook) : argumentsToShow(input);
  const number = engine.run(
    dialogShown,
    { session: session.id, tool, text, folder, print: printOf(tool, input) },
    hook.id || undefined,
  );
  const outcomeIn = (team: Team) => team.get("questions", String(number)).outcome;
  await engine.until(outcomeIn, DIALOG_LIMIT_MS);
  const outcome = outcomeIn(engine.team);
  if (outcome?.kind !== "answered") return {};
  if (outcome.verdict !== "no") return { dialog: { behavior: "allow" } };
  return { dialog: { behavior: "deny", message: notes.ownerDeclined(engine.team.get("words", outcome.words)) } };
}

function fitReadHooks(log: Log): void {
  const path = join(pluginFolder(), "hooks", "hooks.json");
  try {
    const hooks = readText(path);
    const fitted = hooks && withReadRule(hooks);
    if (fitted && fitted !== hooks) writeAtomically(path, fitted);
  } catch (error) {
    log("The plugin's hooks could not be written", error);
  }
}

/** A session keeps the hooks that it loaded. If the charter has come to name Read since, the owner must know. */
export function readsSlipBy({ engine, log }: Service, hook: Hook): string | undefined {
  const { settings } = engine.team.charter;
  if (hook.reads !== OUR_FILES || !namesTool(settings, "Read")) return undefined;
  fitReadHooks(log);
  return reloadToGateReads(settings.language);
}

export function keepPolicyFile({ engine, project, log }: Service): void {
  let written: PolicyFile | null = null;
  engine.onDecided(() => {
    const { team } = engine;
    if (!team.values.charter) return;
    const { gate: kinds, gatedTools, language, chief } = team.charter.settings;
    const members = memberNames(team.charter).map((name) => {
      const session = sessionOf(team, name);
      return { name, session: session?.id ?? null, process: running(session)?.process ?? null };
    });
    const policy = { gate: kinds, gatedTools, language, chief, members };
    if (same(policy, written)) return;
    try {
      writePolicyFile(project, policy);
      if (policy.gatedTools !== written?.gatedTools) fitReadHooks(log);
      written = policy;
    } catch (error) {
      log("The gate's policy could not be written", error);
    }
  });
}
