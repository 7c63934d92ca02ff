// Sends alerts to the owner's phone, and clears them.

import { SERVICE } from "../charter/names.ts";
import type { Draft, Team } from "../core/draft.ts";
import type { News } from "../core/records/mail.ts";
import type { Phone, PhoneKind, Push } from "../core/records/owner.ts";
import type { Question } from "../core/records/questions.ts";
import { refuse } from "../core/refusal.ts";
import type { Backoff } from "../core/retries.ts";
import { hasGivenUp, nextTryAt, tryBegun, tryFailed, trySucceeded, untried } from "../core/retries.ts";
import { same } from "../core/text.ts";
import { HOUR, MINUTE, SECOND } from "../core/time.ts";
import { isEvent, isOldNews } from "../mail/news.ts";
import { cardOf } from "../questions/cards.ts";
import { closeQuestion, isBlocking, openNumbers, raiseQuestion, subjectOf } from "../questions/questions.ts";
import { phoneTraits } from "./phone-traits.ts";

export const USUAL_PHONE_SERVER = "https://ntfy.sh";

/** The public server gives no hint of when its limit ends, so a push is tried for about a day. */
const BACKOFF: Backoff = { mostTries: 31, firstWait: 5 * SECOND, longestWait: HOUR };

export const isPhoneTest = (question: Question): boolean => subjectOf(question, "phone_test") !== null;

/** Null turns it off. What has been pushed to another topic is forgotten, and its buttons no longer work. */
export function setPhone(team: Draft, phone: Phone | null): void {
  const isSameTopic = phone !== null && phone.secret === team.values.phone?.secret;
  team.set({ phone, phoneFailures: { push: null, replies: null }, ...(!isSameTopic && { pushes: [] }) });
  if (phone) team.set({ phoneChoices: { server: phone.server, titlesOnly: phone.titlesOnly } });
  team.journal({ kind: "phone_set", member: null, isOn: phone !== null });
  if (isSameTopic) return;
  for (const question of team.open("questions")) if (isPhoneTest(question)) closeQuestion(team, question.number, null);
  const raised = team.values.alerts.flatMap((alert) => (alert.triedAt > 0 ? alert.about : []));
  queuePushes(
    team,
    raised.filter((about) => about.kind !== "question" || !cardOf(team, about.number).isParked),
  );
}

export function setPhoneKind(team: Draft, kind: PhoneKind): void {
  const hadList = phoneTraits(team).sharesButtons;
  team.set({ phoneKind: kind });
  // The buttons that are on the phone already were sent without one.
  if (!hadList && phoneTraits(team).sharesButtons && waitingOnPhone(team).length > 0) queueList(team, "list");
}

export const phoneChoices = ({ values }: Team): Pick<Phone, "server" | "titlesOnly"> =>
  values.phoneChoices ?? { server: USUAL_PHONE_SERVER, titlesOnly: false };

/** A real question, which wakes nobody and goes to the phone at once. Returns its number. */
export function testPhone(team: Draft): number {
  if (!team.values.phone) refuse({ code: "no_phone" });
  const { number } = raiseQuestion(team, SERVICE, "decision", { kind: "phone_test" }, { quietly: true });
  team.set({ phoneTest: number });
  queuePushes(team, [{ kind: "question", number }]);
  return number;
}

function queue(team: Draft, id: string, about: readonly News[], errand: Push["errand"]): void {
  const { pushes } = team.values;
  const before = pushes.find((it) => it.id === id) ?? { ...untried, hasLeft: false };
  team.set({ pushes: [...pushes.filter((it) => it.id !== id), { ...before, id, about, errand, failures: 0 }] });
}

/** A question has its own notification, for its buttons, and so has the recap. The rest of a burst shares one. */
export function queuePushes(team: Draft, all: readonly News[]): void {
  if (!team.values.phone) return;
  for (const about of all) if (about.kind === "question") queue(team, `q${about.number}`, [about], "show");
  for (const about of all) if (about.kind === "recap") queue(team, `r${about.at}`, [about], "show");
  const rest = all.filter((about) => about.kind !== "question" && about.kind !== "recap");
  if (rest.length > 0) queue(team, `n${team.now}-${team.values.pushes.length}`, rest, "show");
}

/** A phone that would show a reminder beside the first gets one line for all the questions, and no other. */
export function queueReminders(team: Draft, all: readonly News[]): void {
  const isNotYetNamed = (about: News) =>
    about.kind === "question" && team.get("questions", String(about.number)).askedAt > team.values.phoneRemindedAt;
  if (phoneTraits(team).updatesInPlace) queuePushes(team, all);
  else if (team.values.phone && all.some(isNotYetNamed)) {
    team.set({ phoneRemindedAt: team.now });
    queueList(team, "remind");
  }
}

/** A receipt goes in the question's own place, so a phone that clears the question is left with neither. */
export function queueAbout(team: Draft, number: number, errand: "receipt" | "late"): void {
  queue(team, `${errand === "late" ? "late" : "q"}${number}`, [{ kind: "question", number }], errand);
}

/** The open questions that have been sent to the phone, by number. */
export function waitingOnPhone(team: Team): number[] {
  const isSent = (number: number) => team.values.pushes.some(({ id }) => id === `q${number}`);
  return openNumbers(team)
    .filter(isSent)
    .toSorted((a, b) => a - b);
}

export function queueList(team: Draft, errand: "list" | "remind"): void {
  const about = waitingOnPhone(team).map((number): News => ({ kind: "question", number }));
  queue(team, "list", about, errand);
}

/** What has happened is told even if the chief has had it, and is never taken back. */
export const isCurrent = (team: Team, about: News): boolean => isEvent(about) || !isOldNews(team, about);

/** Sends what is due, and clears from the phone what has been dealt with anywhere. */
export function followPushes(team: Draft): void {
  const before = team.values.pushes;
  if (before.length === 0) return;
  const pushes = before.flatMap((it): Push[] => {
    if (it.isSending) return [it];
    const isOver = (it.errand ?? "show") === "show" && !it.about.some((about) => isCurrent(team, about));
    if (isOver && !(it.hasLeft && phoneTraits(team).updatesInPlace)) return [];
    const push: Push = isOver ? { ...it, errand: "clear", failures: 0 } : it;
    const at = push.errand && nextTryAt(push, BACKOFF);
    if (at === null || !team.reached(at)) return [push];
    team.effects.push({ kind: "push", push: push.id });
    return [{ ...tryBegun(push, team.now), hasLeft: true }];
  });
  if (!same(pushes, before)) team.set({ pushes });
}

type Ending = Pick<Push, "id" | "errand"> & { failure: string | null; hadAnswers?: boolean };

/**
 * `hadAnswers`: it left with buttons that answer a question. Pushes leave in turn, so a burst is followed by one list.
 */
export function pushEnded(team: Draft, { id, errand, failure, hadAnswers }: Ending): void {
  const pushes = team.values.pushes.flatMap((it): Push[] => {
    if (it.id !== id) return [it];
    // It was given another errand while this one was under way.
    if (it.errand !== errand) return [trySucceeded(it)];
    const failed = tryFailed(it, team.now);
    if (failure !== null && !hasGivenUp(failed, BACKOFF)) return [failed];
    const mayBeCleared = errand !== "late" && errand !== "clear" && !it.about.some(isEvent);
    return mayBeCleared ? [{ ...trySucceeded(it), errand: null }] : [];
  });
  team.set({ pushes });
  if (hadAnswers && team.values.phone && phoneTraits(team).sharesButtons) queueList(team, "list");
  phoneReached(team, { way: "push", failure });
}

/** `way`: sending to the server, or listening to its replies. One working says nothing of the other. */
export function phoneReached(team: Draft, { way, failure }: { way: "push" | "replies"; failure: string | null }): void {
  const { phone, phoneFailures, pushes } = team.values;
  if (!phone) return;
  // The server is back, so what failed need not wait for its next try.
  if (way === "replies" && failure === null && pushes.some((it) => it.failures > 0))
    team.set({ pushes: pushes.map((it) => ({ ...it, triedAt: 0 })) });
  if (failure === phoneFailures[way]) return;
  team.set({ phoneFailures: { ...phoneFailures, [way]: failure } });
  if (failure === null) team.markPageStale();
  else team.journal({ kind: "phone_failed", member: null, why: failure });
}

export const phoneFailure = ({ values: { phoneFailures } }: Team): string | null =>
  phoneFailures.push ?? phoneFailures.replies;

const LONG_WAIT = 15 * MINUTE;

/** The phone is offered once, when the owner comes back to find that work has been waiting for them. This is that work. */
export function occasionForPhone(team: Team): Question | undefined {
  const { phone, phoneChoices, wasPhoneOffered } = team.values;
  if (phone || phoneChoices || wasPhoneOffered || !team.charter.settings.notifyBlocked) return undefined;
  return team.open("questions").find((it) => isBlocking(it) && it.askedAt + LONG_WAIT <= team.now);
}

export function phoneOffered(team: Draft): void {
  team.set({ wasPhoneOffered: true });
}
