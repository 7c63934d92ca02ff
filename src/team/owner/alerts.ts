import type { Settings } from "../charter/charter.ts";
import type { Draft, Team } from "../core/draft.ts";
import { same } from "../core/text.ts";
import { MINUTE } from "../core/time.ts";
import type { News } from "../mail/news.ts";
import { cardOf } from "../questions/cards.ts";
import { isBlocking, isRisky, type Question } from "../questions/questions.ts";
import { callsForRestart } from "../recovery/incidents.ts";
import { running, sessionOf } from "../sessions/roster.ts";
import { stopOf } from "../sessions/stops.ts";
import { followPushes, queuePushes } from "./phone.ts";

/** The only four reasons to disturb the owner, each by the setting that switches it. */
export type Trigger = keyof Settings & ("notifyFinished" | "notifyBlocked" | "notifyRestart" | "notifyRisk");

export type Alert = {
  about: News;
  trigger: Trigger;
  at: number;
  /** How often it has reached the owner: once, and once more as a reminder. */
  sent: number;
  /** When it last went out. */
  triedAt: number;
  failures: number;
  isSending: boolean;
};

/** A new question goes to the chief first, who may settle or explain it. */
const CHIEFS_TURN = 2 * MINUTE;
const RETRIES = { most: 6, first: MINUTE / 2 };
const DAY_MINUTES = 24 * 60;

/** Null for news that is no reason to alert, or whose kind of alert the owner has switched off. */
export function triggerOf(team: Team, news: News): Trigger | null {
  const trigger = ((): Trigger | null => {
    switch (news.kind) {
      case "question": {
        const question = team.get("questions", String(news.number));
        if ("subject" in question.body && "restart" in question.body.subject) return "notifyRestart";
        return isRisky(question) ? "notifyRisk" : isBlocking(question) ? "notifyBlocked" : null;
      }
      case "incident": {
        const trouble = team.values.incidents.find((it) => it.key === news.key)?.trouble;
        if (trouble?.kind === "old_runs") return null;
        return trouble && callsForRestart(trouble) ? "notifyRestart" : "notifyBlocked";
      }
      case "stuck":
        return "notifyBlocked";
      case "report":
        return team.get("reports", news.report).state === "verified" ? "notifyFinished" : null;
      default:
        return null;
    }
  })();
  return trigger && team.charter.settings[trigger] ? trigger : null;
}

/** When quiet hours end, or now if they are not on. They hold all but risk. */
export function quietUntil(team: Team, trigger: Trigger): number {
  const { quietHours } = team.charter.settings;
  if (!quietHours || trigger === "notifyRisk") return team.now;
  const until = (minute: number) => (minute - team.minuteOfDay + DAY_MINUTES) % DAY_MINUTES;
  const [toStart, toEnd] = [until(quietHours.from) || DAY_MINUTES, until(quietHours.to) || DAY_MINUTES];
  return toEnd < toStart ? team.now - (team.now % MINUTE) + toEnd * MINUTE : team.now;
}

const fresh = (team: Team, about: News): Alert[] => {
  const trigger = triggerOf(team, about);
  return trigger ? [{ about, trigger, at: team.now, sent: 0, triedAt: 0, failures: 0, isSending: false }] : [];
};

/** Finished work is an event. The other causes are states, and `raiseAlerts` finds them by itself. */
export function alertFinished(team: Draft, report: string): void {
  team.set({ alerts: [...team.values.alerts, ...fresh(team, { kind: "report", report })] });
}

function chiefHasHadItsTurn(team: Draft, question: Question): boolean {
  const chief = sessionOf(team, team.charter.settings.chief);
  if (question.explanation || question.from === chief?.member || stopOf(team, chief) || team.values.paused) return true;
  const isAbout = (news: News) => news.kind === "question" && news.number === question.number;
  const isPending =
    team.values.news.some(({ item }) => isAbout(item)) ||
    team.open("messages").some(({ content }) => content.kind === "digest" && content.news.some(isAbout));
  const isDone = !isPending && !question.lookedUp && running(chief)?.activity === "idle";
  return isDone || team.reached(question.askedAt + CHIEFS_TURN);
}

/** One alert for each cause while it lasts, with at most one reminder. Those that fall due together go as one. */
export function raiseAlerts(team: Draft): void {
  const before = team.values.alerts;
  const known = (about: News) => before.find((alert) => same(alert.about, about));
  const causes: News[] = [
    ...team.open("questions").flatMap((question): News[] => {
      const about = { kind: "question", number: question.number } as const;
      return known(about) || (question.announced && triggerOf(team, about) && chiefHasHadItsTurn(team, question))
        ? [about]
        : [];
    }),
    ...team.values.incidents.map(({ key }): News => ({ kind: "incident", key })),
    ...team.open("messages").flatMap(({ id, stuck }): News[] => (stuck ? [{ kind: "stuck", message: id }] : [])),
  ];
  const finished = before.filter(
    ({ about, sent, failures }) => about.kind === "report" && sent === 0 && failures < RETRIES.most,
  );
  let alerts = [...finished, ...causes.flatMap((about) => known(about) ?? fresh(team, about))];

  const dueAt = new Map(alerts.map((alert) => [alert, nextTry(team, alert)]));
  const isDue = (alert: Alert, slack: number) => {
    const at = dueAt.get(alert) ?? null;
    return at !== null && team.reached(Math.max(at - slack, quietUntil(team, alert.trigger)));
  };
  if (alerts.some((alert) => isDue(alert, 0))) {
    const batch = alerts.filter((alert) => isDue(alert, team.charter.settings.digestAfter));
    alerts = alerts.map((alert) => (batch.includes(alert) ? { ...alert, isSending: true, triedAt: team.now } : alert));
    team.effects.push({ kind: "alert", about: batch.map((alert) => alert.about) });
    queuePushes(
      team,
      batch.flatMap((alert) => (alert.failures === 0 ? alert.about : [])),
    );
  }
  if (!same(alerts, before)) team.set({ alerts });
  followPushes(team);
}

function nextTry(team: Team, { about, at, sent, triedAt, failures, isSending, trigger }: Alert): number | null {
  const { settings } = team.charter;
  if (isSending || sent > 1 || failures >= RETRIES.most || !settings[trigger]) return null;
  if (about.kind === "question" && cardOf(team, about.number).isParked) return null;
  if (failures > 0) return triedAt + RETRIES.first * 2 ** (failures - 1);
  return sent === 0 ? at + settings.digestAfter : triedAt + settings.alertAgainAfter;
}

/** `failure` is null if it was shown, or if the phone has it in hand. */
export function alertEnded(team: Draft, { about, failure }: { about: readonly News[]; failure: string | null }): void {
  const alerts = team.values.alerts.map((alert) => {
    if (!alert.isSending || !about.some((it) => same(it, alert.about))) return alert;
    return {
      ...alert,
      isSending: false,
      ...(failure === null ? { sent: alert.sent + 1, failures: 0 } : { failures: alert.failures + 1 }),
    };
  });
  if (failure === null) team.journal({ kind: "alerted", member: null });
  else if (failure !== team.values.alertFailure) team.journal({ kind: "alert_failed", member: null, why: failure });
  team.set({ alerts, alertFailure: failure });
}
