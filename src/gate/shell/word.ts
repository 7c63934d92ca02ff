/** Stands in a value for a piece that only running the command would reveal. No real argument can hold it. */
export const HOLE = "\0";

export type Word = {
  /** For people: an expansion that we cannot see stays as typed. */
  text: string;
  /** For judging: our best knowledge, with holes. */
  value: string;
  exact: boolean;
  /** The command that fetched this text from the network. */
  download?: readonly Word[] | undefined;
};

export const literal = (text: string): Word => ({ text, value: text, exact: true });
export const unseen = (text: string, value = HOLE): Word => ({ text, value, exact: false });
export const UNSEEN = unseen("…");

export const joined = (words: readonly Word[], between = ""): Word => ({
  text: words.map((word) => word.text).join(between),
  value: words.map((word) => word.value).join(between),
  exact: words.every((word) => word.exact),
  download: words.find((word) => word.download)?.download,
});

/** For cutting off a literal start, such as `--flag=`. */
export const sliced = (word: Word, from: number): Word => ({
  ...word,
  text: word.text.slice(from),
  value: word.value.slice(from),
});

/** The result of an expansion typed as `text`. */
export const shownAs = (text: string, word: Word): Word => (word.exact ? word : { ...word, text });

/** Splits as the shell does. Guesses hold one path a line, and those may have spaces. */
export const fields = (word: Word): Word[] =>
  word.value
    .split(word.exact ? /\s+/ : "\n")
    .filter((value) => value !== "")
    .map((value) => (word.exact ? literal(value) : { ...word, value }));

/** One spelling for `/usr/bin/python3.12`, `npm.cmd`, `vercel@latest` and `@railway/cli`. */
export function programName(word: Word | undefined): string {
  const path = (word?.value ?? "").slice(-200).toLowerCase();
  const scope = /^@([\w-]+)\/cli(?:@|$)/.exec(path)?.[1];
  return (scope ?? path.slice(Math.max(path.lastIndexOf("/"), path.lastIndexOf("\\")) + 1))
    .replace(/(?<=.)@.*$|\.(?:exe|cmd|bat|phar)$/, "")
    .replace(/^(python|pip|php|ruby)[\d.]+$/, "$1");
}

export const setOf = (names: string): ReadonlySet<string> => new Set(names.split(/\s+/).filter(Boolean));

/** Indexes a table whose keys are lists of names. */
export const byName = <T>(table: Readonly<Record<string, T>>): ReadonlyMap<string, T> =>
  new Map(Object.entries(table).flatMap(([names, entry]) => [...setOf(names)].map((name) => [name, entry] as const)));
