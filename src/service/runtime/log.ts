import { appendFileSync, statSync } from "node:fs";
import { inspect } from "node:util";
import { renamePatiently } from "../../project/files.ts";

const LARGEST = 2 ** 20;
const LONGEST_ENTRY = 8000;

export type Log = (what: string, error?: unknown) => void;

/** For faults of the service itself; what the team does is in the journal. It keeps two files of about a megabyte each. */
export function logTo(path: string): Log {
  return (what, error) => {
    try {
      if ((statSync(path, { throwIfNoEntry: false })?.size ?? 0) > LARGEST) renamePatiently(path, `${path}.old`);
      const entry = error === undefined ? what : `${what}: ${inspect(error)}`;
      appendFileSync(path, `${new Date().toISOString()} ${entry.slice(0, LONGEST_ENTRY)}\n`);
    } catch {
      // With the disk full there is nowhere left to say so.
    }
  };
}
