import { Args, orHere } from "../shell/args.ts";
import type { Call } from "../shell/call.ts";
import { foundPaths } from "../shell/find.ts";
import { savedFiles } from "../shell/output.ts";
import { byName, fields, joined, literal, setOf, sliced, UNSEEN, type Word } from "../shell/word.ts";
import { isCmdlet } from "./rows.ts";

type Targets = (args: Args, call: Call) => readonly Word[];
type Writer = { valued?: string; when?: string; unless?: string; targets: Targets };

const HERE = [literal(".")];
const all: Targets = (args) => args.operands;
const afterFirst: Targets = (args) => args.operands.slice(1);
const here: Targets = () => HERE;
const valuesOf =
  (flags: string, otherwise: Targets = () => []): Targets =>
  (args, call) =>
    args.has(flags) ? args.values(flags) : otherwise(args, call);
const destination = valuesOf("-t --target-directory", (args) => args.operands.slice(-1));
const edited: Targets = (args) => args.operands.slice(args.has("-e -E --expression -f") ? 0 : 1);
const formatted: Targets = (args) =>
  orHere(args.operands.filter((word, at) => at > 0 || !/^(?:check|format|fmt|lint|run)$/.test(word.value)));
const after =
  (subcommands: string, targets: Targets): Targets =>
  (args, call) =>
    setOf(subcommands).has(args.texts[0] ?? "") ? targets(args, call) : [];
const item = valuesOf("-path -literalpath -filepath", (args, { input }) =>
  args.operands.length > 0 ? args.operands.slice(0, 1) : fields(input ?? UNSEEN),
);

const GIT_WRITES = setOf(`add am apply checkout cherry-pick clean commit filter-branch filter-repo init merge mv pull
  read-tree rebase reset restore revert rm switch update-index update-ref sparse-checkout`);

const git: Targets = (args) => {
  const [verb = "", next] = args.texts;
  const folder = args.has("-C")
    ? args
        .values("-C")
        .slice(-8)
        .reduce((from, to) => (/^[/\\]|^\w:/.test(to.value) ? to : joined([from, to], "/")))
    : literal(".");
  if (verb === "clone") return args.operands.length > 2 ? args.operands.slice(-1) : [folder];
  if (GIT_WRITES.has(verb)) {
    const looks =
      (verb === "apply" && args.has("--check --stat --numstat")) ||
      (verb !== "commit" && args.has("-n") && /^(?:clean|add|rm|mv)$/.test(verb));
    return looks ? [] : [folder];
  }
  const changes =
    verb === "stash"
      ? !/^(?:list|show)$/.test(next ?? "")
      : /^(?:worktree|submodule|bisect|notes)$/.test(verb)
        ? next !== undefined && !/^(?:list|status|log|show|summary|foreach)$/.test(next)
        : /^(?:branch|tag)$/.test(verb) &&
          next !== undefined &&
          !args.has("-l --list --contains --merged --no-merged --points-at --sort -a -r -v");
  return changes ? [folder] : args.values("--output");
};

const CHECKS = "--check --diff --check-only --dry-run --test -check";
const PACKAGE_CHANGES = "install i add remove rm uninstall update up upgrade require";

const WRITERS = byName<Writer>({
  "rm rmdir unlink rimraf trash tee sponge mkfifo": { targets: all },
  "touch mkdir truncate shred": { valued: "-m -d -t -r -s -n", targets: all },
  mv: {
    valued: "-t --target-directory",
    targets: (args) => [...args.operands, ...args.values("-t --target-directory")],
  },
  "cp install": { valued: "-t --target-directory -m -o -g", targets: destination },
  ln: { targets: (args, call) => (args.operands.length > 1 ? destination(args, call) : HERE) },
  "rsync scp": {
    valued: "-e --exclude -P",
    targets: (args) => args.operands.slice(-1).filter((word) => !/^[^/]{2,}:/.test(word.value)),
  },
  "chmod chown chgrp": { targets: (args, call) => (args.has("-x -w -r") ? args.operands : afterFirst(args, call)) },
  dd: {
    targets: (args) => args.operands.filter((word) => word.value.startsWith("of=")).map((word) => sliced(word, 3)),
  },
  // BSD sed takes an empty backup suffix as a word of its own.
  "sed gsed": {
    valued: "-e --expression -f",
    when: "-i --in-place",
    targets: (args) => args.operands.filter((word) => word.value !== "").slice(args.has("-e --expression -f") ? 0 : 1),
  },
  "perl ruby": { valued: "-e -E -M -I", when: "-i", targets: edited },
  "awk gawk": { valued: "-i -v -F -f", when: "-i", targets: edited },
  yq: { when: "-i --inplace", targets: (args) => args.operands.slice(-1) },
  sd: { unless: "-p --preview", targets: (args) => args.operands.slice(2) },
  "ed ex vi vim nvim nano dos2unix unix2dos": { valued: "-c", targets: all },
  patch: { valued: "-d -p -i -o", targets: valuesOf("-d -o", (args) => orHere(args.operands.slice(0, 1))) },
  sort: { valued: "-o", targets: valuesOf("-o") },
  find: { when: "-delete", targets: (_args, call) => foundPaths(call.words) },
  tar: {
    valued: "-f --file -C --directory",
    targets: (args) => {
      const [oldStyle = ""] = args.has("-x -c -t -r -u --extract --create --list") ? [] : args.texts;
      if (args.has("-x --extract") || oldStyle.includes("x"))
        return args.has("-O") ? [] : orHere(args.values("-C --directory"));
      return args.has("-c -r -u --create")
        ? args.values("-f --file")
        : oldStyle.includes("c")
          ? args.operands.slice(1, 2)
          : [];
    },
  },
  unzip: { valued: "-d", unless: "-l -p -t -v", targets: valuesOf("-d", here) },
  zip: { targets: (args) => args.operands.slice(0, 1) },
  "gzip gunzip bzip2 xz": { unless: "-c -l -t --stdout", targets: all },
  git: { valued: "-C -c -m -b --depth --branch", targets: git },
  gh: {
    targets: (args) =>
      /^(?:pr checkout|repo clone|(?:run|release) download)\b/.test(args.texts.join(" ")) ? HERE : [],
  },

  "prettier biome eslint stylelint oxlint markdownlint markdownlint-cli2 standard golangci-lint codespell": {
    valued: "--config -c --ext --ignore-path",
    when: "--write -w --fix --apply --apply-unsafe",
    targets: formatted,
  },
  "gofmt goimports gofumpt shfmt": { when: "-w", targets: formatted },
  "clang-format autopep8 yapf": { when: "-i --in-place", targets: formatted },
  "rubocop standardrb": { when: "-a -A --autocorrect --autocorrect-all --fix", targets: formatted },
  "black isort rustfmt swiftformat pint phpcbf": {
    valued: "-l --profile --edition",
    unless: CHECKS,
    targets: formatted,
  },
  ruff: {
    valued: "--select --config",
    unless: CHECKS,
    targets: (args, call) => (args.has("--fix") || args.texts[0] === "format" ? formatted(args, call) : []),
  },
  "cargo go deno dart dotnet mix terraform tofu": {
    unless: `${CHECKS} --verify-no-changes --check-formatted`,
    targets: (args, call) => (args.has("--fix") ? HERE : after("fmt format fix add remove get", here)(args, call)),
  },
  "npm pnpm yarn bun uv poetry composer bundle": {
    unless: "-g --global",
    targets: (args, call) => {
      const fixes =
        call.words.some((word) => /^--(?:fix|write)$/.test(word.value)) ||
        args.texts.slice(0, 2).some((task) => /^(?:format|fmt|fix)$|:(?:fix|write)$/.test(task));
      const isTask = args.texts[0] === "run" || args.texts.length === 1;
      return fixes && isTask ? HERE : after(PACKAGE_CHANGES, here)(args, call);
    },
  },

  "set-content add-content clear-content out-file new-item rename-item tee-object export-csv": {
    valued: "-path -literalpath -filepath -value -encoding -itemtype -type -newname -inputobject",
    targets: item,
  },
  "remove-item move-item": {
    valued: "-path -literalpath -destination -erroraction -include -exclude -filter",
    targets: (args, call) =>
      [...item(args, call), ...args.operands, ...args.values("-destination")].filter(
        (word) => !/^\/[a-z]$/i.test(word.value),
      ),
  },
  "copy-item expand-archive compress-archive": {
    valued: "-path -literalpath -destination -destinationpath -erroraction",
    targets: valuesOf("-destination -destinationpath", (args) => orHere(args.operands.slice(-1))),
  },
});

export const isWriter = (name: string): boolean => WRITERS.has(name);

/** The paths that a call writes to, as typed. */
export function writtenBy(call: Call): Word[] {
  const redirected = call.redirects.filter((redirect) => redirect.writes).map((redirect) => redirect.target);
  const writer = WRITERS.get(call.name);
  // `pnpm install` and `yarn patch` are not the programs of those names.
  const isSubcommand =
    /^(?:pnpm|yarn|bun)$/.test(call.wrapper?.name ?? "") && /^(?:install|rm|patch|unlink)$/.test(call.name);
  if (!writer || isSubcommand) return [...redirected, ...savedFiles(call)];
  const args = new Args(call.words, writer.valued, isCmdlet(call));
  const idle = args.has(`--help --version --dry-run -whatif ${writer.unless ?? ""}`.trim());
  return !idle && (!writer.when || args.has(writer.when)) ? [...redirected, ...writer.targets(args, call)] : redirected;
}
