// The hooks' part in a freeze: they turn a frozen member's calls away, and hear the owner call for one.
import type { HookOf, HookReply, ToolUse } from "../../agent/hook.ts";
import { isOpenToFrozen } from "../../policy/policy-file.ts";
import { freezeIfSaid } from "../../team/authority/freeze.ts";
import type { Team } from "../../team/core/draft.ts";
import type { MemberSession } from "../../team/core/records/sessions.ts";
import { restartIn } from "../../team/recovery/restarts.ts";
import { isFrozen } from "../../team/sessions/holds.ts";
import { isChief } from "../../team/sessions/roster.ts";
import * as notes from "../../writing/model/hook-notes.ts";
import { freezeBlocks } from "../../writing/owner/authority/freeze.ts";
import { render } from "../../writing/render/document.ts";
import { stockIsTaken } from "../effects/stock.ts";
import { markIn, type Service } from "../runtime/service.ts";

export const refusalIfFrozen = (team: Team, { member }: MemberSession, use: ToolUse): HookReply | null =>
  isFrozen(team, member) && !isOpenToFrozen(use) ? { decision: { permission: "deny", reason: notes.FROZEN } } : null;

/**
 * It needs no model, so it works while the chief is at its limit. A hook is not told who typed a bare prompt, but a
 * freeze only narrows, and so need not wait for the transcript to say that it was the owner.
 */
export async function freezeOnPrompt(
  service: Service,
  session: MemberSession,
  { text, mail }: HookOf<"prompt">,
): Promise<HookReply> {
  const { engine } = service;
  const mayBeOwners = isChief(engine.team, session) && mail.length === 0 && !restartIn(text);
  if (!mayBeOwners || !engine.run(freezeIfSaid, text)) return {};
  await stockIsTaken(service);
  const notice = render(freezeBlocks(engine.team), "terminal", markIn(engine.team)).replaceAll("\n\n", "\n");
  return { notice, context: notes.frozeOnWords(notice) };
}
