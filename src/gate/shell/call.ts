import type { Where } from "../acts.ts";
import type { Scope } from "./scope.ts";
import type { Word } from "./word.ts";

export type Shell = Where["shell"];
export type Site = "here" | "container" | "server";
export type Redirect = { target: Word; writes: boolean; appends?: boolean };

/** A simple command, after expansion. */
export type Command = {
  words: readonly Word[];
  /** The `NAME=value` settings made for it. */
  env: readonly Word[];
  redirects: readonly Redirect[];
  input: Word | undefined;
};

/** A command and where it runs. A wrapper and the command inside it are a call each. */
export type Call = Command & {
  name: string;
  cwd: string;
  cwdIfCdFailed: string | undefined;
  place: Site;
  shell: Shell;
  where: Where;
  wrapper: Call | undefined;
  /** The command that fetched the code which this one runs. */
  runsDownload?: readonly Word[] | undefined;
};

/** What the reader of one shell's syntax needs from the reader of the whole command. */
export type Reader = {
  where: Where;
  /** Notes the command, and returns what we know of its output. */
  run(command: Command, scope: Scope, shell: Shell): Word;
  /** Reads one level deeper. Past the limit, `source` is read roughly instead. */
  nested(source: () => string, scope: Scope, read: () => Word): Word;
  /** Takes from a budget that is proportional to the command's length, so that repetition cannot blow up. */
  afford(size: number): boolean;
};

export const commandOf = (words: readonly Word[], input?: Word): Command => ({ words, env: [], redirects: [], input });
