// What a view reads on demand. It is read again when its version changes, and when the service comes back.

import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Page } from "../api/desk-reads.ts";
import { connection, heardAt } from "./live.ts";
import { get } from "./requests.ts";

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

/** One read is under way at a time, and a busy team's changes meanwhile make just one more. A null key reads nothing. */
function useReading<Result>(key: string | null, read: () => Promise<Result>, versions: unknown[]): Reading<Result> {
  const [state, setState] = useState<(Reading<Result> & { key: string }) | null>(null);
  const { current: reads } = useRef({ last: Promise.resolve() });
  const isCurrent = state?.key === key;
  // What has failed is tried again whenever the service is heard.
  const retry = isCurrent && state.error ? heardAt.value : 0;
  useEffect(() => {
    let isWanted = true;
    reads.last = reads.last.then(async () => {
      if (!isWanted || key === null) return;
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
  }, [key, connection.value, retry, ...versions]);
  return isCurrent ? state : { value: lastRead(key), error: null, isFresh: false };
}

export const useRead = <Result>(path: string | null, ...versions: unknown[]): Reading<Result> =>
  useReading(path, () => get<Result>(path ?? ""), versions);

type Listing<Item> = { items: readonly Item[] | null; error: string | null; more: (() => void) | null };

/** A list that the service gives a page at a time. It is read as far as it has been shown, and at least `step` long. */
export function useListing<Item>(path: string, step: number, ...versions: unknown[]): Listing<Item> {
  const shownBefore = useMemo(() => lastRead<Page<Item>>(path)?.items.length ?? 0, [path]);
  const [wanted, setWanted] = useState({ path, count: 0 });
  const count = Math.max(step, shownBefore, wanted.path === path ? wanted.count : 0);
  const read = async () => {
    let page = await get<Page<Item>>(path);
    while (page.next !== null && page.items.length < count) {
      const more = await get<Page<Item>>(`${path}&from=${page.next}`);
      page = { items: [...page.items, ...more.items], next: more.next };
    }
    return page;
  };
  const { value: page, error } = useReading(path, read, [count, ...versions]);
  const more = page && page.next !== null ? () => setWanted({ path, count: page.items.length + step }) : null;
  return { items: page?.items ?? null, error, more };
}
