// A post, from due to posted. It carries all the messages that leave for one session together.
import type { Draft, Team } from "../core/draft.ts";
import type { Attempt, Message } from "../core/records/mail.ts";
import type { Running, Session } from "../core/records/sessions.ts";
import { dropMessage } from "./messages.ts";

/** The stand-in for words or a hand-off that could not be read must never be sent as what someone said. */
function hasLostItsText(team: Team, { content }: Message): boolean {
  // Asking for it with `get` is what makes its loss known to the owner.
  if ("words" in content) return !team.find("words", team.get("words", content.words).id);
  return content.kind === "handoff" && !team.find("handoffs", team.get("handoffs", content.handoff).id);
}

/** Returns the post's number, or null if there is nothing to send. */
export function startPost(team: Draft, session: Session, { process }: Running, due: readonly Message[]): number | null {
  const lost = due.filter((message) => hasLostItsText(team, message));
  for (const message of lost) dropMessage(team, message);
  const messages = due.filter((message) => !lost.includes(message));
  if (messages.length === 0) return null;
  const post = team.count("posts");
  for (const { id, attempts, arrivedIn } of messages) {
    const nudge = arrivedIn === session.id;
    const attempt: Attempt = {
      post,
      session: session.id,
      process,
      at: team.now,
      nudge,
      stage: "due",
      fingerprint: null,
    };
    team.update("messages", id, { attempts: [...attempts, attempt], stuck: false });
  }
  team.update("sessions", session.id, {
    postedAt: [...session.postedAt, team.now].slice(-team.traits.inboxPace.posts),
  });
  return post;
}

export type Carried = { message: Message; attempt: Attempt };

/** The unread messages of which some attempt passes `test`. */
export function carried(team: Team, test: (attempt: Attempt) => boolean): Carried[] {
  return team.open("messages").flatMap((message) => {
    const attempt = message.attempts.findLast(test);
    return attempt ? [{ message, attempt }] : [];
  });
}

export function postLeaving(team: Draft, { post, fingerprint }: { post: number; fingerprint: string }): void {
  for (const it of carried(team, (attempt) => attempt.post === post))
    amend(team, it, { stage: "leaving", fingerprint, at: team.now });
}

export function postEnded(team: Draft, { post, stage }: { post: number; stage: "posted" | "failed" }): void {
  for (const it of carried(team, (attempt) => attempt.post === post && attempt.stage !== stage)) {
    amend(team, it, { stage });
    if (stage === "failed") continue;
    const { id, to, attempts } = it.message;
    team.journal({ kind: "message_sent", member: to, message: id, again: attempts.length > 1 });
  }
}

function amend(team: Draft, { message, attempt }: Carried, fields: Partial<Attempt>): void {
  team.update("messages", message.id, {
    attempts: message.attempts.map((it) => (it === attempt ? { ...it, ...fields } : it)),
  });
}
