// What the service says when a session's hook asks: briefs, notes on mail, the gate, and what the owner must see.

import type { Hook, HookOf, HookReply } from "../../agent/hook.ts";
import { readChatAnswers } from "../../team/authority/chat-answers.ts";
import { grantsFor } from "../../team/authority/grants.ts";
import type { MemberSession, Session } from "../../team/core/records/sessions.ts";
import { collectMail } from "../../team/mail/delivery.ts";
import type { Carried } from "../../team/mail/posts.ts";
import { carried, postEnded, postLeaving } from "../../team/mail/posts.ts";
import { promptPasted } from "../../team/recovery/restart-steps.ts";
import { restartIn } from "../../team/recovery/restarts.ts";
import { briefGiven, hookDetailsSeen, isChief, isMember, running } from "../../team/sessions/roster.ts";
import { changedBrief, chiefBrief, workerBrief } from "../../writing/model/briefs.ts";
import { catchUpForChief } from "../../writing/model/chief-notes.ts";
import * as notes from "../../writing/model/hook-notes.ts";
import { claimsOwner } from "../../writing/model/message.ts";
import { postText } from "../../writing/model/post.ts";
import { markIn, type Service } from "../runtime/service.ts";
import { theSetup } from "../tools/setup.ts";
import { freezeOnPrompt, refusalIfFrozen } from "./frozen.ts";
import { gate } from "./gate.ts";
import { isHarmless } from "./judging.ts";
import { mirrorDialog, mirrorRefusal } from "./mirrors.ts";
import { theNews, thePage, theRound } from "./must-show.ts";
import { readsSlipBy } from "./policy.ts";
import { redirectTool } from "./redirects.ts";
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
  const { engine, backstop } = service;
  const { charter, setup } = engine.team.values;
  if (hook.kind === "turn_ended") {
    if (isMember(session)) noteDetails(service, session, hook);
    return { notice: backstop.settle(engine.team, session.id, hook.said, markIn(engine.team)) };
  }
  if (isMember(session)) return answerMember(service, session, hook);
  const pasted = hook.kind === "prompt" && hook.mail.length === 0 ? restartIn(hook.text) : null;
  if (pasted) {
    engine.run(promptPasted, { session: session.id, ...pasted });
    const seated = engine.team.get("sessions", session.id);
    if (isMember(seated)) return { ...(await answerMember(service, seated, hook)), title: seated.member };
  }
  if (session.retiredAs && hook.kind === "prompt") return { title: session.retiredAs, context: notes.REPLACED };
  if (setup?.session === session.id && !charter) {
    if (hook.kind === "prompt") backstop.require(session.id, "setup", theSetup);
    if (hook.kind === "tool_call" && hook.use.kind === "questions")
      return { decision: { permission: "deny", reason: notes.NO_DIALOGS } };
  }
  return {};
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
      const answers = hook.mail.length === 0 ? noteOnAnswers(service.engine.team, session, hook.text) : {};
      // The brief goes last, since the end of a long context is cut off.
      return {
        context: joined(
          froze.context,
          answers.context,
          noteOnPrompt(service, session, hook),
          ridingMail(service, session),
          takeBrief(service, session),
        ),
        notice: joined(froze.notice, answers.notice, readsSlipBy(service, hook)),
      };
    }
    case "compacted":
      return { context: session.brief === "withheld" ? undefined : briefOf(service, session) };
    case "tool_call": {
      const reply =
        refusalIfFrozen(service.engine.team, session, hook.use) ??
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
  const { engine, backstop } = service;
  if (session.brief !== "due" && session.brief !== "changed") return null;
  engine.run(briefGiven, session.id);
  if (session.brief === "changed") return changedBrief(engine.team.charter, session.member);
  if (isChief(engine.team, session)) backstop.require(session.id, "page", thePage(engine.team));
  return briefOf(service, session);
}

/** A hook is not told who sent a prompt. A post is ours if we posted exactly that text to this session and it is still unread. */
function noteOnPrompt(
  service: Service,
  session: MemberSession,
  { text, shown, mail }: HookOf<"prompt">,
): string | null {
  const { team } = service.engine;
  const isBare = mail.length === 0;
  const prints: (string | null)[] = mail.map((part) => service.agent.fingerprint(part));
  const ours = carried(team, (attempt) => attempt.session === session.id && prints.includes(attempt.fingerprint));
  const hasOthers = prints.some((print) => !ours.some(({ attempt }) => attempt.fingerprint === print));
  if (ours.length > 0) return joined(hasOthers && notes.PARTLY_UNVERIFIED, vouch(service, session, ours));
  if (isBare && restartIn(text)) return notes.PASTED_BRIEF;
  if (isChief(team, session) && readChatAnswers(team, text, team.now).ok) return isBare ? null : notes.UNVERIFIED;
  return claimsOwner(shown) ? notes.UNVERIFIED : null;
}

function vouch({ engine, backstop }: Service, session: Session, posted: readonly Carried[]): string {
  for (const { content } of posted.map((it) => it.message)) {
    if (content.kind !== "digest") continue;
    for (const item of content.news) backstop.require(session.id, JSON.stringify(item), theNews(item));
    backstop.require(session.id, "round", theRound);
  }
  return notes.verified(
    engine.team,
    posted.map((it) => it.message),
  );
}

/** For a session that has no inbox. The post's id in the text is what its transcript will show as the receipt. */
function ridingMail(service: Service, session: MemberSession): string | null {
  const { engine, agent } = service;
  const post = running(session)?.inbox === "none" ? engine.run(collectMail, session.id) : null;
  if (post === null) return null;
  const posted = carried(engine.team, (attempt) => attempt.post === post);
  const text = postText(engine.team, posted, agent.traits.hookRoom.characters / 2);
  engine.run(postLeaving, { post, fingerprint: agent.fingerprint(text) });
  engine.run(postEnded, { post, stage: "posted" });
  return joined(`Team mail ${agent.receiptFor(post)}`, text, vouch(service, session, posted));
}
