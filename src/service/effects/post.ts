import { Disconnected } from "../../api/rpc.ts";
import type { Carried } from "../../team/mail/posts.ts";
import { carried, postEnded, postLeaving } from "../../team/mail/posts.ts";
import { digestsWritten } from "../../team/owner/digest.ts";
import { running } from "../../team/sessions/roster.ts";
import { postOf } from "../../writing/model/post.ts";
import type { Engine } from "../runtime/engine.ts";
import { LINK_GRACE_MS } from "../runtime/links.ts";
import type { Service } from "../runtime/service.ts";

/**
 * Carries out a post, at most once. A post cannot safely be repeated, so after a crash one that may have left
 * is not tried again from here: the delivery rules look at the transcript and decide.
 */
export async function deliver(
  { engine, agent, observer, links, log }: Service,
  { post, session: id }: { post: number; session: string },
): Promise<void> {
  const startedAt = Math.max(links.startedAt, running(engine.team.get("sessions", id))?.launchedAt ?? 0);
  await engine.until(() => !agent.awaitsLink(id), startedAt + LINK_GRACE_MS - engine.team.now);

  observer.look();
  const { team } = engine;
  const session = team.get("sessions", id);
  const presence = running(session);
  const due = carried(team, (attempt) => attempt.post === post && attempt.stage === "due");
  if (due.length === 0) return;
  const wanted = due.filter(
    ({ message, attempt }) =>
      attempt.process === presence?.process &&
      message.to === session.member &&
      (attempt.nudge || message.arrivedIn !== id),
  );
  if (wanted.length === 0 || presence?.inbox === "none" || presence?.inbox === "refuses")
    return engine.run(postEnded, { post, stage: "failed" });

  let text: string;
  try {
    text = writePost(engine, wanted, team.traits.postRoom.characters);
  } catch (error) {
    // While a post is due, all later mail to its session waits.
    engine.run(postEnded, { post, stage: "failed" });
    throw error;
  }
  engine.run(postLeaving, { post, fingerprint: agent.fingerprint(text) });
  try {
    await agent.post(id, { number: post, text, sender: team.charter.settings.chief });
  } catch (error) {
    log(`Post ${post} to ${session.name} failed`, error);
    // A link that died may have written it first.
    if (!(error instanceof Disconnected)) engine.run(postEnded, { post, stage: "failed" });
    return;
  }
  // If this cannot be stored, the post has not failed for that.
  engine.run(postEnded, { post, stage: "posted" });
}

export function writePost(engine: Engine, carried: readonly Carried[], room: number): string {
  const { text, digests } = postOf(engine.team, carried, room);
  if (digests.length > 0) engine.run(digestsWritten, digests);
  return text;
}
