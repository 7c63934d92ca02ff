// The lines of a change that the owner has written on, and the one that the page was opened for.

import { createContext } from "preact";
import type { CommitView } from "../../api/desk-reads.ts";
import { drafts } from "../drafts.ts";

/** `line` is its number, which is negative for one that was removed. */
export type Spot = { commit: string; path: string; line: number };

export const lineOf = (number: number, isRemoved: boolean): number => (isRemoved ? -number : number);

export const draftNameOf = ({ commit, path, line }: Spot): string => `comment/${commit}/${line}/${path}`;

/** Where a comment has been begun and not sent. */
export const draftedSpots = (all = drafts.peek()): Spot[] =>
  Object.entries(all).flatMap(([name, text]) => {
    const [, commit, line, path] = /^comment\/(\w+)\/(-?\d+)\/(.*)$/s.exec(name) ?? [];
    return text && commit && path ? { commit, path, line: Number(line) } : [];
  });

/** The comment that a link names, or else one that was left unsent. */
export function goalIn(commits: readonly CommitView[], message: string | null): Spot | null {
  const [linked] = commits.flatMap(({ id, comments }) =>
    comments.flatMap(({ exchange, path, number, isRemoved }) =>
      exchange.id === message ? { commit: id, path, line: lineOf(number, isRemoved) } : [],
    ),
  );
  return linked ?? draftedSpots().find(({ commit }) => commits.some(({ id }) => id === commit)) ?? null;
}

/** All that holds it opens and loads at once, and the page goes there. */
export const Goal = createContext<Spot | null>(null);
