// When the owner is disturbed, and how often.

import type { Draft, Team } from "../core/draft.ts";
import type { News } from "../core/records/mail.ts";
import type { Alert, Trigger } from "../core/records/owner.ts";
import type { Question } from "../core/records/questions.ts";
import type { Backoff } from "../core/retries.ts";
import { hasGivenUp, nextTryAt, tryBegun, tryFailed, trySucceeded, untried } from "../core/retries.ts";
import { same } from "../core/text.ts";
import { MINUTE } from "../core/time.ts";
import { isEvent } from "../mail/news.ts";
import { cardOf } from "../questions/cards.ts";
import { isBlocking, isRisky } from "../questions/questions.ts";
import { callsForRestart } from "../recovery/incidents.ts";
import { holdOn } from "../sessions/holds.ts";
import { running, sessionOf } from "../sessions/roster.ts";
import { hasJustMoved } from "../sessions/starts.ts";
import { stopOf } from "../sessions/stops.ts";
import { pieceOf } from "../work/pieces.ts";
import { queuePushes, queueReminders } from "./phone.ts";

/** A new question goes to the chief first, who may settle or explain it. */
const CHIEFS_TURN = 2 * MINUTE;
const BACKOFF: Backoff = { mostTries: 6, firstWait: MINUTE / 2 };
const DAY_MINUTES = 24 * 60;

/** The reasons for which this news would alert, the most urgent first. */
function triggersOf(team: Team, news: News): Trigger[] {
  switch (news.kind) {
    case "question": {
      const question = team.get("questions", String(news.number));
      if ("subject" in question.body && "restart" in question.body.subject) return ["notifyRestart"];
      const blocked: Trigger[] = isBlocking(question) ? ["notifyBlocked"] : [];
      return isRisky(question) ? ["notifyRisk", ...blocked] : blocked;
    }
    case "incident": {
      const trouble = team.values.incidents.find((it) => it.key === news.key)?.trouble;
      if (trouble?.kind === "old_runs") return [];
      return [trouble && callsForRestart(trouble) ? "notifyRestart" : "notifyBlocked"];
    }
    case "stuck":
      return ["notifyBlocked"];
    case "moved":
      return ["notifyRestart"];
    case "ended":
      return ["notifyFinished"];
    case "jobs_done":
      // Of a single job the owner has just heard.
      return news.count > 1 ? ["notifyFinished"] : [];
    case "budget":
      return ["dailyBudget"];
    case "recap":
      return ["recapAt"];
    case "report": {
      const { isVerified, isReviewed, hasFailingCheck } = pieceOf(team, team.get("reports", news.report));
      return (isVerified || isReviewed) && !hasFailingCheck ? ["notifyFinished"] : [];
    }
    default:
      return [];
  }
}

/** Null for news that is no reason to alert, or for which the owner has switched off every reason. */
export const triggerOf = (team: Team, news: News): Trigger | null =>
  triggersOf(team, news).find((trigger) => team.charter.settings[trigger]) ?? null;

/** When quiet hours end, or now if they are not on. They hold all but risk, and the recap, whose time the owner chose. */
export function quietUntil(team: Team, trigger: Trigger): number {
  const { quietHours } = team.charter.settings;
  if (!quietHours || trigger === "notifyRisk" || trigger === "recapAt") return team.now;
  const until = (minute: number) => (minute - team.minuteOfDay + DAY_MINUTES) % DAY_MINUTES;
  const [toStart, toEnd] = [until(quietHours.from) || DAY_MINUTES, until(quietHours.to) || DAY_MINUTES];
  return toEnd < toStart ? team.now - (team.now % MINUTE) + toEnd * MINUTE : team.now;
}

const fresh = (team: Team, about: News): Alert[] => {
  const trigger = triggerOf(team, about);
  return trigger ? [{ about, trigger, at: team.now, sent: 0, ...untried }] : [];
};

export function alertOnce(team: Draft, about: News): void {
  team.set({ alerts: [...team.values.alerts, ...fresh(team, about)] });
}

function chiefHasHadItsTurn(team: Draft, question: Question): boolean {
  const { chief: name } = team.charter.settings;
  const chief = sessionOf(team, name);
  if (question.explanation || question.from === name || stopOf(team, chief) || holdOn(team, name)) return true;
  const isAbout = (news: News) => news.kind === "question" && news.number === question.number;
  const isPending =
    team.values.news.some(({ item }) => isAbout(item)) ||
    team.open("messages").some(({ content }) => content.kind === "digest" && content.news.some(isAbout));
  const isDone = !isPending && !question.lookedUp && running(chief)?.activity === "idle";
  return isDone || team.reached(question.askedAt + CHIEFS_TURN);
}

/** The rules that find these know nothing of alerts, and have just written them in the journal. */
const eventsIn = (team: Draft): News[] =>
  team.events.flatMap((event): News[] => {
    if (event.kind === "jobs_done") return [{ kind: "jobs_done", count: event.count }];
    return event.kind === "budget" && event.level !== "lifted"
      ? [{ kind: "budget", day: team.today, level: event.level }]
      : [];
  });

/** One alert for each cause while it lasts, with at most one reminder. Those that fall due together go as one. */
export function raiseAlerts(team: Draft): void {
  for (const about of eventsIn(team)) alertOnce(team, about);
  const before = team.values.alerts;
  const known = (about: News) => before.find((alert) => same(alert.about, about));
  const causes: News[] = [
    ...team.open("questions").flatMap((question): News[] => {
      const about = { kind: "question", number: question.number } as const;
      return known(about) || (question.announced && triggerOf(team, about) && chiefHasHadItsTurn(team, question))
        ? [about]
        : [];
    }),
    ...team.values.lingering.flatMap(({ member, text, hasEnded }): News[] =>
      hasEnded ? [{ kind: "ended", member, command: text }] : [],
    ),
    ...team.values.starts.flatMap(({ member }): News[] =>
      hasJustMoved(team, member) ? [{ kind: "moved", member }] : [],
    ),
    ...team.values.incidents.map(({ key }): News => ({ kind: "incident", key })),
    ...team.open("messages").flatMap(({ id, stuck }): News[] => (stuck ? [{ kind: "stuck", message: id }] : [])),
  ];
  const events = before.filter((alert) => isEvent(alert.about) && alert.sent === 0 && !hasGivenUp(alert, BACKOFF));
  let alerts = [...events, ...causes.flatMap((about) => known(about) ?? fresh(team, about))];

  const dueAt = new Map(alerts.map((alert) => [alert, nextTry(team, alert)]));
  const isDue = (alert: Alert, slack: number) => {
    const at = dueAt.get(alert) ?? null;
    return at !== null && team.reached(Math.max(at - slack, quietUntil(team, alert.trigger)));
  };
  if (alerts.some((alert) => isDue(alert, 0))) {
    const batch = alerts.filter((alert) => isDue(alert, team.charter.settings.digestAfter));
    alerts = alerts.map((alert) => (batch.includes(alert) ? tryBegun(alert, team.now) : alert));
    // The recap fills a notification by itself.
    for (const isRecap of [false, true]) {
      const about = batch.flatMap((alert) => ((alert.about.kind === "recap") === isRecap ? alert.about : []));
      if (about.length > 0) team.effects.push({ kind: "alert", about });
    }
    const sentBefore = (times: number) =>
      batch.flatMap((it) => (it.failures === 0 && it.sent === times ? it.about : []));
    queuePushes(team, sentBefore(0));
    queueReminders(team, sentBefore(1));
  }
  if (!same(alerts, before)) team.set({ alerts });
}

function nextTry(team: Team, alert: Alert): number | null {
  const { about, at, sent, triedAt, trigger } = alert;
  const { settings } = team.charter;
  if (sent > (about.kind === "ended" || about.kind === "moved" ? 0 : 1) || !settings[trigger]) return null;
  if (about.kind === "question" && cardOf(team, about.number).isParked) return null;
  return nextTryAt(alert, BACKOFF, sent === 0 ? at + settings.digestAfter : triedAt + settings.alertAgainAfter);
}

/** `failure` is null if it was shown, or if the phone has it in hand. */
export function alertEnded(team: Draft, { about, failure }: { about: readonly News[]; failure: string | null }): void {
  const alerts = team.values.alerts.map((alert) => {
    if (!alert.isSending || !about.some((it) => same(it, alert.about))) return alert;
    return failure === null ? { ...trySucceeded(alert), sent: alert.sent + 1 } : tryFailed(alert, team.now);
  });
  if (failure === null) team.journal({ kind: "alerted", member: null });
  else if (failure !== team.values.alertFailure) team.journal({ kind: "alert_failed", member: null, why: failure });
  team.set({ alerts, alertFailure: failure });
}
