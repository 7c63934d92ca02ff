// The `git push` calls of a shell command, as far as its words tell. What they would send is for the repository to say.
import type { Where } from "./acts.ts";
import { readGit } from "./git-use.ts";
import type { Call } from "./shell/call.ts";
import { callsIn } from "./shell/calls.ts";
import { HOLE, setOf } from "./shell/word.ts";

export type PushCall = {
  folder: string;
  remote: string | undefined;
  refspecs: readonly string[];
} & Record<"force" | "all" | "tags" | "followsTags" | "mirror" | "prune" | "deletes", boolean>;

/** These are over at once, and leave every ref and setting as it is. While anything else runs, a commit may be made. */
const INSTANT = setOf(": [ [[ cat cd cut date echo export false grep head ls printf pwd set tail tee test tr true wc");
const INSTANT_IN_GIT = setOf("add describe diff log ls-files merge-base push rev-list rev-parse show status");
/** These only list, when they are given no name. */
const LISTS = setOf("branch tag remote");

function isInstant(call: Call): boolean {
  if (call.name !== "git") return call.words.length === 0 || INSTANT.has(call.name);
  const [verb = "", ...rest] = readGit(call).args.texts;
  return INSTANT_IN_GIT.has(verb) || (LISTS.has(verb) && rest.length === 0);
}

/** In a loop, what is written after a push also runs before it. */
const LOOP = /\b(?:while|until|for|foreach)\b[^\n]*(?:\n\s*)?(?:\bdo\b|\{)|\bwatch\s/i;

const REDIRECTS_GIT = /^(?:GIT_(?:DIR|WORK_TREE|CONFIG\w*|NAMESPACE)|HOME)=/;

const isPush = (call: Call): boolean => {
  const args = call.name === "git" ? readGit(call).args : null;
  return args?.texts[0] === "push" && !args.has("-n --dry-run");
};

/**
 * `unsettled`: what it pushes is only decided while the command runs. Null: it has no `git push`, or one that we
 * cannot follow, on another machine, into submodules or with settings of its own.
 */
export function pushesIn(command: string, where: Where): PushCall[] | "unsettled" | null {
  const calls = callsIn(command, where);
  const pushes = calls.filter(isPush);
  const isForeign = (call: Call) =>
    call.place !== "here" ||
    call.env.some(({ value }) => REDIRECTS_GIT.test(value)) ||
    ["on-demand", "only"].includes(readGit(call).args.value("--recurse-submodules") ?? "") ||
    readGit(call).general.has("-c --git-dir --work-tree");
  if (pushes.length === 0 || pushes.some(isForeign)) return null;
  const before = LOOP.test(command) ? calls : calls.slice(0, calls.findLastIndex(isPush));
  if (before.some((call) => !calls.some((it) => it.wrapper === call) && !isInstant(call))) return "unsettled";
  const found: PushCall[] = [];
  for (const call of pushes) {
    const { args, folder } = readGit(call);
    if (folder === null || args.texts.some((it) => it.includes(HOLE))) return "unsettled";
    const [, remote = args.value("--repo"), ...refspecs] = args.texts;
    found.push({
      folder,
      remote,
      refspecs,
      force: args.has("-f --force --force-with-lease"),
      all: args.has("--all --branches"),
      tags: args.has("--tags"),
      followsTags: args.has("--follow-tags"),
      mirror: args.has("--mirror"),
      prune: args.has("--prune"),
      deletes: args.has("-d --delete"),
    });
  }
  return found;
}
