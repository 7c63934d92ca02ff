import { answerByTap, type Tap } from "../authority/answers.ts";
import { SERVICE } from "../charter/names.ts";
import type { Draft, Team } from "../core/draft.ts";
import { isRefused, refuse } from "../core/refusal.ts";
import { same } from "../core/text.ts";
import { HOUR, SECOND } from "../core/time.ts";
import { isOldNews, type News } from "../mail/news.ts";
import { cardOf } from "../questions/cards.ts";
import { closeQuestion, type Question, questionNumbered, raiseQuestion, subjectOf } from "../questions/questions.ts";

export const USUAL_PHONE_SERVER = "https://ntfy.sh";

/** The owner's ntfy topic. Whoever can read it can press its buttons, so it is shown to the owner alone. */
export type Phone = {
  server: string;
  topic: string;
  token: string | null;
  /** What the buttons are signed with. */
  secret: string;
  /** Nobody can read the topic without signing in. */
  isProtected: boolean;
  /** The server lets nobody write a reply without signing in, so the buttons carry the token. */
  repliesNeedToken: boolean;
  titlesOnly: boolean;
  approvals: boolean;
};

/** One notification. Its id is its sequence id, so sending it again replaces it on the phone. */
export type Push = {
  id: string;
  about: readonly News[];
  /** `late` tells the phone that its answer came second. */
  errand: "show" | "late" | "clear" | null;
  /** It may be on the phone, and has to be cleared when its causes are gone. */
  hasLeft: boolean;
  isSending: boolean;
  triedAt: number;
  failures: number;
};

/** The public server gives no hint of when its limit ends, so a push is tried for about a day. */
const RETRIES = { most: 30, first: 5 * SECOND, longest: HOUR };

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
  const before = pushes.find((it) => it.id === id) ?? { hasLeft: false, isSending: false, triedAt: 0 };
  team.set({ pushes: [...pushes.filter((it) => it.id !== id), { ...before, id, about, errand, failures: 0 }] });
}

/** A question has its own notification, for its buttons. The rest of a burst shares one. */
export function queuePushes(team: Draft, all: readonly News[]): void {
  if (!team.values.phone) return;
  for (const about of all) if (about.kind === "question") queue(team, `q${about.number}`, [about], "show");
  const rest = all.filter((about) => about.kind !== "question");
  if (rest.length > 0) queue(team, `n${team.now}-${team.values.pushes.length}`, rest, "show");
}

/** Finished work is told even if the chief has had it, and is never taken back. */
export const isCurrent = (team: Team, about: News): boolean => about.kind === "report" || !isOldNews(team, about);

/** Sends what is due, and clears from the phone what has been dealt with anywhere. */
export function followPushes(team: Draft): void {
  const before = team.values.pushes;
  if (before.length === 0) return;
  const pushes = before.flatMap((it): Push[] => {
    if (it.isSending) return [it];
    const isOver = (it.errand ?? "show") === "show" && !it.about.some((about) => isCurrent(team, about));
    if (isOver && !it.hasLeft) return [];
    const push: Push = isOver ? { ...it, errand: "clear", failures: 0 } : it;
    const { id, errand, triedAt, failures } = push;
    const wait = Math.min(RETRIES.first * 2 ** (failures - 1), RETRIES.longest);
    if (errand === null || (failures > 0 && !team.reached(triedAt + wait))) return [push];
    team.effects.push({ kind: "push", push: id });
    return [{ ...push, isSending: true, hasLeft: true, triedAt: team.now }];
  });
  if (!same(pushes, before)) team.set({ pushes });
}

export function pushEnded(
  team: Draft,
  { id, errand, failure }: Pick<Push, "id" | "errand"> & { failure: string | null },
): void {
  const pushes = team.values.pushes.flatMap((it): Push[] => {
    if (it.id !== id) return [it];
    const push = { ...it, isSending: false };
    if (it.errand !== errand) return [push];
    if (failure !== null && it.failures < RETRIES.most)
      return [{ ...push, failures: it.failures + 1, triedAt: team.now }];
    const mayBeCleared = errand === "show" && it.about.every((about) => about.kind !== "report");
    return mayBeCleared ? [{ ...push, errand: null, failures: 0 }] : [];
  });
  team.set({ pushes });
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

/** A press is looked at once, however often the server replays it. It answers only a question that is open then. */
export function buttonPressed(team: Draft, { id, ...tap }: { id: string } & Omit<Tap, "place" | "replaces">): void {
  const { number } = tap;
  const { body, outcome } = questionNumbered(team, number);
  if (!team.values.phone || !team.firstSight(`press/${id}`)) return;
  const isAllowed = body.kind !== "approval" || team.values.phone.approvals;
  if (isAllowed && !isRefused(() => answerByTap(team, { ...tap, place: { kind: "phone" }, replaces: null }))) return;
  const earlier = outcome?.kind === "answered" ? team.get("words", outcome.words) : null;
  const isDoubleTap = earlier?.place.kind === "phone" && earlier.text === tap.typed.text;
  if (!isDoubleTap && team.firstSight(`late-press/${number}`))
    queue(team, `late${number}`, [{ kind: "question", number }], "late");
}
