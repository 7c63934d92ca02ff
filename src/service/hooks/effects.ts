// Completes a call with what it would do now, which is what the owner is shown and what their yes covers.

import type { ToolUse } from "../../agent/hook.ts";
import { pushesIn } from "../../gate/index.ts";
import { type Judgement, whereIn } from "../../policy/judge.ts";
import { outgoingOf } from "../../policy/outgoing.ts";
import { grantsFor } from "../../team/authority/grants.ts";
import { standingOn } from "../../team/authority/standing.ts";
import { CHARTER_FILE } from "../../team/charter/charter.ts";
import type { GatedCall } from "../../team/core/records/questions.ts";
import type { MemberSession } from "../../team/core/records/sessions.ts";
import { maskSecrets } from "../../writing/render/secrets.ts";
import type { Service } from "../runtime/service.ts";

/** A call that the gate would let go has no acts, and can come before the owner all the same. */
export async function withEffect(
  { engine, project }: Service,
  { id, member }: MemberSession,
  use: ToolUse,
  judgement: Judgement,
): Promise<GatedCall> {
  const { tool, text, folder } = use;
  const judged =
    judgement.kind === "gated" ? judgement.call : { tool, text, folder, acts: [], isPlain: false, isBare: false };
  const call = { ...judged, hasSecret: maskSecrets(text) !== text };
  // Under a permission with no conditions it does not matter what goes out.
  const isCovered = standingOn(engine.team, member, call)?.kind === "covered";
  if (use.kind !== "command" || (isCovered && grantsFor(engine.team, id, call).length === 0)) return call;
  const pushes = pushesIn(text, whereIn(project, folder, use.shell));
  if (pushes === "unsettled") return { ...call, isUnsettled: true };
  // Another tool's push beside git's would go out unseen.
  if (!pushes || call.acts.filter((act) => act.kind === "push").length > pushes.length) return call;
  const ourFiles = [CHARTER_FILE, engine.team.charter.settings.pageFile];
  const found = await Promise.all(pushes.map((push) => outgoingOf(push, ourFiles))).catch(() => null);
  const masked = found
    ?.flat()
    .map((it) => ({ ...it, remote: maskSecrets(it.remote), address: maskSecrets(it.address) }));
  return masked ? { ...call, pushes: masked } : call;
}
