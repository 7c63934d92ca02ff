// The `git push` calls of a shell command, as far as its words tell. What they would send is for the repository to say.
import type { Where } from "./acts.ts";
import { readGit, useOf } from "./git-use.ts";
import type { Call } from "./shell/call.ts";
import { callsIn } from "./shell/calls.ts";
import { HOLE, setOf } from "./shell/word.ts";

export type PushCall = {
  folder: string;
  remote: string | undefined;
  refspecs: readonly string[];
} & Record<"force" | "all" | "tags" | "mirror" | "prune" | "deletes", boolean>;

/** These leave every ref and setting as it is, whatever their arguments. */
const MOVES_NOTHING =
  setOf(`add apply blame cat-file clean describe diff for-each-ref grep log ls-files ls-remote ls-tree
  merge-base mv push restore rev-list rev-parse rm shortlog show status`);
/** These only list, when they are given no name. */
const LISTS = setOf("branch tag remote fetch");

function mayMoveRefs(call: Call): boolean {
  if (call.name !== "git") return useOf(call) !== null;
  const [verb = "", ...rest] = readGit(call).args.texts;
  return !MOVES_NOTHING.has(verb) && !(LISTS.has(verb) && rest.length <= (verb === "fetch" ? 1 : 0));
}

const REDIRECTS_GIT = /^(?:GIT_(?:DIR|WORK_TREE|CONFIG\w*|NAMESPACE)|HOME)=/;

const isPush = (call: Call): boolean => {
  const args = call.name === "git" ? readGit(call).args : null;
  return args?.texts[0] === "push" && !args.has("-n --dry-run");
};

/**
 * `unsettled`: what it pushes is only decided while the command runs. Null: it has no `git push`, or one that we
 * cannot follow, on another machine or with settings of its own.
 */
export function pushesIn(command: string, where: Where): PushCall[] | "unsettled" | null {
  const calls = callsIn(command, where);
  const pushes = calls.filter(isPush);
  const isForeign = (call: Call) =>
    call.place !== "here" ||
    call.env.some(({ value }) => REDIRECTS_GIT.test(value)) ||
    readGit(call).general.has("-c --git-dir --work-tree");
  if (pushes.length === 0 || pushes.some(isForeign)) return null;
  const before = calls.slice(0, calls.findLastIndex(isPush));
  if (before.some((call) => !calls.some((it) => it.wrapper === call) && mayMoveRefs(call))) return "unsettled";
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
      mirror: args.has("--mirror"),
      prune: args.has("--prune"),
      deletes: args.has("-d --delete"),
    });
  }
  return found;
}
