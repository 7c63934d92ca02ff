import { resolve, stepsBelow } from "../paths.ts";
import { Args } from "./args.ts";
import type { Call } from "./call.ts";
import { foundPaths, listedPaths } from "./find.ts";
import { byName, HOLE, joined, literal, UNSEEN, unseen, type Word } from "./word.ts";

/** `files` gives what the same command wrote to a path earlier. */
type Output = (call: Call, files: (path: Word) => Word | undefined) => Word | undefined;

const below = (folder = "."): Word => unseen("…", `${folder}/${HOLE}`);
const narrowed = ({ input }: Call): Word | undefined =>
  input && { ...input, exact: false, value: input.value.replace(/\/\*$/gm, `/${HOLE}`) };

/** Stands before the name in our guess at a list of process numbers. */
export const PROCESSES_NAMED = `${HOLE}processes named `;

/** Our guess at a list of all containers or all images. */
export const EVERY_CONTAINER = `${HOLE}every container`;

/** What we can tell of a program's output, as far as it decides what a later command does. */
const OUTPUTS = byName<Output>({
  "echo printf write-output": ({ words, name }) => {
    const shown = words.slice(1).filter((word, at) => at > 0 || !/^-[neE]+$/.test(word.value));
    const formatted = name === "printf" && shown[0]?.value.includes("%");
    const all =
      formatted && /^%s(?:\\n)?$/.test(shown[0]?.value ?? "") ? joined(shown.slice(1), "\n") : joined(shown, " ");
    return {
      ...all,
      exact: all.exact && !formatted,
      value: all.value.replaceAll("\\n", name === "printf" || /^-n?e/.test(words[1]?.value ?? "") ? "\n" : "\\n"),
    };
  },
  "cat get-content gc type zcat gunzip": ({ words, input }, files) => {
    const [path] = new Args(words).operands;
    return path && path.value !== "-" ? (files(path) ?? unseen(path.text)) : input;
  },
  "pgrep pidof get-process": ({ words }) => unseen("…", PROCESSES_NAMED + (new Args(words).texts.at(-1) ?? "")),
  "docker podman": ({ words }) =>
    /^(?:ps|images)(?: -[aq]+)+$/.test(joined(words.slice(1, 6), " ").value) ? unseen("…", EVERY_CONTAINER) : undefined,
  tee: ({ input }) => input,
  "head tail sort uniq where-object where ? select-object": narrowed,
  "grep rg": (call) => {
    const args = new Args(call.words);
    return args.has("-l --files-with-matches --files") ? below(args.texts[1]) : narrowed(call);
  },
  "curl wget fetch invoke-webrequest invoke-restmethod": ({ words }) => ({ ...UNSEEN, download: words }),
  "mktemp new-temporaryfile": ({ where }) => below(where.temp[0] ?? "/tmp"),
  "pwd get-location": ({ cwd }) => (cwd.includes(HOLE) ? unseen("…", cwd) : literal(cwd)),
  "realpath readlink resolve-path": ({ words, cwd, where }) =>
    unseen("…", resolve(new Args(words).texts[0] ?? HOLE, cwd, where)),
  "join-path": ({ words }) => joined(new Args(words, "", true).operands, "/"),
  find: ({ words }) => joined(foundPaths(words), "\n"),
  "get-childitem": ({ words }) => joined(listedPaths(words), "\n"),
  "fd fdfind": ({ words }) => below(new Args(words, "-e -t -E -d").texts[1]),
  ls: ({ words }) => {
    const [path] = new Args(words).texts;
    return unseen("…", path?.includes("*") ? path : `${path ?? "."}/*`);
  },
  git: ({ words, cwd, where }) => {
    const args = new Args(words);
    if (args.texts[0] === "ls-files" && args.texts.length === 2 && args.texts[1]?.startsWith("*"))
      return unseen("…", `./${HOLE}/${args.texts[1]}`);
    if (/^(?:ls-files|diff|grep)$/.test(args.texts[0] ?? "")) return below();
    if (!args.has("--show-toplevel")) return undefined;
    const roots = where.project.filter((root) => stepsBelow(root, cwd, where));
    return unseen("…", roots.sort((one, other) => other.length - one.length)[0]);
  },
});

export const outputOf: (...given: Parameters<Output>) => Word = (call, files) =>
  OUTPUTS.get(call.name)?.(call, files) ?? UNSEEN;

/** The files that a download is saved in. */
export function savedFiles({ name, words }: Call): Word[] {
  if (/^invoke-(?:webrequest|restmethod)$/.test(name)) return new Args(words, "-outfile", true).values("-outfile");
  if (name !== "curl" && name !== "wget") return [];
  const flags = name === "curl" ? "-o --output" : "-O --output-document";
  const args = new Args(words, `${flags} -X -H -d -u -w -A -P`);
  const named = args.values(flags);
  if (named.length > 0 || (name === "curl" ? !args.has("-O --remote-name") : args.has("--spider"))) return named;
  const folder = (name === "wget" && args.value("-P")?.slice(0, 200)) || ".";
  return args.texts.filter((text) => text.includes("://")).map((url) => literal(`${folder}/${url.split("/").at(-1)}`));
}
