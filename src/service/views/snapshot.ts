// The live view: all that the desk shows without being asked, as it follows from what is stored.

import { basename } from "node:path";
import type { Snapshot } from "../../api/desk-views.ts";
import { permissionKey } from "../../team/charter/changes.ts";
import { choosableKinds } from "../../team/charter/gate-kinds.ts";
import { settingKeys } from "../../team/core/default-settings.ts";
import { unfinishedJobs } from "../../team/jobs/order.ts";
import { viewsOf } from "../../team/jobs/standing.ts";
import { liftable } from "../../team/owner/as-shown.ts";
import { phoneChoices } from "../../team/owner/phone.ts";
import { absentSince } from "../../team/owner/recap.ts";
import { type Problem, problemsOf } from "../../team/owner/status.ts";
import { openQuestions } from "../../team/questions/questions.ts";
import { frozenMembers } from "../../team/sessions/holds.ts";
import { guests } from "../../team/sessions/roster.ts";
import { billToday } from "../../team/sessions/spending.ts";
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
import { viewWords } from "../../writing/owner/desk-views.ts";
import { nextSteps } from "../../writing/owner/next-steps.ts";
import { iphoneNotes, phoneWords } from "../../writing/owner/phone.ts";
import { describeProblem } from "../../writing/owner/problems.ts";
import { allClearOf } from "../../writing/owner/questions/round.ts";
import { describeTrouble } from "../../writing/owner/troubles.ts";
import { describeBudget, describeTotal } from "../../writing/owner/work/spending.ts";
import { inSentences } from "../../writing/render/catalogue.ts";
import { alertsJson } from "../commands/alerts.ts";
import { phoneJson } from "../phone/commands.ts";
import type { Service } from "../runtime/service.ts";
import { deskJson } from "../web/commands.ts";
import { activitySummary } from "./activity.ts";
import { cardView } from "./cards.ts";
import { shown } from "./exchanges.ts";
import { jobRow } from "./jobs.ts";
import { memberRows } from "./members.ts";

const isHold = (it: Problem): boolean => it.kind === "paused" || (it.kind === "budget" && it.level === "spent");

export function snapshotOf(service: Service): Omit<Snapshot, "device" | "outage"> {
  const { team } = service.engine;
  const { values, charter } = team;
  const { language } = charter.settings;
  const t = viewWords(language);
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
      members: memberRows(team),
      guests: guests(team).map(({ id, name }) => ({ id, name: shown(name) })),
      problems: problems.flatMap((it) => (isHold(it) ? [] : describeProblem(it, language))),
      holds: problems.filter(isHold).map((it) => t.holds[it.kind === "paused" ? "paused" : "budget"]),
      liftable: liftable(team),
      isPaused: values.paused,
      freeze: freeze && {
        members: frozenMembers(team),
        exceptions: freeze.exceptions.map(shown),
        details: freeze.details.map(shown),
      },
      // The jobs have a view of their own.
      next: nextSteps(team, []).map(({ who, what }) => ({ who: shown(who), what: shown(what) })),
    },
    roadmap: values.roadmap.map(({ stage, items }) => ({
      stage: shown(stage),
      items: items.map((it) => ({ ...it, what: shown(it.what) })),
    })),
    jobs: viewsOf(team, unfinishedJobs(team)).map((view) => jobRow(team, view)),
    spentToday: inSentences(
      language,
      describeTotal(team, billToday(team)),
      values.budget?.level === "lifted" ? describeBudget(values.budget, language) : null,
    ),
    recap: values.recap,
    absentSince: absentSince(team),
    hasRecap: values.atDesk.recapSince !== null,
    journaled: service.store.journal({ limit: 1 })[0]?.seq ?? 0,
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
      permissions: charter.permissions.map((it) => ({
        key: permissionKey(it),
        line: permissionLine(it),
        enforced: whatIsEnforced(it, language),
      })),
      kinds: Object.entries(choosableKinds).map(([value, chinese]) => ({
        value,
        label: language === "en" ? value : chinese,
      })),
      canRestore: problems.some(({ kind }) => kind === "charter_broken" || kind === "charter_declined"),
    },
    alerts: alertsJson(team),
    access: {
      desk: deskJson(team),
      phone: phoneJson(team, true),
      phoneChoices: phoneChoices(team),
      leaves: phoneWords(language).leaves,
      iphoneNotes: iphoneNotes(team),
      remoteControl: phoneWords(language).remoteControl,
      unencrypted: deskWords(language).unencrypted,
    },
  };
}
