// What a view reads on demand. It is read again when its version changes, and when the service comes back.

import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Page } from "../api/desk-reads.ts";
import { connection, heardAt, isVisible } from "./live.ts";
import { get } from "./requests.ts";
import { isRevisit } from "./route.ts";

const MOST_KEPT = 40;

/** What was last read of each, so that Back finds a page as it was left. */
const kept = new Map<string, unknown>();

function keep(key: string, value: unknown): void {
  kept.delete(key);
  kept.set(key, value);
  for (const old of [...kept.keys()].slice(0, -MOST_KEPT)) kept.delete(old);
}

const lastRead = <Result>(key: string | null): Result | null => (kept.get(key ?? "") as Result | undefined) ?? null;

/** Until it `isFresh`, the value is what was read at an earlier visit. */
export type Reading<Result> = { value: Result | null; error: string | null; isFresh: boolean };

/** One read is under way at a time, and a busy team's changes meanwhile make just one more. A null key or a hidden page reads nothing. */
function useReading<Result>(key: string | null, read: () => Promise<Result>, versions: unknown[]): Reading<Result> {
  const [state, setState] = useState<(Reading<Result> & { key: string }) | null>(null);
  const { current: reads } = useRef({ last: Promise.resolve() });
  const isCurrent = state?.key === key;
  // What has failed is tried again whenever the service is heard.
  const retry = isCurrent && state.error ? heardAt.value : 0;
  useEffect(() => {
    let isWanted = true;
    reads.last = reads.last.then(async () => {
      if (!isWanted || key === null || document.hidden) return;
      try {
        const value = await read();
        keep(key, value);
        setState({ key, value, error: null, isFresh: true });
      } catch (failure) {
        setState({ key, value: lastRead(key), error: (failure as Error).message, isFresh: false });
      }
    });
    return () => {
      isWanted = false;
    };
  }, [key, connection.value, isVisible.value, retry, ...versions]);
  return isCurrent ? state : { value: lastRead(key), error: null, isFresh: false };
}

export const useRead = <Result>(path: string | null, ...versions: unknown[]): Reading<Result> =>
  useReading(path, () => get<Result>(path ?? ""), versions);

type Listing<Item> = { items: readonly Item[] | null; error: string | null; more: (() => void) | null };

/** Beyond this many, a list that keeps growing lets go of its oldest. */
const MOST_LISTED = 500;

/** `step` is how many to show at first, and to add for each "more". A list runs from the highest `positionOf` down. */
type Paging<Item> = { step: number; positionOf(item: Item): number };

/** A list that the service gives a page at a time. What has been shown stays in it as new items come at its top. */
export function useListing<Item>(
  path: string,
  { step, positionOf }: Paging<Item>,
  ...versions: unknown[]
): Listing<Item> {
  const [isBack] = useState(isRevisit);
  const reach = useMemo(() => ({ floor: isBack ? floorOf(lastRead(path)) : Number.POSITIVE_INFINITY }), [path]);
  const [wanted, setWanted] = useState({ path, count: step });
  const count = wanted.path === path ? wanted.count : step;
  const read = async () => {
    const isShort = ({ items, next }: Page<Item>) =>
      next !== null && (items.length < count || (next > reach.floor && items.length < MOST_LISTED));
    let page = await get<Page<Item>>(path);
    while (isShort(page)) {
      const more = await get<Page<Item>>(`${path}&from=${page.next}`);
      page = { items: [...page.items, ...more.items], next: more.next };
    }
    const shown = page.items.filter((item) => positionOf(item) > reach.floor);
    if (shown.length >= count && shown.length < page.items.length) page = { items: shown, next: reach.floor };
    reach.floor = floorOf(page);
    return page;
  };
  const { value: page, error } = useReading(path, read, [count, ...versions]);
  const more = page && page.next !== null ? () => setWanted({ path, count: page.items.length + step }) : null;
  return { items: page?.items ?? null, error, more };
}

/** All above this position is in the page. */
const floorOf = (page: Page<unknown> | null): number => (page ? (page.next ?? 0) : Number.POSITIVE_INFINITY);
