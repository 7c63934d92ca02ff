// Notices two members that only talk to each other.
import { SERVICE } from "../charter/names.ts";
import type { Draft } from "../core/draft.ts";
import { HOUR } from "../core/time.ts";
import { queueMessage } from "./messages.ts";

/** After the reminder, this many more turns of talk are shown to the owner. */
export const CHATTER_GRACE = 4;
export const CHATTER_FADES = HOUR / 2;

/** Only a change of speaker counts: several messages in a row are one turn of talk. */
export function countChatter(team: Draft, from: string, to: string): void {
  const pair = from < to ? ([from, to] as const) : ([to, from] as const);
  const current = team.values.chatter.filter((it) => it.at + CHATTER_FADES > team.now);
  const before = current.find((it) => it.pair[0] === pair[0] && it.pair[1] === pair[1]);
  if (before?.last === from) return;
  const count = (before?.count ?? 0) + 1;
  team.set({ chatter: [...current.filter((it) => it !== before), { pair, count, last: from, at: team.now }] });
  if (count !== team.charter.settings.chatterAfter) return;
  queueMessage(team, SERVICE, from, { kind: "enough_talk", with: to });
  queueMessage(team, SERVICE, to, { kind: "enough_talk", with: from });
}

export function endChatter(team: Draft, member: string): void {
  const chatter = team.values.chatter.filter((it) => !it.pair.includes(member));
  if (chatter.length < team.values.chatter.length) team.set({ chatter });
}
