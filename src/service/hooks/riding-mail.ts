// Mail that goes along with a hook's reply, and the note that vouches for mail however it came.

import type { News } from "../../team/core/records/mail.ts";
import type { MemberSession, Session } from "../../team/core/records/sessions.ts";
import { same } from "../../team/core/text.ts";
import { collectMail } from "../../team/mail/delivery.ts";
import type { Carried } from "../../team/mail/posts.ts";
import { carried, postEnded, postLeaving } from "../../team/mail/posts.ts";
import { collectNews } from "../../team/owner/digest.ts";
import { running } from "../../team/sessions/roster.ts";
import * as notes from "../../writing/model/hook-notes.ts";
import { writePost } from "../effects/post.ts";
import type { Service } from "../runtime/service.ts";
import { keyOf, theNews } from "./must-show.ts";

export function vouch({ engine, backstop }: Service, session: Session, posted: readonly Carried[]): string {
  const messages = posted.map(({ message }) => engine.team.get("messages", message.id));
  for (const { content } of messages) {
    if (content.kind !== "digest") continue;
    const isGiven = (item: News) => content.given?.news.some((it) => same(it, item)) ?? true;
    for (const item of content.news.filter(isGiven)) backstop.require(session.id, keyOf(item), theNews(item));
  }
  return notes.verified(engine.team, messages);
}

/** The post's id in the text is what the session's transcript will show as the receipt. */
function ride(service: Service, session: MemberSession, post: number | null, share: number): string | null {
  if (post === null) return null;
  const { engine, agent } = service;
  const posted = carried(engine.team, (attempt) => attempt.post === post);
  const text = writePost(engine, posted, agent.traits.hookRoom.characters * share);
  engine.run(postLeaving, { post, fingerprint: agent.fingerprint(text) });
  engine.run(postEnded, { post, stage: "posted" });
  return [`Team mail ${agent.receiptFor(post)}`, text, vouch(service, session, posted)].join("\n\n");
}

/** For a session that has no inbox. Half of the reply is left for its brief. */
export function ridingMail(service: Service, session: MemberSession): string | null {
  return running(session)?.inbox === "none"
    ? ride(service, session, service.engine.run(collectMail, session.id), 1 / 2)
    : null;
}

/** For a chief that the owner has just written to, which then needs no waking. */
export function ridingNews(service: Service, session: MemberSession): string | null {
  const isFree = session.brief === "given" && running(session)?.inbox !== "none";
  return isFree ? ride(service, session, service.engine.run(collectNews, session.id), 3 / 4) : null;
}
