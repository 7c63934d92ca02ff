// What a delete or a discard puts at stake. Its words say where to look, and only the repository says what would be lost.
import type { Effect } from "./acts.ts";

/** All paths are absolute. `folder` is where git would run, and `pathspecs` are as typed for it. */
export type Stake =
  /** Each path is a shell pattern, in which a step of `**` stands for any number of folders. */
  | { kind: "files"; paths: readonly string[]; isRecursive: boolean }
  /** `mayBeBranch`: the one pathspec could as well name a branch, as in `git checkout docs`. */
  | { kind: "changes"; folder: string; pathspecs: readonly string[]; includesStaged: boolean; mayBeBranch?: boolean }
  /** All changes, and the commits that `from` leaves behind when it moves `to` another. */
  | { kind: "reset"; folder: string; from: string; to: string }
  /** `flags` are those of `git clean` that choose the files. */
  | { kind: "untracked"; folder: string; pathspecs: readonly string[]; flags: readonly string[] }
  | { kind: "branches"; folder: string; names: readonly string[] }
  /** A null `entry` means all of them. */
  | { kind: "stashes"; folder: string; entry: string | null }
  | { kind: "worktree"; folder: string; name: string }
  /** Something in this repository that no look could list. */
  | { kind: "repository"; folder: string };

/** An effect with a stake is harmless if nothing there would be lost, unless it `isCertain`. */
export type Harm = { effect: Effect; stake?: Stake; isCertain?: boolean };
