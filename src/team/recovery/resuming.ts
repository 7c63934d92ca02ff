// Wakes members after a usage limit or an API error.
import { SERVICE } from "../charter/names.ts";
import type { Draft, Team } from "../core/draft.ts";
import type { MemberSession, Session } from "../core/records/sessions.ts";
import { MINUTE } from "../core/time.ts";
import { dropMessage, isAutomatic, queueMessage } from "../mail/messages.ts";
import { isChangingOver } from "../sessions/changeover.ts";
import { holdOn } from "../sessions/holds.ts";
import { isMember, running, sessionOf } from "../sessions/roster.ts";
import { limitedUntil } from "../sessions/stops.ts";
import { owedBy } from "../work/assignments.ts";

const API_RETRIES = { most: 6, longestWait: 10 * MINUTE };
/** How long the others wait their turn for a member that neither answers nor fails. */
const TURN = 2 * MINUTE;

/** An open assignment, or something that it has yet to read. */
export const hasWork = (team: Team, { id, member }: MemberSession): boolean =>
  owedBy(team, member).length > 0 ||
  team.open("messages").some((message) => message.to === member && message.content.kind !== "resume") ||
  team.open("handoffs").some(({ route }) => route.kind === "arrived" && route.session === id);

/** When we would wake a halted session. Null: never, so it is up to the owner. */
export function resumesAt(team: Team, session: Session): number | null {
  const { halt } = session.progress;
  const { resume, resumeGrace, retryAfter } = team.charter.settings;
  if (!halt || halt.reason === "interrupted" || halt.reason === "context_full") return null;
  if (session.urgedAt > halt.at) return limitedUntil(session);
  // The grace period is for the agent's own continue, which a terminal session tries after the reset.
  if (halt.reason === "usage_limit") return resume ? limitedUntil(session) + resumeGrace : null;
  if (halt.reason !== "api_error" || session.resumes >= API_RETRIES.most) return null;
  return halt.at + Math.min(retryAfter * 2 ** session.resumes, API_RETRIES.longestWait);
}

/** As `resumesAt`, for a member that has work and that we are free to wake. */
function wakesAt(team: Team, session: MemberSession): number | null {
  const isFree =
    running(session)?.activity === "idle" && !isChangingOver(team, session) && !holdOn(team, session.member);
  const at = isFree ? resumesAt(team, session) : null;
  return at !== null && hasWork(team, session) ? at : null;
}

/** The halted members that wait for nothing but their turn. */
export const dueToResume = (team: Team): string[] =>
  team
    .open("sessions")
    .filter(isMember)
    .flatMap((session) => ((wakesAt(team, session) ?? Number.POSITIVE_INFINITY) <= team.now ? session.member : []));

/** Wakes halted members that have work, one at a time: the next goes when the last has answered or failed again. */
export function resumeHalted(team: Draft): void {
  let isSomeonesTurn = false;
  for (const message of team.open("messages").filter((it) => it.content.kind === "resume")) {
    const session = sessionOf(team, message.to);
    const hasFailed =
      session && message.arrivedIn === session.id && (session.progress.halt?.at ?? 0) >= session.progress.promptedAt;
    if (hasFailed) team.update("sessions", session.id, { resumes: session.resumes + 1, urgedAt: 0 });
    if (hasFailed || !session?.progress.halt) dropMessage(team, message);
    else isSomeonesTurn ||= !team.reached(message.at + TURN);
  }
  if (isSomeonesTurn) return;
  for (const session of team.open("sessions").filter(isMember)) {
    const at = wakesAt(team, session);
    if (at === null || !team.reached(at)) continue;
    // Mail from the owner that is about to go wakes it anyway.
    const hasMail = team
      .open("messages")
      .some(
        (it) =>
          it.to === session.member &&
          (it.content.kind === "resume" || (it.arrivedIn !== session.id && !isAutomatic(team, it))),
      );
    if (hasMail) continue;
    queueMessage(team, SERVICE, session.member, {
      kind: "resume",
      assignments: owedBy(team, session.member).map((it) => it.id),
    });
    return;
  }
}
