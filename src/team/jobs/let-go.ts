// Ends what a member owes for a job and will not bring. While that is open it holds the job, and the member's next ones.

import type { Draft, Team } from "../core/draft.ts";
import type { Assignment } from "../core/records/work.ts";
import { isBlocking } from "../questions/questions.ts";
import { isMember, sessionOf } from "../sessions/roster.ts";
import { closeAssignment } from "../work/assignments.ts";
import { idleSince } from "../work/reminders.ts";

/** Its member has stopped at a question. The answer brings the work back. */
export const waitsForAnswer = (team: Team, { member, job, openedAt }: Assignment): boolean =>
  team.open("questions").some((it) => it.from === member && it.job === job && it.askedAt >= openedAt && isBlocking(it));

/** Its one reminder is used up, be it that the member ignored it or that a crash cut that turn off. */
function isAbandoned(team: Draft, { member, remindedAt }: Assignment): boolean {
  const session = sessionOf(team, member);
  if (remindedAt === null || !isMember(session)) return false;
  const since = idleSince(team, session, { despiteQuestions: true });
  return since !== null && team.reached(Math.max(since, remindedAt) + team.charter.settings.retryAfter);
}

/** A job that nobody has is handed out again, or sent to review again, a few times before the owner is shown. */
export function letGo(team: Draft): void {
  for (const it of team.open("assignments")) {
    if (it.job === null) continue;
    if (isAbandoned(team, it)) closeAssignment(team, it);
    else if (!it.answered && waitsForAnswer(team, it)) team.update("assignments", it.id, { answered: true });
  }
}
