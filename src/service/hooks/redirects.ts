import type { HookReply, ToolUse } from "../../agent/hook.ts";
import { memberNames } from "../../team/charter/charter.ts";
import { RETURN_ADDRESS, sameName } from "../../team/charter/names.ts";
import type { MemberSession } from "../../team/core/records/sessions.ts";
import { askAll } from "../../team/questions/questions.ts";
import { isChangingOver } from "../../team/sessions/changeover.ts";
import { isChief, memberInAppChat, running, sessionOf } from "../../team/sessions/roster.ts";
import { owesReply } from "../../team/work/replies.ts";
import * as notes from "../../writing/model/hook-notes.ts";
import { workOf } from "../../writing/owner/questions/questions.ts";
import type { Service } from "../runtime/service.ts";

/** Sends a member's dialogs and messages where the team needs them to go. */
export function redirectTool(service: Service, session: MemberSession, use: ToolUse): HookReply {
  const { engine } = service;
  const { team } = engine;
  const deny = (reason: string): HookReply => ({ decision: { permission: "deny", reason } });
  if (use.kind === "questions") {
    if (isChief(team, session)) return deny(notes.NO_DIALOGS);
    const blocks = workOf(session.member, team.charter.settings.language);
    const questions = use.questions.map((asked) => ({ ...asked, blocks }));
    return deny(
      questions.length > 0 ? notes.dialogTaken(engine.run(askAll, { session: session.id, questions })) : notes.USE_ASK,
    );
  }
  if (use.kind !== "message") return {};
  // A model is told to answer a peer's message at its return address, and ours is no session's.
  if (use.to === RETURN_ADDRESS) {
    if (owesReply(team, session.member)) return deny(notes.REPLY_TAKEN);
    const chief = sessionOf(team, team.charter.settings.chief);
    return chief && chief.id !== session.id ? { sendTo: chief.name } : deny(notes.NO_SUCH_ADDRESS);
  }
  const inApp = memberInAppChat(team, use.to);
  if (!inApp) return pointAtMember(service, use.to);
  // The app would keep the message for a chat that it cannot open, or wake one that is being replaced.
  const isOutOfReach = (running(inApp) && inApp.kind === "background") || isChangingOver(team, inApp);
  return isOutOfReach ? deny(notes.sendByName(inApp.member)) : {};
}

/** A member's name outlives its session's, and names are shared by the whole machine. */
function pointAtMember({ engine: { team }, agent }: Service, to: string): HookReply {
  const member = memberNames(team.charter).find((name) => sameName(name, to));
  if (!member) return {};
  const session = sessionOf(team, member);
  const redirect = (address: string) => (address === to ? {} : { sendTo: address });
  if (session && running(session) && !isChangingOver(team, session)) {
    return redirect((agent.isNameTaken(session.name, session.id) && session.address) || session.name);
  }
  // Whoever has the name now is a stranger or on its way out, so the send is made to fail, and we deliver it when we can.
  const elsewhere = agent.isNameTaken(to, undefined) ? redirect(`${member} (not running)`) : {};
  return { ...elsewhere, context: member === team.charter.settings.chief ? undefined : notes.keptFor(member) };
}
