// What a shell command does with git, for telling who made a commit and when a push is worth confirming.
import type { Where } from "./acts.ts";
import { beforeVerb } from "./git-folder.ts";
import { Args } from "./shell/args.ts";
import type { Call } from "./shell/call.ts";
import { callsIn } from "./shell/calls.ts";
import { HOLE, setOf } from "./shell/word.ts";

const COMMITS = setOf("commit merge rebase cherry-pick revert am pull");
/** Any other verb may be an alias. */
const NEVER_COMMITS = setOf(`add apply bisect blame branch cat-file checkout clean clone config describe diff fetch
  for-each-ref grep log ls-files ls-remote ls-tree merge-base mv push reflog remote reset restore rev-list rev-parse rm
  shortlog show stash status switch tag worktree`);
const RUNS_NOTHING =
  setOf(`: [ [[ awk cat cd cp cut date diff echo export false find grep head jq ls mkdir mv printf pwd
  read rg rm sed set sleep sort tail tee test touch tr true uniq wait wc which`);

/** Tests and builds run for long, while others commit. */
const TESTS_OR_BUILDS =
  /^(?:(?:npx|uv run|python3? -m) )?(?:pytest|unittest|vitest|jest|mocha|playwright|tsc|eslint|biome|ruff|mypy|rspec)\b|^(?:npm|pnpm|yarn|bun|cargo|go|make|mvn|dotnet|swift) (?:run )?(?:test|build|lint|check|dev|start|ci|install)\b|^node --test\b/;

/** `folder` is null where it is only known when the command runs. */
export type GitUse =
  | { kind: "commits" | "may_commit"; folder: string | null }
  /** `target` is the remote or the address that it names. */
  | { kind: "pushes"; folder: string | null; target: string | null };

const known = (path: string) => (path.includes(HOLE) ? null : path);

/** A call of git: its arguments, those of them that come before the verb, and the folder that it works in. */
export function readGit(call: Call) {
  const args = new Args(call.words, "-C -c --git-dir --work-tree -o --push-option --repo --receive-pack --exec");
  const { general, folder } = beforeVerb(args, call);
  return { args, general, folder: known(folder) };
}

function useOf(call: Call): GitUse | null {
  const { name, words, cwd } = call;
  if (name !== "git") {
    const start = [name, ...words.slice(1, 3).map(({ value }) => value.slice(0, 20))].join(" ");
    const isInnocent = words.length === 0 || RUNS_NOTHING.has(name) || TESTS_OR_BUILDS.test(start);
    return isInnocent ? null : { kind: "may_commit", folder: known(cwd) };
  }
  const { args, folder } = readGit(call);
  const [verb = "", target = args.value("--repo")] = args.texts;
  if (verb === "push") return { kind: "pushes", folder, target: target === undefined ? null : known(target) };
  return NEVER_COMMITS.has(verb) ? null : { kind: COMMITS.has(verb) ? "commits" : "may_commit", folder };
}

export const gitUses = (command: string, where: Where): GitUse[] =>
  callsIn(command, where).flatMap((call) => (call.place === "here" && useOf(call)) || []);
