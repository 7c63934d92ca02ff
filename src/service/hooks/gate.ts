// The gate: holds a call that needs the owner.
import type { HookOf, HookReply } from "../../agent/hook.ts";
import { gateCall, openApprovalOf } from "../../team/authority/approvals.ts";
import { grantsFor } from "../../team/authority/grants.ts";
import type { MemberSession } from "../../team/core/records/sessions.ts";
import * as notes from "../../writing/model/hook-notes.ts";
import { BRIEFLY } from "../observe/observer.ts";
import type { Service } from "../runtime/service.ts";
import { withEffect } from "./effects.ts";
import { judge } from "./judging.ts";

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
