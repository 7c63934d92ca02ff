// What the owner has had in front of them, so that it is not shown as new again.
import type { Draft } from "../core/draft.ts";
import { wordsIn } from "../mail/messages.ts";
import { openNumbers } from "../questions/questions.ts";
import { roundShown } from "../questions/rounds.ts";
import { replyShown } from "../work/assignments.ts";
import { unseenWork } from "./finished-work.ts";

/** The owner was shown the status. Unless it was `whole`, its replies and reports are still to be shown. */
export function statusShown(team: Draft, { inChat, whole }: { inChat: boolean; whole: boolean }): void {
  roundShown(team, { at: team.now, inChat, numbers: openNumbers(team) });
  if (!whole) return;
  for (const { id } of unseenWork(team)) team.update("reports", id, inChat ? { chiefKnows: true } : { shown: true });
  // A reply is owed to the place where the owner asked, wherever else it is seen.
  for (const id of team.values.lately.exchanges) {
    const { place } = team.get("words", wordsIn(team.get("messages", id)) ?? "");
    if (inChat === (place.kind === "chat")) replyShown(team, id);
  }
  if (inChat)
    team.set({ news: team.values.news.filter(({ item }) => item.kind !== "question" && item.kind !== "incident") });
}

/** The chief may have told its news to an empty room. An owner who types in its chat has been there since. */
export function ownerIsInChat(team: Draft): void {
  for (const { id, chiefKnows } of unseenWork(team)) if (chiefKnows) team.update("reports", id, { shown: true });
}

/** The owner has read the activity up to a line of the journal or, with null, has had the team's status before them. */
export function lookedAtDesk(team: Draft, upTo: number | null): void {
  if (upTo !== null && upTo > team.values.lookedUpTo) team.set({ lookedUpTo: upTo });
  if (upTo !== null) return;
  const done = unseenWork(team);
  for (const { id } of done) team.update("reports", id, { shown: true });
  const replies = team.values.told
    .map((id) => team.get("messages", id))
    .filter((it) => it.reply?.shown === false && team.get("words", wordsIn(it) ?? "").place.kind !== "chat");
  for (const { id } of replies) replyShown(team, id);
  if (done.length + replies.length > 0) team.markPageStale();
}
