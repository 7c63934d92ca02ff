// List prices, in dollars for a million tokens, as Claude Code 2.1.358 reckons them. docs/internals/claude-code.md says
// how to measure a new model's.
import type { Price } from "../team/core/records/spending.ts";

type Row = {
  input: number;
  output: number;
  cacheRead: number;
  /** How many times the price in fast mode. */
  fast?: number;
  /** How many times the price for a request whose prompt has more tokens than `above`. */
  long?: { above: number; times: number };
};

const rows = new Map<string, Row>(
  Object.entries({
    "fable-5-2": { input: 8, output: 40, cacheRead: 0.2, fast: 2 },
    "fable-5-1": { input: 10, output: 50, cacheRead: 0.25 },
    "fable-5": { input: 10, output: 50, cacheRead: 1 },
    "mythos-5-2": { input: 8, output: 40, cacheRead: 0.2, fast: 2 },
    "mythos-5-1": { input: 10, output: 50, cacheRead: 0.25 },
    "mythos-5": { input: 10, output: 50, cacheRead: 1 },
    "opus-5-6": { input: 4, output: 20, cacheRead: 0.2, fast: 2 },
    "opus-5-5": { input: 4, output: 20, cacheRead: 0.2, fast: 2 },
    "opus-5": { input: 5, output: 25, cacheRead: 0.5, fast: 2 },
    "opus-4-8": { input: 5, output: 25, cacheRead: 0.5, fast: 2 },
    "opus-4-7": { input: 5, output: 25, cacheRead: 0.5, fast: 6 },
    "opus-4-6": { input: 5, output: 25, cacheRead: 0.5, fast: 6 },
    "opus-4-5": { input: 5, output: 25, cacheRead: 0.5 },
    "opus-4-1": { input: 15, output: 75, cacheRead: 1.5 },
    "opus-4": { input: 15, output: 75, cacheRead: 1.5 },
    "sonnet-5-6": { input: 2, output: 10, cacheRead: 0.1 },
    "sonnet-5-5": { input: 2, output: 10, cacheRead: 0.1 },
    "sonnet-5": { input: 2, output: 10, cacheRead: 0.2 },
    "sonnet-4-6": { input: 3, output: 15, cacheRead: 0.3 },
    "sonnet-4-5": { input: 3, output: 15, cacheRead: 0.3 },
    "sonnet-4": { input: 3, output: 15, cacheRead: 0.3 },
    "3-7-sonnet": { input: 3, output: 15, cacheRead: 0.3 },
    "3-5-sonnet": { input: 3, output: 15, cacheRead: 0.3 },
    "haiku-5-5": { input: 0.1, output: 0.5, cacheRead: 0.01, long: { above: 100_000, times: 5 } },
    "haiku-4-5": { input: 1, output: 5, cacheRead: 0.1 },
    "3-5-haiku": { input: 0.8, output: 4, cacheRead: 0.08 },
  }),
);

/** Times the price of input, for every model: a cache that lasts five minutes, and one that lasts an hour. */
const CACHE_WRITE = 1.25;
const LONG_CACHE_WRITE = 2;
/** Times the whole price, when inference is kept in the United States. */
const US_ONLY = 1.1;

/** Bedrock puts a region or an ARN before the name and a version after it. Vertex puts `@` before the date. */
const SPELLING = /^(?:.*[./])?claude-([a-z\d-]+?)(?:-0|-latest)?(?:-v\d)?(?:[-@]\d{8})?(?:-v\d(?::\d)?)?(?:\[1m\])?$/;

const rowOf = (model: string): Row | undefined => rows.get(SPELLING.exec(model.toLowerCase())?.[1] ?? "");

type Terms = { isFast: boolean; isUsOnly: boolean; promptTokens: number };

/** The model's id with a suffix for each thing that changes its price, as in `claude-opus-5-6+fast`. */
export function billedName(model: string, { isFast, isUsOnly, promptTokens }: Terms): string {
  const isLong = promptTokens > (rowOf(model)?.long?.above ?? Number.POSITIVE_INFINITY);
  return [model, isFast && "fast", isLong && "long", isUsOnly && "us"].filter(Boolean).join("+");
}

/** A model that is not in the table has no price, however like another its name is: prices differ within a family. */
export function priceOf(name: string): Price | null {
  const [model = "", ...suffixes] = name.split("+");
  const row = rowOf(model);
  if (!row) return null;
  const factors = new Map(Object.entries({ fast: row.fast, long: row.long?.times, us: US_ONLY }));
  let times = 1;
  for (const suffix of suffixes) {
    const factor = factors.get(suffix);
    if (!factor) return null;
    times *= factor;
  }
  const scaled = (dollars: number) => Number((dollars * times).toFixed(6));
  return {
    input: scaled(row.input),
    output: scaled(row.output),
    cacheRead: scaled(row.cacheRead),
    cacheWrite: scaled(row.input * CACHE_WRITE),
    longCacheWrite: scaled(row.input * LONG_CACHE_WRITE),
  };
}
