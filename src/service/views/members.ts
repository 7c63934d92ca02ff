// A member as its card shows it.

import type { Consequence, MemberRow } from "../../api/desk-views.ts";
import type { Team } from "../../team/core/draft.ts";
import { clip } from "../../team/core/text.ts";
import { jobsOf } from "../../team/jobs/order.ts";
import { wordsIn } from "../../team/mail/messages.ts";
import { goingWith, workInHand } from "../../team/owner/as-shown.ts";
import { unseenReplies } from "../../team/owner/seen.ts";
import { type MemberView, memberViews } from "../../team/owner/status.ts";
import { contextLine } from "../../team/recovery/restart-reasons.ts";
import { restartOf } from "../../team/sessions/changeover.ts";
import { isFrozen } from "../../team/sessions/holds.ts";
import { running } from "../../team/sessions/roster.ts";
import { viewWords } from "../../writing/owner/desk-views.ts";
import { whatIsOwed } from "../../writing/owner/next-steps.ts";
import { wordingOf } from "../../writing/owner/questions/questions.ts";
import { describeReason, describeRestart } from "../../writing/owner/restarts.ts";
import { describeCondition, describeContext, doingOf } from "../../writing/owner/sessions.ts";
import { attachCommand } from "../../writing/owner/starting.ts";
import { gistOfJob } from "../../writing/owner/work/jobs.ts";
import { isUnseenOnDesk, shown } from "./exchanges.ts";

const gist = (text: string): string => clip(text, 100);

const told = <Item extends { id: string }>(items: readonly Item[], tell: (item: Item) => string): Consequence[] =>
  items.map((item) => ({ id: item.id, text: shown(tell(item)) }));

function consequencesFor(team: Team, name: string): Pick<MemberRow, "work" | "goingWithIt"> {
  const t = viewWords(team.charter.settings.language);
  const [work, going] = [workInHand(team, name), goingWith(team, name)];
  const orphans = jobsOf(team, name).filter(({ outcome }) => !outcome).length;
  return {
    work: [
      ...told(work.jobs, (job) => t.dropped(job.id, gistOfJob(team, job))),
      ...told(work.assignments, (it) => t.letOff(gist(whatIsOwed(team, it)))),
    ],
    goingWithIt: [
      ...told(going.questions, (it) => t.question(it.number, gist(wordingOf(team, it).text))),
      ...told(going.messages, (it) => t.message(gist(team.get("words", wordsIn(it) ?? "").text))),
      ...told(going.permissions, ({ sentence }) => t.permission(sentence)),
      ...(orphans > 0 ? [{ id: "jobs", text: t.orphans(orphans) }] : []),
    ],
  };
}

function memberRow(team: Team, view: MemberView, hasUnseenReply: boolean): MemberRow {
  const { name, condition, progress, session, restart: reason } = view;
  const { members, settings } = team.charter;
  const { language } = settings;
  const restart = restartOf(team, name);
  const tokens = progress?.tokens ?? null;
  return {
    name,
    job: members.find((member) => member.name === name)?.job ?? null,
    state: condition.state,
    isAway: !running(session ?? undefined),
    isFrozen: isFrozen(team, name),
    hasUnseenReply,
    attach: attachCommand(team, name),
    // The page counts down to a reset itself.
    condition: describeCondition(
      condition.state === "stopped" ? { ...condition, resetsAt: null } : condition,
      language,
    ),
    waitingFor: condition.state === "waiting" ? condition.for : null,
    doing: shown(doingOf(view)),
    lastMessage: shown(progress?.lastWords ?? progress?.lastMessage ?? null),
    context:
      session && tokens !== null
        ? { text: describeContext(view, language), tokens, window: session.window, line: contextLine(team, session) }
        : null,
    isAtLimit: condition.state === "stopped" && condition.reason === "usage_limit",
    resetsAt: condition.state === "stopped" ? condition.resetsAt : null,
    restartDue: reason && describeReason(reason, language),
    restarting: restart ? describeRestart(restart, language) : null,
    canRestart: session !== null,
    ...consequencesFor(team, name),
  };
}

export function memberRows(team: Team): MemberRow[] {
  const repliers = unseenReplies(team).flatMap((message) => (isUnseenOnDesk(team, message) ? message.to : []));
  return memberViews(team).map((view) => memberRow(team, view, repliers.includes(view.name)));
}
