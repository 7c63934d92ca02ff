// Which page the address stands for, and what a tab remembers of each page that Back can return to.

import { computed, signal } from "@preact/signals";

/** The navigation. Every other page lies under one of these. */
export const places = ["needs", "jobs", "chat", "status", "activity", "settings"] as const;
export type Place = (typeof places)[number];

const pages = [...places, "archive", "change"] as const;
export type PageName = (typeof pages)[number];

export const hash = signal(location.hash.slice(1));
addEventListener("hashchange", () => {
  hash.value = location.hash.slice(1);
});

export const page = computed<PageName>(() => pages.find((name) => name === hash.value.split("/")[0]) ?? "needs");

/** Unlike decodeURIComponent, this takes an address that was mistyped. */
const stepOfHash = (index: number): string | null =>
  new URLSearchParams(`it=${hash.value.split("/")[index] ?? ""}`).get("it") || null;

/** The job, member or change that the page is about, as in `#jobs/J3`. */
export const subject = computed(() => stepOfHash(1));
/** A place within that, such as a comment in a change. */
export const detail = computed(() => stepOfHash(2));

export const addressOf = (name: PageName, ...steps: string[]): string =>
  `#${[name, ...steps.map(encodeURIComponent)].join("/")}`;

export const place = computed<Place>(() => {
  if (page.value === "change") return subject.value?.startsWith("Q") ? "needs" : "status";
  return page.value === "archive" ? "activity" : page.value;
});

/** The card that a link from a chat points to. */
export const linkedCard = computed(() => Number(/^\d{1,9}/.exec(hash.value)?.[0]) || null);

/** `isFirst`: the tab was opened on this page, so Back would leave the desk. */
type Entry = { id?: number; isFirst?: boolean; newAfter?: number };

/** Kept with the browser's history, so it outlasts Back and a reload, and a page that is opened anew has none. */
export const entry = (): Entry => history.state ?? {};
export const remember = (more: Entry): void => history.replaceState({ ...entry(), ...more }, "");

if (history.state === null) remember({ isFirst: true });

/** While a page is first drawn: whether Back has led to it. */
export const isRevisit = (): boolean => entry().id !== undefined;

const scrolledTo = new Map<number | undefined, number>();
let shownEntry: number | undefined;
addEventListener("scroll", () => entry().id === shownEntry && scrolledTo.set(shownEntry, scrollY), { passive: true });
// The browser would restore the position before the page is drawn.
history.scrollRestoration = "manual";

/** Whether the owner has scrolled this page before, and so has a place on it. */
export const hasLeftBefore = (): boolean => entry().id !== undefined && scrolledTo.has(entry().id);

/** Call it once a page is drawn. Gives where it was left, if the owner has come back to it. */
export function arrive(): number | undefined {
  if (entry().id === undefined) remember({ id: Math.random() });
  shownEntry = entry().id;
  return scrolledTo.get(shownEntry);
}
