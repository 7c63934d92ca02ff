import { basename } from "node:path";
import type { DoneRow, MemberRow, Snapshot } from "../../api/desk.ts";
import { choosableKinds } from "../../team/charter/gate-kinds.ts";
import { settingKeys } from "../../team/core/default-settings.ts";
import type { Team } from "../../team/core/draft.ts";
import type { Report } from "../../team/core/records/work.ts";
import { clip } from "../../team/core/text.ts";
import { listedJobs } from "../../team/jobs/standing.ts";
import { finishedWork } from "../../team/owner/finished-work.ts";
import { phoneChoices } from "../../team/owner/phone.ts";
import { type MemberView, memberViews, problemsOf } from "../../team/owner/status.ts";
import { openQuestions } from "../../team/questions/questions.ts";
import { contextLine } from "../../team/recovery/restart-reasons.ts";
import { restartOf } from "../../team/sessions/changeover.ts";
import { frozenMembers } from "../../team/sessions/holds.ts";
import { guests, running } from "../../team/sessions/roster.ts";
import { billToday } from "../../team/sessions/spending.ts";
import { owedBy } from "../../team/work/assignments.ts";
import { pieceOf } from "../../team/work/pieces.ts";
import { permissionLine, whatIsEnforced } from "../../writing/charter/permissions.ts";
import {
  blankSetting,
  settingExpects,
  settingLabel,
  settingOptions,
  writeSetting,
} from "../../writing/charter/settings.ts";
import { describeFreeze } from "../../writing/owner/authority/freeze.ts";
import { deskWords } from "../../writing/owner/desk.ts";
import { established, proofOf } from "../../writing/owner/done.ts";
import { nextSteps } from "../../writing/owner/next-steps.ts";
import { phoneWords } from "../../writing/owner/phone.ts";
import { describeProblem } from "../../writing/owner/problems.ts";
import { allClearOf } from "../../writing/owner/questions/round.ts";
import { describeReason, describeRestart } from "../../writing/owner/restarts.ts";
import { describeCondition, describeContext, doingOf } from "../../writing/owner/sessions.ts";
import { attachCommand } from "../../writing/owner/starting.ts";
import { describeTrouble } from "../../writing/owner/troubles.ts";
import { jobJson, stateOfJob } from "../../writing/owner/work/jobs.ts";
import { describeTotal } from "../../writing/owner/work/spending.ts";
import { phoneJson } from "../phone/commands.ts";
import type { Service } from "../runtime/service.ts";
import { activitySummary } from "./activity.ts";
import { cardView, exchangeView, shown } from "./cards.ts";
import { deskJson } from "./commands.ts";

const DONE_SHOWN = 20;
const LONGEST_JOB = 500;

function memberRow(team: Team, view: MemberView): MemberRow {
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
    attach: attachCommand(team, name),
    // The page counts down to a reset itself.
    condition: describeCondition(
      condition.state === "stopped" ? { ...condition, resetsAt: null } : condition,
      language,
    ),
    waitingFor: condition.state === "waiting" ? condition.for : null,
    doing: shown(doingOf(view)),
    lastMessage: shown(progress?.lastMessage ?? null),
    context:
      session && tokens !== null
        ? { text: describeContext(view, language), tokens, window: session.window, line: contextLine(team, session) }
        : null,
    isAtLimit: condition.state === "stopped" && condition.reason === "usage_limit",
    resetsAt: condition.state === "stopped" ? condition.resetsAt : null,
    restartDue: reason && describeReason(reason, language),
    restarting: restart ? describeRestart(restart, language) : null,
    canRestart: session !== null,
    hasWork: owedBy(team, name).some((it) => it.isOwed),
  };
}

function doneRow(team: Team, report: Report): DoneRow {
  const piece = pieceOf(team, report);
  const { id, by, at, summary } = piece.lead;
  return {
    id,
    by,
    at,
    summary: shown(summary),
    isVerified: piece.isVerified,
    isTested: piece.isVerified && (piece.isTested || piece.isReviewed),
    established: established(team, piece),
    proof: proofOf(team, piece).map(({ text, report, index, finding }) => ({
      text,
      hasDetail: finding.kind !== "review" && finding.kind !== "pushed",
      detail: `proof/${report}/${index}`,
    })),
  };
}

/** All that the desk shows, as it follows from what is stored. */
export function snapshotOf(service: Service): Omit<Snapshot, "device" | "outage"> {
  const { team } = service.engine;
  const { values, charter } = team;
  const { language } = charter.settings;
  const problems = problemsOf(team);
  const freeze = describeFreeze(team);
  const decided = values.decided.toReversed().map((number) => team.get("questions", String(number)));
  return {
    team: { project: basename(service.project.root), build: service.build.id, language },
    needs: {
      cards: [...openQuestions(team), ...decided].map((question) => cardView(team, question)),
      incidents: values.incidents.map(({ trouble }) => describeTrouble(trouble, language)),
      allClear: allClearOf(team),
      asked: values.counters.questions ?? 0,
    },
    status: {
      summary: shown(values.plan.summary),
      members: memberViews(team).map((view) => memberRow(team, view)),
      guests: guests(team).map(({ id, name }) => ({ id, name: shown(name) })),
      problems: problems.flatMap((it) => (it.kind === "paused" ? [] : describeProblem(it, language))),
      isPaused: values.paused,
      freeze: freeze && { details: freeze.details.map((it) => shown(it)), members: frozenMembers(team) },
      exchanges: values.told.map((id) => exchangeView(team, team.get("messages", id))).reverse(),
      done: finishedWork(team)
        .slice(-DONE_SHOWN)
        .reverse()
        .map((report) => doneRow(team, report)),
      next: nextSteps(team).map(({ who, what }) => ({ who: shown(who), what: shown(what) })),
    },
    roadmap: values.roadmap.map(({ stage, items }) => ({
      stage: shown(stage),
      items: items.map((it) => ({ ...it, what: shown(it.what) })),
    })),
    jobs: listedJobs(team, DONE_SHOWN).map((view) => {
      const { id, member, text, state } = jobJson(team, view);
      return { id, member, text: shown(clip(text, LONGEST_JOB)), state, standing: stateOfJob(team, view) };
    }),
    spentToday: describeTotal(team, billToday(team)),
    recap: values.recap,
    activity: activitySummary(service),
    charter: {
      // Switched off from here, the desk could not be switched on again.
      settings: settingKeys
        .filter((name) => name !== "desk")
        .map((name) => ({
          name,
          label: settingLabel(name, language),
          value: writeSetting(name, charter.settings[name], language),
          options: settingOptions(name, language),
          expects: settingExpects(name, language),
          blank: blankSetting(name, language),
        })),
      checks: charter.checks,
      permissions: charter.permissions.map((it) => permissionLine(it)),
      enforced: charter.permissions.map((it) => whatIsEnforced(it, language)),
      kinds: Object.entries(choosableKinds).map(([value, chinese]) => ({
        value,
        label: language === "en" ? value : chinese,
      })),
      canRestore: problems.some(({ kind }) => kind === "charter_broken" || kind === "charter_declined"),
    },
    access: {
      desk: deskJson(team),
      phone: phoneJson(team, true),
      phoneChoices: phoneChoices(team),
      leaves: phoneWords(language).leaves,
      unencrypted: deskWords(language).unencrypted,
    },
  };
}
