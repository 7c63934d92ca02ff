import type { Team } from "../../team/core/draft.ts";
import type { Language } from "../../team/core/records/charter.ts";
import type { Message } from "../../team/core/records/mail.ts";
import type { Report } from "../../team/core/records/work.ts";
import { unfinishedJobs } from "../../team/jobs/order.ts";
import { viewsOf } from "../../team/jobs/standing.ts";
import { turnsToday } from "../../team/mail/cost.ts";
import { standingOf } from "../../team/mail/delivery.ts";
import { deskLink } from "../../team/owner/desk.ts";
import { finishedWork } from "../../team/owner/finished-work.ts";
import { type MemberView, memberViews, problemsOf } from "../../team/owner/status.ts";
import { openQuestions } from "../../team/questions/questions.ts";
import { inspectionOf } from "../../team/recovery/restarts.ts";
import { frozenMembers } from "../../team/sessions/holds.ts";
import { guests, running } from "../../team/sessions/roster.ts";
import { billToday } from "../../team/sessions/spending.ts";
import type { Stop } from "../../team/sessions/stops.ts";
import { pieceOf } from "../../team/work/pieces.ts";
import { isoTime } from "../render/catalogue.ts";
import { withoutControls } from "../render/safe-text.ts";
import { whyUnread } from "./delivery.ts";
import { established, proofOf } from "./done.ts";
import { nextSteps } from "./next-steps.ts";
import { describeProblem } from "./problems.ts";
import { wordingOf } from "./questions/questions.ts";
import { promptOf } from "./questions/round.ts";
import { describeReason } from "./restarts.ts";
import { doingOf } from "./sessions.ts";
import { describeTrouble } from "./troubles.ts";
import { jobJson, roadmapOf } from "./work/jobs.ts";
import { spendJson } from "./work/spending.ts";

// These shapes are public (docs/reference/commands.md). Add fields; never rename or remove one.

function stopJson({ reason, resetsAt }: Stop) {
  const until = { resetsAt: resetsAt === null ? null : isoTime(resetsAt) };
  return reason === "idle_chat" ? { reason: "asleep" as const, ...until, idleChat: true } : { reason, ...until };
}

export function sessionJson(view: MemberView, language: Language) {
  const { name, condition, progress, session } = view;
  const doing = doingOf(view);
  return {
    name,
    state: condition.state,
    waitingFor: condition.state === "waiting" ? condition.for : null,
    doing: doing && withoutControls(doing),
    lastMessage: progress?.lastMessage ? withoutControls(progress.lastMessage) : null,
    context: { tokens: progress?.tokens ?? null, window: session?.window ?? null },
    stop: condition.state === "stopped" ? stopJson(condition) : null,
    restart: { due: view.restart !== null, reason: view.restart && describeReason(view.restart, language) },
    model: progress?.model ?? null,
    linked: running(session ?? undefined)?.linked ?? false,
    session: session && { id: session.id, name: session.name, folder: session.folder, kind: session.kind },
  };
}

export function messageJson(team: Team, message: Message) {
  const why = whyUnread(team, message);
  return {
    id: message.id,
    from: message.from,
    to: message.to,
    state: standingOf(team, message).state,
    ...(why && { why }),
  };
}

function doneJson(team: Team, report: Report) {
  const piece = pieceOf(team, report);
  const { id, by, summary, verdict } = piece.lead;
  const findings = proofOf(team, piece).map(({ text }) => text);
  return {
    id,
    by,
    summary,
    verified: piece.isVerified,
    tested: piece.isTested,
    reviewed: piece.isReviewed,
    pushed: piece.isPushed,
    proof: findings.length > 0 ? [established(team, piece), ...findings] : [],
    verdict: piece.isReviewed ? "PASS" : verdict,
  };
}

export function statusJson(team: Team) {
  const { language } = team.charter.settings;
  const { lately } = team.values;
  return {
    sessions: memberViews(team).map((view) => sessionJson(view, team.charter.settings.language)),
    questions: openQuestions(team).map((question) => {
      const { text, recommended, blocks, choices } = wordingOf(team, question);
      const { number, body, from, explanation } = question;
      return {
        number,
        kind: body.kind,
        from,
        text: "text" in body ? body.text : text,
        recommended,
        blocks,
        choices,
        explanation,
        prompt: promptOf(team, question)?.text ?? null,
        link: deskLink(team, number)?.url ?? null,
      };
    }),
    unread: team.open("messages").map((message) => messageJson(team, message)),
    done: finishedWork(team)
      .slice(-10)
      .map((report) => doneJson(team, report)),
    next: nextSteps(team),
    roadmap: roadmapOf(team),
    jobs: viewsOf(team, unfinishedJobs(team)).map((view) => jobJson(team, view)),
    replies: lately.exchanges.flatMap((id) => {
      const { to, reply } = team.get("messages", id);
      return reply ? { message: id, from: to, text: reply.text } : [];
    }),
    guests: guests(team).map(({ id, name, folder }) => ({ id, name, folder })),
    problems: [
      ...team.values.incidents.map(({ trouble }) => describeTrouble(trouble, language)),
      ...problemsOf(team).map((problem) => describeProblem(problem, language)),
    ],
    restarts: team
      .open("restarts")
      .map((it) => ({ member: it.member, step: it.step, uncommitted: inspectionOf(it)?.uncommitted ?? [] })),
    paused: team.values.paused,
    frozen: frozenMembers(team),
    turnsToday: turnsToday(team),
    spentToday: spendJson(billToday(team)),
  };
}

export const teamJson = (team: Team) => ({
  members: team.charter.members,
  chief: team.charter.settings.chief,
  sessions: memberViews(team).map((view) => sessionJson(view, team.charter.settings.language)),
});
