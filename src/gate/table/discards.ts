// What each of git's ways to throw work away puts at stake.
import type { Effect } from "../acts.ts";
import { beforeVerb } from "../git-folder.ts";
import type { Args } from "../shell/args.ts";
import type { Call } from "../shell/call.ts";
import { HOLE } from "../shell/word.ts";
import type { Stake } from "../stakes.ts";
import type { Judge } from "./rows.ts";

export type StakeIn = (folder: string, rest: readonly string[], args: Args, call: Call) => Stake;

const WHOLE_CHECKOUT = [":/"];

const isSeen = (word: string): boolean => !word.includes(HOLE);
const pathspecsIn = (typed: readonly string[], args: Args): readonly string[] =>
  typed.every(isSeen) && !args.has("--pathspec-from-file") ? typed : WHOLE_CHECKOUT;

/** Undefined where the command points git at a repository in some other way than by its folder. */
function folderOf(args: Args, call: Call): string | undefined {
  const isRedirected =
    args.has("--git-dir --work-tree") || call.env.some(({ value }) => /^GIT_(?:DIR|WORK|INDEX)/.test(value));
  return call.place !== "here" || isRedirected ? undefined : beforeVerb(args, call).folder;
}

const repository: StakeIn = (folder) => ({ kind: "repository", folder });

export const risking =
  (effect: Effect, stakeIn: StakeIn = repository): Judge =>
  (rest, args, call) => {
    const folder = folderOf(args, call);
    if (folder === undefined) return effect === "delete_unsaved" ? "pass" : effect;
    return { effect, stake: stakeIn(folder, rest, args, call) };
  };

export const allChanges: StakeIn = (folder) => ({
  kind: "changes",
  folder,
  pathspecs: WHOLE_CHECKOUT,
  includesStaged: true,
});

export const removedChanges: StakeIn = (folder, rest, args) => ({
  kind: "changes",
  folder,
  pathspecs: pathspecsIn(rest, args),
  includesStaged: true,
});

export const restored: StakeIn = (folder, rest, args) => ({
  kind: "changes",
  folder,
  pathspecs: pathspecsIn(rest, args),
  includesStaged: args.has("-S --staged"),
});

const BRANCH = /^(?:feat|feature|fix|bugfix|hotfix|chore|release|origin|upstream|dependabot|renovate)\//;

/** `git checkout` takes a branch or a file. Where the repository cannot be looked at, the look of the name decides. */
export const looksLikeFile = (name: string): boolean =>
  !BRANCH.test(name) && /^\.\.?(?:\/|$)|[*]|\/$|\.(?!x$)[a-z]{1,6}$|^(?:Makefile|Dockerfile|Gemfile|\.\w+)$/.test(name);

/** Files are taken from the index, which keeps what is staged, unless a commit is named before them. */
export const checkedOut: StakeIn = (folder, rest, args, { words }) => {
  const dashes = words.findIndex(({ value }) => value === "--");
  const paths = dashes < 0 ? rest : words.slice(dashes + 1).map(({ value }) => value);
  const mayBeBranch = dashes < 0 && rest.length <= 1 && rest.every((it) => isSeen(it) || !looksLikeFile(it));
  const includesStaged = dashes < 0 ? rest.length > 1 : rest.length > paths.length;
  const pathspecs = mayBeBranch && !paths.every(isSeen) ? [] : pathspecsIn(paths, args);
  return { kind: "changes", folder, pathspecs, includesStaged, mayBeBranch };
};

export const hardReset: StakeIn = (folder, [to = "HEAD"]) =>
  isSeen(to) ? { kind: "reset", folder, from: "HEAD", to } : { kind: "repository", folder };

export const cleaned: StakeIn = (folder, rest, args, { words }) => {
  const forces = words.flatMap(({ value }) =>
    value === "--force" ? "f" : (/^-\w+$/.test(value) && value.match(/f/g)) || [],
  );
  const excluded = args.values("-e --exclude").filter(({ value }) => isSeen(value));
  const flags = [
    ...["-d", "-x", "-X"].filter((flag) => args.has(flag)),
    ...(forces.length > 1 ? ["-ff"] : []),
    ...excluded.map(({ value }) => `--exclude=${value}`),
  ];
  return { kind: "untracked", folder, pathspecs: pathspecsIn(rest, args), flags };
};

export const branches: StakeIn = (folder, names) =>
  names.every(isSeen) ? { kind: "branches", folder, names } : { kind: "repository", folder };

export const oneStash: StakeIn = (folder, [typed = "0"]) => {
  const position = /^(?:stash@\{?)?(\d+)\}?$/.exec(typed)?.[1];
  return { kind: "stashes", folder, entry: position === undefined ? null : `stash@{${position}}` };
};

export const allStashes: StakeIn = (folder) => ({ kind: "stashes", folder, entry: null });

export const worktree: StakeIn = (folder, [name = HOLE]) =>
  isSeen(name) ? { kind: "worktree", folder, name } : { kind: "repository", folder };
