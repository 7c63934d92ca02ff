// Programs that the table does not name. Most say in their first words what they do, and some only run another.
import type { Effect } from "../acts.ts";
import { isInTemp, stepsWithin } from "../paths.ts";
import type { Args } from "../shell/args.ts";
import type { Call } from "../shell/call.ts";
import { isWrapper } from "../shell/unwrap.ts";
import { setOf, type Word } from "../shell/word.ts";
import { scriptNamed, taskNamed } from "../worlds/tasks.ts";
import { aimsAtShared } from "./aim.ts";
import { always, isCmdlet, type Judge, type Program } from "./rows.ts";
import { isRead, isVerb } from "./verbs.ts";
import { isWriter } from "./writers.ts";

/** Their operands are text, files or names, and never a command or a verb. */
const TAKES_DATA =
  setOf(`: [ [[ ack ag alias apropos ast-grep awk base64 basename bat bc cal case cd chdir cloc cmp code
  column comm compgen complete cut date declare delta df diff dig dirname du echo egrep exa exit export expr eza false fd
  fdfind fgrep figlet file findstr fold for fzf gc getent hash head hexdump host hostname id if info jq join less let
  local locate logger lsof man md5sum more nl notify-send nslookup od paste pgrep pidof ping popd print printenv printf ps
  pushd pydoc read readlink readonly realpath return rev rg say sed seq set sg sha1sum sha256sum shasum shift sleep stat
  strings tac tail tldr tokei tr tree true type typeset ugrep unalias uniq unset wc whatis where whereis which while why
  xdg-open xxd yes zcat zgrep warn error fail die pass ok step section note msg debug usage`);
const ONLY_CHECKS =
  /test|spec|lint|grep|search|bench|check|e2e|^(?:jest|mocha|ava|tsc|mypy|pyright|tox|nox|codex|gemini|llm)$/;
const RUNS_SCRIPTS = /^(?:pnpm|yarn|bun)$/;

/** For a call whose program is not in the table: whether we know nothing else of it either. */
export function isStranger({ name, words: [program], wrapper }: Call): boolean {
  const isKnown = TAKES_DATA.has(name) || isWrapper(name) || isWriter(name) || /^(?:get|write|select|test)-/.test(name);
  // In `pnpm add x`, `add` is no program.
  const isSubcommand = isVerb(name) && (RUNS_SCRIPTS.test(wrapper?.name ?? "") || isRead(name));
  // Text that did not parse is inexact, and may well be prose.
  return program?.exact === true && !isKnown && !isSubcommand && !ONLY_CHECKS.test(name);
}

const MOST_OWN_WORDS = 12;
const RUNS = /^(?:run|exec|execute|x|proxy|shell|with|do|cmd|wrap|\d[\d.]*[smh]?)$/;

/** The places in a stranger's words where a command that it runs could start. `isSure`: nothing else would stand there. */
export function commandStarts({ words }: Call): { at: number; isSure: boolean }[] {
  const starts: { at: number; isSure: boolean }[] = [];
  let ownOperands = 0;
  for (const [at, { value }] of words.slice(0, MOST_OWN_WORDS).entries()) {
    const before = words[at - 1]?.value ?? "";
    if (at === 0 || /^-|^\w+=/.test(value)) continue;
    const isSure =
      at === 1 || before === "--" || RUNS.test(before) || /^(?:-c|--cmd|--command|--exec|--run)$/.test(before);
    if (ownOperands <= 1 || before === "--") starts.push({ at, isSure });
    if (before === "--" || (!before.startsWith("-") && !RUNS.test(value) && isVerb(value))) break;
    if (!before.startsWith("-") && !RUNS.test(value)) ownOperands++;
  }
  return starts;
}

const FORCES = "-f --force -y --yes --all --confirm --no-confirm --hard --no-input --force-yes";
const DATABASE = /\b(?:db|databases?|schema|tables?|collections?|index|indexes|data)\b/;
const SHARED_THREAD = /\b(?:prs?|mrs?|pull|issues?|tickets?|reviews?|discussions?)\b/;
const MESSAGES = /mail|sms|slack|discord|telegram|whatsapp|newsletter|campaign|invit|tweet/;

type Said = { about: string; isForced: boolean; isFirst: boolean; isInstalled: boolean };
const destroys = ({ about }: Said): Effect => (DATABASE.test(about) ? "drop_data" : "delete_data");
const when = (isSo: boolean, effect: Effect) => (isSo ? effect : undefined);

/** Each verb with what it does, given the words around it. Verbs that as often mean something local need more. */
const VERBS: [RegExp, (said: Said) => Effect | undefined][] = [
  [/^(?:merge|land)$/, ({ about }) => when(SHARED_THREAD.test(about) || /\bland\b/.test(about), "merge_request")],
  [/^push$/, ({ about }) => (DATABASE.test(about) ? "migrate" : "push")],
  [/^submit$/, ({ about }) => (SHARED_THREAD.test(about) ? "push" : "upload")],
  [/^(?:deploy|redeploy|ship|rollout)$/, () => "deploy"],
  [/^publish$/, () => "publish_package"],
  [/^(?:unpublish|yank)$/, () => "withdraw_release"],
  [/^release$/, ({ about, isFirst }) => when(isFirst && !/lock|claim|lease\w|hold/.test(about), "publish_release")],
  [/^upload$/, () => "upload"],
  [/^(?:post|tweet|toot|announce|broadcast)$/, () => "post"],
  [/^(?:send|reply)$/, ({ about }) => when(MESSAGES.test(about) || SHARED_THREAD.test(about), "post")],
  [/^(?:create|comment|close|approve)$/, ({ about }) => when(/\b(?:pr|mr|issue|release)\b/.test(about), "post")],
  [/^(?:pay|refund|payout|withdraw|buy|sell)$/, () => "money"],
  [/^(?:destroy|wipe|nuke|purge|erase|teardown|terminate|undefine)$/, destroys],
  [
    /^(?:drop|truncate|fresh|flush|recreate)$/,
    (said) => when(said.isForced || DATABASE.test(said.about), destroys(said)),
  ],
  [/^reset$/, (said) => when(said.isForced || DATABASE.test(said.about), destroys(said))],
  [/^delete$/, (said) => when(said.isForced || said.isInstalled, destroys(said))],
  [/^(?:remove|rm|prune|clear)$/, (said) => when(said.isForced, destroys(said))],
  [/^(?:init|seed|restore|rollback)$/, (said) => when(said.isForced && DATABASE.test(said.about), "drop_data")],
];
const MADE_AGAIN = /\b(?:caches?|tmp|temp|build|logs?|tests?|local|mock|hooks?)\b/;
const DESTRUCTIVE_FLAG =
  /^--(?:force-reset|accept-data-loss|wipe(?:-.*)?|(?:drop|reset|recreate)-(?:db|database|tables|all)|delete-all)$/;

/** What follows one of these is that program's business, as in `rtk git stash push`. */
const NEVER_A_SUBCOMMAND =
  setOf(`git gh glab npm npx pnpm yarn bun cargo go docker kubectl helm terraform make uv pip python
  python3 pytest vitest jest grep rg echo cat ls find curl`);

/** The leading words that could be subcommands, each cut into its parts: `db:reset` and `init-db` have two. */
function subcommandsOf(args: Args): string[][] {
  const leading = args.texts.slice(0, 4).filter((_, at) => !args.doubtful.has(at) || at === args.texts.length - 1);
  const end = leading.findIndex((text) => NEVER_A_SUBCOMMAND.has(text) || !/^[a-z][a-z\d:_-]{0,40}$/.test(text));
  return leading.slice(0, end < 0 ? 3 : Math.min(end, 3)).map((text) => text.split(/[:_-]/));
}

const byItsWords: Judge = (_rest, args, call) => {
  const { name, words, cwd, where } = call;
  if (words.some(({ value }) => DESTRUCTIVE_FLAG.test(value))) return "drop_data";
  // That is the shell's own `rm`, behind a wrapper.
  if (args.texts[0] === "rm" && args.has("-r -f")) return undefined;
  const subcommands = subcommandsOf(args);
  const about = [name, ...subcommands.flat()].join(" ");
  const isInstalled = !/^\.|^(?:bin|scripts?|target|dist|build)\//.test(words[0]?.value ?? "");
  const isForced = args.has(FORCES) || aimsAtShared(call);
  const isOnTrial = isInTemp(cwd, where) && !stepsWithin(where.project, cwd, where);
  const isThrowaway = (isOnTrial || MADE_AGAIN.test(about)) && !aimsAtShared(call);
  const looks = (parts: readonly string[] = []) => parts.some((part) => isRead(part) && part !== "init");
  for (const [at, parts] of subcommands.entries()) {
    if (looks(parts) || looks(subcommands[at + 1]?.slice(0, 1))) return undefined;
    const said = { about, isForced, isInstalled, isFirst: at === 0 };
    const effect = parts.map((part) => VERBS.find(([verb]) => verb.test(part))?.[1](said)).find(Boolean);
    if (effect) return /^(?:drop|delete)_data$/.test(effect) && isThrowaway ? undefined : effect;
  }
  return undefined;
};

const isPath = (word: Word | undefined): boolean => /[\\/]/.test(word?.value ?? "");

/** For every program that the table does not name. */
export const unlisted: Program = always((rest, args, call) => {
  const byFile = scriptNamed(rest, args, call);
  if (byFile || !isStranger(call) || isCmdlet(call)) return byFile;
  const isNamedForItsTask = call.name.includes("-") && !isPath(call.words[0]) && !isRead(rest[0] ?? "");
  return byItsWords(rest, args, call) ?? (isNamedForItsTask ? taskNamed([call.name], args, call) : undefined);
});
