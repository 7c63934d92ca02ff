// One faulty part must not stop the team. It is set aside and shown in the status, and the rest runs on.
import type { Draft, Team } from "./draft.ts";
import type { SetAside } from "./records/faults.ts";
import { clip } from "./text.ts";

type Part = Pick<SetAside, "kind" | "name">;

const MOST_SHOWN = 20;

const isPart = (a: Part, b: Part): boolean => a.kind === b.kind && a.name === b.name;

export const isSetAside = (team: Team, part: Part): boolean => team.values.setAside.some((it) => isPart(it, part));

/** `cause` goes to the service's log: once for as long as a part stays aside, and for every entry, which share a notice. */
export function setAside(team: Draft, part: Part, cause: unknown): void {
  const isKnown = isSetAside(team, part);
  if (!isKnown || part.kind === "entry") team.newlySetAside.push({ ...part, cause });
  if (isKnown) return;
  const why = clip(cause instanceof Error ? cause.message : String(cause), 300);
  const all = [...team.values.setAside, { ...part, why }];
  // Records can go bad by the thousand. The service's log names them all.
  const records = all.filter((it) => it.kind === "record").slice(MOST_SHOWN);
  team.set({ setAside: all.filter((it) => !records.includes(it)) });
  team.markPageStale();
}

/** The part works again. */
export function takeBack(team: Draft, part: Part): void {
  if (!isSetAside(team, part)) return;
  team.set({ setAside: team.values.setAside.filter((it) => !isPart(it, part)) });
  team.markPageStale();
}

/** Runs `step`. If it throws, what it had changed is undone and `part` is set aside. Returns whether it ran to its end. */
export function runOrSetAside(team: Draft, part: Part, step: () => void): boolean {
  try {
    team.allOrNothing(step);
    return true;
  } catch (error) {
    // An error with a code is the system's, as from a failing disk. The whole input is tried again.
    if (error instanceof Error && "code" in error) throw error;
    setAside(team, part, error);
    return false;
  }
}
