import { Disconnected } from "../../api/rpc.ts";
import { envelope, fingerprint, INBOX_ROOM } from "../../claude/envelope.ts";
import { postTo } from "../../claude/inbox.ts";
import { processOf } from "../../claude/listing.ts";
import { carried, postEnded, postLeaving } from "../../team/mail/delivery.ts";
import { running } from "../../team/sessions/roster.ts";
import { postText } from "../../writing/model/post.ts";
import { LINK_GRACE_MS } from "../runtime/links.ts";
import type { Service } from "../runtime/service.ts";

/**
 * Carries out a post, at most once. A post cannot safely be repeated, so after a crash one that may have left
 * is not tried again from here: the delivery rules look at the transcript and decide.
 */
export async function deliver(
  service: Service,
  { post, session: id }: { post: number; session: string },
): Promise<void> {
  const { engine, observer, links, postIds, log } = service;
  // Through its own link a post gets past bypass mode, and meets the hook that verifies it.
  const startedAt = Math.max(links.startedAt, observer.sightings.live.get(id)?.startedAt ?? 0);
  await engine.until(
    () => {
      const listed = observer.sightings.live.get(id);
      return !listed || links.peerOf(listed.pid);
    },
    startedAt + LINK_GRACE_MS - Date.now(),
  );

  observer.look();
  const { team } = engine;
  const listed = observer.sightings.live.get(id);
  const session = team.get("sessions", id);
  const due = carried(team, (attempt) => attempt.post === post && attempt.stage === "due");
  if (due.length === 0) return;
  const wanted = due.filter(
    ({ message, attempt }) =>
      listed &&
      attempt.process === processOf(listed) &&
      message.to === session.member &&
      (attempt.nudge || message.arrivedIn !== id),
  );
  if (!listed?.messagingSocketPath || wanted.length === 0 || running(session)?.inbox === "refuses") {
    return engine.run(postEnded, { post, stage: "failed" });
  }

  const text = postText(team, wanted, INBOX_ROOM);
  engine.run(postLeaving, { post, fingerprint: fingerprint(text) });
  const letter = { id: postIds.idOf(post), content: envelope(text, team.charter.settings.chief) };
  try {
    await (links.peerOf(listed.pid)?.request("post", letter) ?? postTo({ socket: listed.messagingSocketPath }, letter));
  } catch (error) {
    log(`Post ${post} to ${session.name} failed`, error);
    // A link that died may have written it first.
    if (!(error instanceof Disconnected)) engine.run(postEnded, { post, stage: "failed" });
    return;
  }
  // If this cannot be stored, the post has not failed for that.
  engine.run(postEnded, { post, stage: "posted" });
}
