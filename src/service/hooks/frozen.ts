// The hooks' part in a freeze: they turn a frozen member's calls away, and hear the owner call for one.

import type { HookOf, HookReply, ToolUse } from "../../agent/hook.ts";
import { isOpenToFrozen } from "../../policy/policy-file.ts";
import { freezeIfSaid } from "../../team/authority/freeze.ts";
import type { Team } from "../../team/core/draft.ts";
import type { MemberSession } from "../../team/core/records/sessions.ts";
import { restartIn } from "../../team/recovery/restarts.ts";
import { isFrozen, stoppedSince } from "../../team/sessions/holds.ts";
import { isChief } from "../../team/sessions/roster.ts";
import * as notes from "../../writing/model/hook-notes.ts";
import { freezeBlocks } from "../../writing/owner/authority/freeze.ts";
import { render } from "../../writing/render/document.ts";
import { stockIsTaken } from "../effects/stock.ts";
import { markIn, type Service } from "../runtime/service.ts";

/** What a member is told of a call that a freeze, or a budget that is used up, keeps from running. */
export function whyStopped(team: Team, member: string, use: ToolUse): string | null {
  if (stoppedSince(team, member) === null || isOpenToFrozen(use)) return null;
  return isFrozen(team, member) ? notes.FROZEN : notes.OUT_OF_BUDGET;
}

export function refusalIfStopped(team: Team, { member }: MemberSession, use: ToolUse): HookReply | null {
  const reason = whyStopped(team, member, use);
  return reason === null ? null : { decision: { permission: "deny", reason } };
}

/**
 * It needs no model, so it works while the chief is at its limit. A hook is not told who typed a bare prompt, but a
 * freeze only narrows, and so need not wait for the transcript to say that it was the owner.
 */
export async function freezeOnPrompt(
  service: Service,
  session: MemberSession,
  { text, form }: HookOf<"prompt">,
): Promise<HookReply> {
  const { engine } = service;
  const mayBeOwners = isChief(engine.team, session) && form === "bare" && !restartIn(text);
  if (!mayBeOwners || !engine.run(freezeIfSaid, text)) return {};
  await stockIsTaken(service);
  const notice = render(freezeBlocks(engine.team), "terminal", markIn(engine.team)).replaceAll("\n\n", "\n");
  return { notice, context: notes.frozeOnWords(notice) };
}
