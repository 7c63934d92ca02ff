// Adds tokens up, and puts a price on them.

import type { Team } from "../core/draft.ts";
import type { Price, Tokens } from "../core/records/spending.ts";
import { Usage } from "../core/records/spending.ts";

const kinds = Usage.keyof().options;
const MILLION = 1e6;

export const NO_USAGE: Usage = Usage.parse({});

export function added(a: Usage, b: Usage): Usage {
  const sum = { ...a };
  for (const kind of kinds) sum[kind] += b[kind];
  return sum;
}

export const tokenCount = ({ input, output, cacheRead, cacheWrite }: Tokens): number =>
  input + output + cacheRead + cacheWrite;

/** The owner's price goes first. Their name for a model may be any whole part of its id, and the longest counts. */
function priceOf({ charter, traits }: Team, model: string): Price | null {
  const inParts = (name: string) => `-${name.toLowerCase().replace(/[^a-z0-9]+/g, "-")}-`;
  const [own] = Object.entries(charter.settings.prices)
    .filter(([name]) => inParts(model).includes(inParts(name)))
    .sort(([a], [b]) => b.length - a.length);
  return own?.[1] ?? traits.priceOf(model);
}

function dollarsFor(usage: Usage, price: Price): number {
  const apart = { ...usage, cacheWrite: usage.cacheWrite - usage.longCacheWrite };
  return kinds.reduce((sum, kind) => sum + apart[kind] * price[kind], 0) / MILLION;
}

/** `usd` leaves out the models that are `unpriced`. */
export type Bill = { tokens: Tokens; usd: number; unpriced: string[] };

export function billFor(team: Team, used: Iterable<readonly [model: string, usage: Usage]>): Bill {
  const byModel = new Map<string, Usage>();
  for (const [model, usage] of used) byModel.set(model, added(byModel.get(model) ?? NO_USAGE, usage));
  const { longCacheWrite: _, ...tokens } = [...byModel.values()].reduce(added, NO_USAGE);
  const bill: Bill = { tokens, usd: 0, unpriced: [] };
  for (const [model, usage] of byModel) {
    const price = priceOf(team, model);
    if (price) bill.usd += dollarsFor(usage, price);
    else if (tokenCount(usage) > 0) bill.unpriced.push(model);
  }
  return bill;
}
