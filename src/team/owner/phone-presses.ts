// What a press on one of the phone's buttons does, and what the phone is told of it.

import { answerByTap, type Tap } from "../authority/answers.ts";
import type { Draft } from "../core/draft.ts";
import type { PhoneKind } from "../core/records/owner.ts";
import { isRefused } from "../core/refusal.ts";
import { questionNumbered } from "../questions/questions.ts";
import { queueAbout, queueList, setPhoneKind } from "./phone.ts";
import { phoneTraits } from "./phone-traits.ts";

/** `id` is the server's for the press. The test question's buttons also tell the `kind` of phone. */
type Press = { id: string; kind?: PhoneKind | undefined } & Omit<Tap, "place" | "replaces">;

/** A press is looked at once, however often the server replays it. */
const isNewPress = (team: Draft, id: string): boolean => team.values.phone !== null && team.firstSight(`press/${id}`);

/** It answers only a question that is open then. */
export function buttonPressed(team: Draft, { id, kind, ...tap }: Press): void {
  const { number } = tap;
  const { body, outcome } = questionNumbered(team, number);
  if (!isNewPress(team, id)) return;
  const isAllowed = body.kind !== "approval" || team.values.phone?.approvals;
  const isTaken =
    isAllowed && !isRefused(() => answerByTap(team, { ...tap, place: { kind: "phone" }, replaces: null }));
  if (isTaken && kind) setPhoneKind(team, kind);
  const { needsReceipts } = phoneTraits(team);
  const earlier = outcome?.kind === "answered" ? team.get("words", outcome.words) : null;
  const isDoubleTap = earlier?.place.kind === "phone" && earlier.text === tap.typed.text;
  if (isTaken || isDoubleTap) {
    if (needsReceipts) queueAbout(team, number, "receipt");
  } else if (needsReceipts || team.firstSight(`late-press/${number}`)) queueAbout(team, number, "late");
}

/** The list's own button. On any other notification an iPhone only opens the app for it. */
export function listPressed(team: Draft, id: string): void {
  if (isNewPress(team, id)) queueList(team, "remind");
}
