// Reminds a member that sits idle on its work.

import { SERVICE } from "../charter/names.ts";
import type { Draft, Team } from "../core/draft.ts";
import type { MemberSession } from "../core/records/sessions.ts";
import type { Assignment } from "../core/records/work.ts";
import { endChatter } from "../mail/chatter.ts";
import { dropMessage, queueMessage } from "../mail/messages.ts";
import { awaitsCommandSince, LONGEST_WAIT } from "../sessions/background.ts";
import { restartOf } from "../sessions/changeover.ts";
import { holdOn, stoppedSince } from "../sessions/holds.ts";
import { isMember, running } from "../sessions/roster.ts";
import { teamLimitedUntil } from "../sessions/stops.ts";
import { closeAssignment, owedBy } from "./assignments.ts";
import { isPending } from "./reports.ts";

/**
 * Since when a member has sat idle on its work with no reason to. Null if it has one: it is at work, it is
 * stopped, it has mail to read, or it waits for the owner or for its proof. While it waits for a command in the
 * background, the time lies ahead.
 */
export function idleSince(team: Team, session: MemberSession, { despiteQuestions = false } = {}): number | null {
  const { member, progress } = session;
  const presence = running(session);
  // Nothing is owed for a job that waits for an answer. So its question excuses no other work, and no question excuses a job.
  const mayWait = !despiteQuestions && !owedBy(team, member).some((it) => it.job !== null && !it.answered);
  const hasReason =
    presence?.activity !== "idle" ||
    progress.halt !== null ||
    stoppedSince(team, member) !== null ||
    (progress.inTurn && progress.turnAt >= presence.launchedAt) ||
    (mayWait &&
      team
        .open("questions")
        .some(({ from, job, askedAt }) => from === member && job === null && askedAt >= session.assignedAt)) ||
    team.open("messages").some((message) => message.to === member) ||
    team.open("reports").some((report) => report.by === member && isPending(report));
  if (hasReason) return null;
  const commandAt = awaitsCommandSince(session);
  return Math.max(presence.since, progress.lastAt, commandAt === null ? 0 : commandAt + LONGEST_WAIT);
}

const unanswered = (team: Team, member: string): Assignment[] =>
  owedBy(team, member).filter((it) => it.remindedAt === null);

/** Each assignment is worth one reminder. After that the owner is shown, by `incidents.ts`. */
export function remindIdle(team: Draft): void {
  if (team.open("assignments").length === 0) return;
  for (const session of team.open("sessions").filter(isMember)) {
    const owed = unanswered(team, session.member).filter((it) => !(it.answered && session.progress.finished));
    const since = owed.length > 0 && !restartOf(team, session.member) ? idleSince(team, session) : null;
    if (since === null || holdOn(team, session.member)) continue;
    const due = session.urgedAt >= since ? since : since + team.charter.settings.remindAfter;
    if (!team.reached(Math.max(due, teamLimitedUntil(team, session)))) continue;
    for (const { id } of owed) team.update("assignments", id, { remindedAt: team.now });
    queueMessage(team, SERVICE, session.member, { kind: "reminder", assignments: owed.map((it) => it.id) });
  }
}

/** The owner lets a member off all that it owes, and all that other members have sent it. */
export function dismissWork(team: Draft, member: string): void {
  for (const assignment of owedBy(team, member)) closeAssignment(team, assignment);
  for (const { id, to, route } of team.open("handoffs")) {
    if (to !== member) continue;
    if (route.kind === "forwarded") dropMessage(team, team.get("messages", route.message));
    team.update("handoffs", id, { route: { kind: "done" } });
  }
  endChatter(team, member);
  team.journal({ kind: "dismissed", member });
}
