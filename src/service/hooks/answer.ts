// What the service says when a session's hook asks: briefs, notes on mail, the gate, and what the owner must see.

import type { Hook, HookOf, HookReply } from "../../agent/hook.ts";
import { readChatAnswers } from "../../team/authority/chat-answers.ts";
import { grantsFor } from "../../team/authority/grants.ts";
import type { MemberSession, Session } from "../../team/core/records/sessions.ts";
import { carried } from "../../team/mail/posts.ts";
import { promptPasted } from "../../team/recovery/restart-steps.ts";
import { restartIn } from "../../team/recovery/restarts.ts";
import { joinIn } from "../../team/sessions/joining.ts";
import { briefGiven, hookDetailsSeen, isChief, isMember, running } from "../../team/sessions/roster.ts";
import { changedBrief, chiefBrief, workerBrief } from "../../writing/model/briefs.ts";
import { catchUpForChief } from "../../writing/model/chief-notes.ts";
import * as notes from "../../writing/model/hook-notes.ts";
import { claimsOwner } from "../../writing/model/message.ts";
import { openWorkLines } from "../../writing/model/open-work.ts";
import { offerPhone } from "../phone/offer.ts";
import type { Service } from "../runtime/service.ts";
import { freezeOnPrompt, refusalIfStopped } from "./frozen.ts";
import { gate } from "./gate.ts";
import { answerJoin, awaitSeat, takeName } from "./joining.ts";
import { isHarmless } from "./judging.ts";
import { mirrorDialog, mirrorRefusal } from "./mirrors.ts";
import { readsSlipBy } from "./policy.ts";
import { redirectTool } from "./redirects.ts";
import { ridingMail, ridingNews, vouch } from "./riding-mail.ts";
import { closeTurn } from "./turn-end.ts";
import { noteOnAnswers } from "./typed-answers.ts";

/** A call that turns out not to be routine is judged again, which for a huge command would double a long wait. */
const LONGEST_ROUTINE = 20_000;

const joined = (...parts: (string | null | undefined | false)[]): string => parts.filter(Boolean).join("\n\n");

/**
 * Nearly every hook is for a member's harmless command, edit or call of our own tools, with nothing to carry. It does
 * not wait for a look at the team, so a stricter charter that the owner has just confirmed in a chat holds from the next look.
 */
export function isRoutine(service: Service, session: Session | undefined, hook: Hook): boolean {
  return (
    hook.kind === "tool_call" &&
    isMember(session) &&
    session.id === hook.session &&
    session.brief === "given" &&
    running(session)?.inbox !== "none" &&
    !newDetails(session, hook) &&
    ["command", "edit", "read", "team_tool"].includes(hook.use.kind) &&
    hook.use.text.length <= LONGEST_ROUTINE &&
    grantsFor(service.engine.team, session.id, hook.use).length === 0 &&
    isHarmless(service, session, hook.use)
  );
}

export async function answerSession(service: Service, session: Session, hook: Hook): Promise<HookReply> {
  const { engine } = service;
  const { charter, setup } = engine.team.values;
  if (hook.kind === "turn_ended") {
    if (isMember(session)) noteDetails(service, session, hook);
    return { notice: closeTurn(service, session, hook.said) };
  }
  const joinsAs = hook.kind === "prompt" && hook.form === "bare" ? joinIn(hook.text) : null;
  if (joinsAs !== null) return answerJoin(service, session, joinsAs);
  const caller =
    hook.kind === "tool_call" && !session.member ? await awaitSeat(service, session.id, hook.callId) : session;
  if (isMember(caller)) return answerMember(service, caller, hook);
  const pasted = hook.kind === "prompt" ? restartGivenIn(hook) : null;
  if (pasted) {
    engine.run(promptPasted, { session: session.id, ...pasted });
    const seated = engine.team.get("sessions", session.id);
    if (isMember(seated)) return { ...(await answerMember(service, seated, hook)), title: seated.member };
  }
  if (session.retiredAs && hook.kind === "prompt") return { title: session.retiredAs, context: notes.REPLACED };
  const isInSetup = setup?.session === session.id && !charter;
  if (isInSetup && hook.kind === "tool_call" && hook.use.kind === "questions")
    return { decision: { permission: "deny", reason: notes.NO_DIALOGS } };
  return {};
}

/** In a task, the app puts its own headings and the starter's background before the line that it was given. */
function restartGivenIn({ form, text }: HookOf<"prompt">) {
  if (form === "task") return text.split("\n").map(restartIn).findLast(Boolean) ?? null;
  return form === "bare" ? restartIn(text) : null;
}

function newDetails(session: Session, { window, mode, subagent }: Hook) {
  const details = { window: window ?? session.window, permissionMode: mode ?? session.permissionMode };
  const isNew = details.window !== session.window || details.permissionMode !== session.permissionMode;
  return isNew && !subagent ? details : null;
}

function noteDetails({ engine }: Service, session: Session, hook: Hook): void {
  const details = newDetails(session, hook);
  if (details) engine.run(hookDetailsSeen, { session: session.id, ...details });
}

async function answerMember(service: Service, session: MemberSession, hook: Hook): Promise<HookReply> {
  noteDetails(service, session, hook);
  switch (hook.kind) {
    case "prompt": {
      const froze = await freezeOnPrompt(service, session, hook);
      const answers = hook.form === "bare" ? noteOnAnswers(service.engine.team, session, hook.text) : {};
      const mayBeOwners = hook.form === "bare" && isChief(service.engine.team, session);
      // The brief goes last, since the end of a long context is cut off.
      return {
        context: joined(
          froze.context,
          answers.context,
          noteOnPrompt(service, session, hook),
          ridingMail(service, session),
          // A digest written now would ask again what this very prompt answers.
          mayBeOwners && !answers.context && ridingNews(service, session),
          takeBrief(service, session),
        ),
        notice: joined(froze.notice, answers.notice, mayBeOwners && offerPhone(service), readsSlipBy(service, hook)),
        title: takeName(service, session),
      };
    }
    case "compacted": {
      const work = isChief(service.engine.team, session) ? [] : openWorkLines(service.engine.team, session.member);
      const brief = session.brief !== "withheld" && briefOf(service, session);
      return { context: joined(brief, work.length > 0 && notes.stillOwed(work)) };
    }
    case "tool_call": {
      const reply =
        refusalIfStopped(service.engine.team, session, hook.use) ??
        (await gate(service, session, hook)) ??
        redirectTool(service, session, hook.use);
      // What a subagent is told never reaches its parent.
      const news = hook.subagent ? [] : [ridingMail(service, session), takeBrief(service, session)];
      return { ...reply, context: joined(reply.context, ...news) };
    }
    case "permission_dialog":
      return mirrorDialog(service, session, hook);
    case "refused":
      return mirrorRefusal(service, session, hook);
    default:
      return {};
  }
}

function briefOf({ engine: { team } }: Service, session: MemberSession): string {
  return isChief(team, session)
    ? chiefBrief(team.charter, team.values.plan.notes) + catchUpForChief(team)
    : workerBrief(team.charter, session.member);
}

function takeBrief(service: Service, session: MemberSession): string | null {
  const { engine } = service;
  if (session.brief !== "due" && session.brief !== "changed") return null;
  engine.run(briefGiven, session.id);
  if (session.brief === "changed") return changedBrief(engine.team.charter, session.member);
  return briefOf(service, session);
}

/** A hook is not told who sent a prompt. A post is ours if we posted exactly that text to this session and it is still unread. */
function noteOnPrompt(
  service: Service,
  session: MemberSession,
  { form, text, shown, mail }: HookOf<"prompt">,
): string | null {
  const { team } = service.engine;
  const isBare = form === "bare";
  const prints: (string | null)[] = mail.map((part) => service.agent.fingerprint(part));
  const ours = carried(team, (attempt) => attempt.session === session.id && prints.includes(attempt.fingerprint));
  const hasOthers = prints.some((print) => !ours.some(({ attempt }) => attempt.fingerprint === print));
  if (ours.length > 0) return joined(hasOthers && notes.PARTLY_UNVERIFIED, vouch(service, session, ours));
  if (isBare && restartIn(text)) return notes.PASTED_BRIEF;
  if (isChief(team, session) && readChatAnswers(team, text, team.now).ok) return isBare ? null : notes.UNVERIFIED;
  return claimsOwner(shown) ? notes.UNVERIFIED : null;
}
