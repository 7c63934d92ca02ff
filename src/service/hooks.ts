import { contentOf, fingerprint, HOOK_ROOM } from "../claude/envelope.ts";
import { asTyped } from "../claude/happenings.ts";
import { type HookReply, standingReply } from "../claude/hook-replies.ts";
import { type Hook, messageInCall, questionsInDialog } from "../claude/hooks.ts";
import { readChatAnswers } from "../team/answers.ts";
import { owesReply } from "../team/assignments.ts";
import { defaultSettings, memberNames } from "../team/charter.ts";
import { type Carried, carried, collectMail, postEnded, postLeaving } from "../team/delivery.ts";
import { RETURN_ADDRESS, sameName } from "../team/names.ts";
import { askAll } from "../team/questions.ts";
import {
  briefGiven,
  isChief,
  isMember,
  type MemberSession,
  running,
  type Session,
  sessionOf,
  windowSeen,
} from "../team/roster.ts";
import { chiefBrief, workerBrief } from "../writing/briefs.ts";
import * as notes from "../writing/hook-notes.ts";
import { claimsOwner } from "../writing/message.ts";
import { postText } from "../writing/post.ts";
import type { Service } from "./context.ts";
import { theNews, thePage, theRound } from "./owed.ts";
import { setupOwed } from "./tools/setup.ts";

const joined = (...parts: (string | null | false)[]): string => parts.filter(Boolean).join("\n\n");

export function answerHook(service: Service, session: Session, hook: Hook): HookReply {
  const { engine, backstop } = service;
  const { charter, setup } = engine.team.facts;
  if (hook.event === "Stop") {
    if (isMember(session)) noteWindow(service, session, hook);
    return {
      notice: backstop.settle(engine.team, session.id, hook.said, charter?.settings.mark ?? defaultSettings.mark),
    };
  }
  if (isMember(session)) return answerMember(service, session, hook);
  if (setup?.session === session.id && !charter) {
    if (hook.event === "UserPromptSubmit") backstop.owe(session.id, "setup", setupOwed);
    if (hook.tool === "AskUserQuestion") return { decision: { permission: "deny", reason: notes.NO_DIALOGS } };
  }
  return standingReply(hook.event, hook.tool);
}

function noteWindow({ engine }: Service, session: Session, { window, agent }: Hook): void {
  if (window > 0 && !agent && window !== session.window) engine.run(windowSeen, { session: session.id, window });
}

function answerMember(service: Service, session: MemberSession, hook: Hook): HookReply {
  noteWindow(service, session, hook);
  switch (hook.event) {
    case "UserPromptSubmit":
      return {
        context: joined(
          takeBrief(service, session),
          noteOnPrompt(service, session, hook.prompt),
          ridingMail(service, session),
        ),
      };
    // Only after compaction. At start-up the link is not connected yet, and the first prompt brings the brief.
    case "SessionStart":
      return { context: session.brief === "withheld" ? undefined : briefOf(service, session) };
    case "PreToolUse":
      return beforeTool(service, session, hook);
    default:
      return {};
  }
}

function briefOf({ engine: { team } }: Service, session: MemberSession): string {
  return isChief(team, session)
    ? chiefBrief(team.charter, team.facts.plan.notes)
    : workerBrief(team.charter, session.member);
}

function takeBrief(service: Service, session: MemberSession): string | null {
  const { engine, backstop } = service;
  if (session.brief !== "due") return null;
  engine.run(briefGiven, session.id);
  if (isChief(engine.team, session)) backstop.owe(session.id, "page", thePage(engine.team));
  return briefOf(service, session);
}

/** A hook is not told who sent a prompt. A post is ours if we posted exactly that text to this session and it is still unread. */
function noteOnPrompt(service: Service, session: MemberSession, prompt: string): string | null {
  const { team } = service.engine;
  const content = contentOf(prompt);
  const print = content === null ? null : fingerprint(content);
  const ours = carried(
    team,
    (attempt) => attempt.session === session.id && print !== null && attempt.fingerprint === print,
  );
  if (ours.length > 0) return vouch(service, session, ours);
  const inChiefChat = isChief(team, session);
  if (inChiefChat && readChatAnswers(team, content ?? asTyped(prompt), team.now).ok) {
    return content === null ? notes.ANSWER_FORM : notes.UNVERIFIED;
  }
  return claimsOwner(prompt) ? notes.UNVERIFIED : null;
}

function vouch({ engine, backstop }: Service, session: Session, posted: readonly Carried[]): string {
  for (const { content } of posted.map((it) => it.message)) {
    if (content.kind !== "digest") continue;
    for (const item of content.news) backstop.owe(session.id, JSON.stringify(item), theNews(item));
    backstop.owe(session.id, "round", theRound);
  }
  return notes.verified(
    engine.team,
    posted.map((it) => it.message),
  );
}

/** For a session that has no inbox. The post's id in the text is what its transcript will show as the receipt. */
function ridingMail(service: Service, session: MemberSession): string | null {
  const { engine, postIds } = service;
  const post = engine.run(collectMail, session.id);
  if (post === null) return null;
  const posted = carried(engine.team, (attempt) => attempt.post === post);
  const text = postText(engine.team, posted, HOOK_ROOM / 2);
  engine.run(postLeaving, { post, fingerprint: fingerprint(text) });
  engine.run(postEnded, { post, stage: "posted" });
  return joined(`Team mail ${postIds.idOf(post)}`, text, vouch(service, session, posted));
}

function beforeTool(service: Service, session: MemberSession, hook: Hook): HookReply {
  const { engine } = service;
  const { team } = engine;
  const deny = (reason: string): HookReply => ({ decision: { permission: "deny", reason } });
  if (hook.tool === "AskUserQuestion") {
    if (isChief(team, session)) return deny(notes.NO_DIALOGS);
    const questions = questionsInDialog(hook.input, notes.workOf(session.member, team.charter.settings.language));
    return deny(
      questions.length > 0 ? notes.dialogTaken(engine.run(askAll, { session: session.id, questions })) : notes.USE_ASK,
    );
  }
  // Claude Code tells a model to answer a peer's message at its return address, and ours is no session's.
  const sent = hook.tool === "SendMessage" ? messageInCall(hook.input) : undefined;
  if (sent?.to === RETURN_ADDRESS) {
    if (owesReply(team, session.member)) return deny(notes.REPLY_TAKEN);
    const chief = sessionOf(team, team.charter.settings.chief);
    return chief && chief.id !== session.id
      ? { input: { ...hook.input, to: chief.name } }
      : deny(notes.NO_SUCH_ADDRESS);
  }
  return sent ? pointAtMember(service, sent.to, hook.input) : standingReply(hook.event, hook.tool);
}

/** A member's name outlives its session's, and names are shared by the whole machine. */
function pointAtMember({ engine: { team }, observer }: Service, to: string, input: Hook["input"]): HookReply {
  const member = memberNames(team.charter).find((name) => sameName(name, to));
  if (!member) return {};
  const session = sessionOf(team, member);
  const redirect = (address: string) => (address === to ? {} : { input: { ...input, to: address } });
  if (session && running(session)) {
    return redirect((observer.sightings.isNameTaken(session.name, session.id) && session.address) || session.name);
  }
  // Whoever has the name now is a stranger, so the send is made to fail, and we deliver it when we can.
  const elsewhere = observer.sightings.isNameTaken(to, undefined) ? redirect(`${member} (not running)`) : {};
  return { ...elsewhere, context: member === team.charter.settings.chief ? undefined : notes.keptFor(member) };
}
