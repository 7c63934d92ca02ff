// The gate: holds a call that needs the owner, and keeps the policy on disk for when the service is away.

import type { HookOf, HookReply, ToolUse } from "../../agent/hook.ts";
import {
  isOpenToFrozen,
  namesTool,
  type PolicyFile,
  readPolicyFile,
  writePolicyFile,
} from "../../policy/policy-file.ts";
import { gateCall, openApprovalOf, plead } from "../../team/authority/approvals.ts";
import { takeOverFreeze } from "../../team/authority/freeze.ts";
import { grantsFor } from "../../team/authority/grants.ts";
import { memberNames } from "../../team/charter/charter.ts";
import type { Team } from "../../team/core/draft.ts";
import type { MemberSession } from "../../team/core/records/sessions.ts";
import { clip, clipJson, same } from "../../team/core/text.ts";
import { HOUR } from "../../team/core/time.ts";
import { dialogShown } from "../../team/questions/dialogs.ts";
import { frozenMembers, isFrozen } from "../../team/sessions/holds.ts";
import { running, sessionOf } from "../../team/sessions/roster.ts";
import * as notes from "../../writing/model/hook-notes.ts";
import { reloadToGateReads } from "../../writing/owner/gate.ts";
import { BRIEFLY } from "../observe/observer.ts";
import type { Service } from "../runtime/service.ts";
import { withEffect } from "./effects.ts";
import { judge } from "./judging.ts";

/** An agent's hook for a dialog has to stay open for as long as this. */
const DIALOG_LIMIT_MS = 24 * HOUR;

/** Null for a call that is no concern of the gate's. */
export async function gate(
  service: Service,
  session: MemberSession,
  { use, callId }: HookOf<"tool_call">,
): Promise<HookReply | null> {
  const { engine, observer } = service;
  const judgement = await judge(service, session, use);
  if (judgement.kind === "free" && grantsFor(engine.team, session.id, use).length === 0) return null;
  if (judgement.kind === "forbidden") return denial(notes.forbidden(judgement.why, engine.team.charter.members));
  // The owner may have just typed their yes in this very chat.
  if (openApprovalOf(engine.team, session.id, use)) await observer.catchUpWith(session.id, callId, BRIEFLY);
  const call = await withEffect(service, session, use, judgement);
  const ruling = engine.run(gateCall, { session: session.id, call, callId });
  if (ruling.kind === "allow") return { decision: { permission: "allow" } };
  return ruling.kind === "stand_aside" ? {} : denial(notes.heldBack(ruling));
}

const denial = (reason: string): HookReply => ({ decision: { permission: "deny", reason } });

/** The agent's own check has refused a call, and would tell nobody but the member. The owner's yes lets it past that. */
export async function mirrorRefusal(
  service: Service,
  session: MemberSession,
  { use, reason }: HookOf<"refused">,
): Promise<HookReply> {
  const judgement = await judge(service, session, use);
  if (judgement.kind === "forbidden") return {};
  const call = await withEffect(service, session, use, judgement);
  service.engine.run(plead, {
    session: session.id,
    call,
    plea: { from: "agent", text: clip(reason, 300), risk: false },
  });
  return {};
}

const LONGEST_ARGUMENTS = 2000;

/** The short arguments come first, so that a cut takes the end of a file's content and never its name. */
function argumentsToShow(input: ToolUse["input"]): string {
  const whole = JSON.stringify(input);
  if (whole.length <= LONGEST_ARGUMENTS) return whole;
  const sizeOf = ([, value]: [string, unknown]) => JSON.stringify(value).length;
  const shortFirst = Object.entries(input).sort((a, b) => sizeOf(a) - sizeOf(b));
  return clipJson(JSON.stringify(Object.fromEntries(shortFirst)), LONGEST_ARGUMENTS);
}

/** Stays open while the agent shows its own dialog. Whichever the owner answers first, that or the question, counts. */
export async function mirrorDialog(
  { engine }: Service,
  session: MemberSession,
  { use, print, id }: HookOf<"permission_dialog">,
): Promise<HookReply> {
  const { tool, input, folder } = use;
  const text = use.kind === "command" ? use.text : argumentsToShow(input);
  const number = engine.run(dialogShown, { session: session.id, tool, text, folder, print }, id);
  const outcomeIn = (team: Team) => team.get("questions", String(number)).outcome;
  const isStopped = (team: Team) => isFrozen(team, session.member) && !isOpenToFrozen(use);
  await engine.until((team) => outcomeIn(team) || isStopped(team), DIALOG_LIMIT_MS);
  if (isStopped(engine.team)) return { dialog: { behavior: "deny", message: notes.FROZEN } };
  const outcome = outcomeIn(engine.team);
  if (outcome?.kind !== "answered") return {};
  if (outcome.verdict !== "no") return { dialog: { behavior: "allow" } };
  return { dialog: { behavior: "deny", message: notes.ownerDeclined(engine.team.get("words", outcome.words)) } };
}

function renewHooks({ agent, log }: Service): void {
  try {
    agent.renewHooks();
  } catch (error) {
    log("The plugin's hooks could not be written", error);
  }
}

/** A session keeps the hooks that it loaded. If the charter has come to name a tool that they miss, the owner must know. */
export function readsSlipBy(service: Service, { unhookedTools }: HookOf<"prompt">): string | undefined {
  const { settings } = service.engine.team.charter;
  if (!unhookedTools.some((tool) => namesTool(settings, tool))) return undefined;
  renewHooks(service);
  return reloadToGateReads(settings.language);
}

export function keepPolicyFile(service: Service): void {
  const { engine, project, log } = service;
  let written: PolicyFile | null = null;
  // The owner may have called a freeze while no service could be reached.
  const left = engine.team.values.charter && readPolicyFile(project);
  if (left) engine.run(takeOverFreeze, left.frozen);
  engine.onDecided(() => {
    const { team } = engine;
    if (!team.values.charter) return;
    const { gate: kinds, gatedTools, gatedCommands, language, chief } = team.charter.settings;
    const members = memberNames(team.charter).map((name) => {
      const session = sessionOf(team, name);
      return { name, session: session?.id ?? null, process: running(session)?.process ?? null };
    });
    const policy = { gate: kinds, gatedTools, gatedCommands, language, chief, members, frozen: frozenMembers(team) };
    if (same(policy, written)) return;
    try {
      writePolicyFile(project, policy);
      if (policy.gatedTools !== written?.gatedTools) renewHooks(service);
      written = policy;
    } catch (error) {
      log("The gate's policy could not be written", error);
    }
  });
}
