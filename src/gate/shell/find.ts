import { Args, orHere } from "./args.ts";
import { HOLE, literal, unseen, type Word } from "./word.ts";

const MOST_FILLED = 8;
const NARROWS = /^-(?:i?name|i?path|i?regex|[acm](?:time|min)|newer|size|empty|user|perm|xtype|lname)$/;

/** Guesses at the paths that `find` yields: `folder/*` if it takes everything, else something below the folder. */
export function foundPaths(words: readonly Word[]): Word[] {
  const args = words.slice(1).filter((word) => !/^-[HLPE]$/.test(word.value));
  const end = args.findIndex((word) => /^[-(!]/.test(word.value));
  const values = args.map((word) => word.value);
  const excludes = (at: number) => /^(?:!|-not)$/.test(values[at - 1] ?? "") || values[at + 2] === "-prune";
  const names = values.flatMap((value, at) => (/^-i?name$/.test(value) && !excludes(at) ? (values[at + 1] ?? []) : []));
  const narrowed = values.some((value, at) => NARROWS.test(value) && !excludes(at));
  const depth = values[values.indexOf("-maxdepth") + 1] === "1" ? "" : `${HOLE}/`;
  const named = names.slice(0, MOST_FILLED).map((name) => depth + name.slice(0, 100));
  const below = named.length > 0 ? named : [narrowed ? HOLE : "*"];
  const starts = orHere(end < 0 ? args : args.slice(0, end));
  return starts.flatMap((start) => below.map((rest) => unseen("{}", `${start.value}/${rest}`)));
}

/** The same for `Get-ChildItem`. */
export function listedPaths(words: readonly Word[]): Word[] {
  const args = new Args(words, "-path -literalpath -filter -include -exclude -depth -erroraction", true);
  const filter = args.value("-filter -include")?.slice(0, 100);
  const below = filter && args.has("-recurse") ? `${HOLE}/${filter}` : (filter ?? "*");
  return orHere([...args.values("-path -literalpath"), ...args.operands]).map((start) =>
    unseen("$_", start.value.includes("*") ? start.value : `${start.value}/${below}`),
  );
}

/** The commands after `-exec` and its kin. */
export function executedByFind(words: readonly Word[]): Word[][] {
  const commands: Word[][] = [];
  let open: Word[] | undefined;
  for (const word of words) {
    if (open && /^[;+]$/.test(word.value)) open = undefined;
    else if (open) open.push(word);
    else if (/^-(?:exec|ok)(?:dir)?$/.test(word.value)) {
      open = [];
      commands.push(open);
    }
  }
  return commands;
}

/** Puts input where `xargs -I` or `find -exec` would. */
export const filled = (words: readonly Word[], marker: string, items: readonly Word[]): Word[] =>
  words.flatMap((word) => {
    if (marker === "" || !word.value.includes(marker)) return [word];
    const values = (items.length > 0 ? items : [literal(HOLE)]).slice(0, word.value === marker ? MOST_FILLED : 1);
    return values.map((item) => unseen(word.text, word.value.split(marker).join(item.value.slice(0, 200))));
  });
