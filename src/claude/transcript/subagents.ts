// Follows the files beside a session's transcript: its subagents', and the record of Claude Code's own calls.
// Only what they used is read from them.
import { type Dirent, readdirSync, type Stats, statSync } from "node:fs";
import { join, relative } from "node:path";
import * as z from "zod";
import type { Charge } from "../../team/core/records/spending.ts";
import { MINUTE, SECOND } from "../../team/core/time.ts";
import type { Listed } from "../listing.ts";
import { Carried, Meter } from "./charges.ts";
import { sealAt } from "./lines.ts";

const Cursor = z.object({ name: z.string(), offset: z.number(), seal: z.string(), carried: Carried });
type Cursor = z.infer<typeof Cursor>;

/**
 * A file last written before `since` is done with, and only the others have a cursor. One that is written again, as
 * when its subagent is resumed, is read from its start, and its old replies get their old keys.
 */
export const SubagentsMark = z.object({ since: z.number(), cursors: z.array(Cursor) });
export type SubagentsMark = z.infer<typeof SubagentsMark>;

const KEPT_CURSORS = 24;
/** A file's time may lag the clock by this much, on a file system that keeps it coarsely. */
const COARSEST_TIME = 2 * SECOND;
/** Files and folders written within this time are checked at every look. The rest wait for a sweep. */
const RECENT = 10 * MINUTE;
const SWEEP_EVERY = 30 * SECOND;

/** A workflow's journal and a subagent's settings are here too, and hold no replies. */
const TRANSCRIPT = /^agent-.*\.jsonl$|^calls\.jsonl\.record$/;

type Found = { path: string; stats: Stats };

/** How things stood at a session's last sweep, and the mark that it ended with. */
type Sweep = {
  at: number;
  folder: string;
  listed: Listed | undefined;
  mark: string;
  stamps: { path: string; stamp: string }[];
};

export class SubagentFollower {
  readonly #sweeps = new Map<string, Sweep>();

  /** Whether a sweep now would be a waste. It costs a look at the folder, and at the few files that are in use. */
  isStill(session: string, listed: Listed | undefined): boolean {
    const sweep = this.#sweeps.get(session);
    if (!sweep) return true;
    if (sweep.listed !== listed || Math.abs(Date.now() - sweep.at) >= SWEEP_EVERY) return false;
    return sweep.stamps.every(({ path, stamp }) => stampOf(statsOf(path)) === stamp);
  }

  /** `transcript` is the session's own. The folder goes with it when it moves. */
  read(
    session: string,
    listed: Listed | undefined,
    transcript: string,
    mark: SubagentsMark,
  ): { charges: Charge[]; mark: SubagentsMark } {
    const folder = join(transcript.replace(/\.jsonl$/, ""), "subagents");
    const last = this.#sweeps.get(session);
    const isAsLeft = last?.folder === folder && last.mark === JSON.stringify(mark);
    if (isAsLeft && this.isStill(session, listed)) return { charges: [], mark };

    const at = Date.now();
    const stats = statsOf(folder);
    const found = stats ? [...walk(folder)] : [];
    const files = found.filter((it) => it.stats.isFile());
    const reading = readFiles(folder, files, mark, at);
    const recent = found.filter((it) => it.stats.mtimeMs > at - RECENT);
    const stamps = [{ path: folder, stats }, ...recent].map(({ path, stats }) => ({ path, stamp: stampOf(stats) }));
    this.#sweeps.set(session, { at, folder, listed, mark: JSON.stringify(reading.mark), stamps });
    return reading;
  }
}

/** Subagents of a member since `time` are read. */
export const subagentsFrom = (time: number): SubagentsMark => ({ since: time - COARSEST_TIME, cursors: [] });

function readFiles(folder: string, files: readonly Found[], mark: SubagentsMark, now: number) {
  // After the clock has been put back, new files would look done with.
  const from = Math.min(mark.since, now - COARSEST_TIME);
  const cursors = new Map(mark.cursors.map((it) => [it.name, it]));
  const readings = files
    .filter(({ stats }) => stats.mtimeMs >= from)
    .sort((a, b) => a.stats.mtimeMs - b.stats.mtimeMs)
    .map((file) => {
      const name = relative(folder, file.path);
      return { writtenAt: file.stats.mtimeMs, ...readFile(file, name, cursors.get(name)) };
    });
  const oldestKept = readings.length > KEPT_CURSORS ? readings.at(-KEPT_CURSORS) : undefined;
  const since = Math.min(oldestKept?.writtenAt ?? from, now - COARSEST_TIME);
  return {
    charges: readings.flatMap((it) => it.charges),
    mark: { since, cursors: readings.flatMap((it) => (it.writtenAt >= since && it.cursor) || []) },
  };
}

function readFile({ path, stats: { size } }: Found, name: string, cursor: Cursor | undefined) {
  if (cursor?.offset === size) return { charges: [], cursor };
  return unlessUnreadable<{ charges: Charge[]; cursor: Cursor | undefined }>(
    () => {
      const place = cursor && size > cursor.offset && sealAt(path, cursor.offset) === cursor.seal ? cursor : undefined;
      const meter = new Meter(place?.carried);
      const charges = [...meter.read(path, place?.offset ?? 0, size)];
      return { charges, cursor: { name, offset: meter.end, seal: sealAt(path, meter.end), carried: meter.carry(1) } };
    },
    { charges: [], cursor },
  );
}

/** Transcripts and folders, at any depth: a workflow's subagents are two folders further down. */
function* walk(folder: string): Generator<Found> {
  for (const entry of unlessUnreadable<Dirent[]>(() => readdirSync(folder, { withFileTypes: true }), [])) {
    if (!entry.isDirectory() && !TRANSCRIPT.test(entry.name)) continue;
    const path = join(folder, entry.name);
    const stats = statsOf(path);
    if (stats) yield { path, stats };
    if (entry.isDirectory()) yield* walk(path);
  }
}

const statsOf = (path: string) => unlessUnreadable(() => statSync(path, { throwIfNoEntry: false }), undefined);

const stampOf = (stats: Stats | undefined): string => (stats ? `${stats.mtimeMs}/${stats.size}` : "");

/** A file that moves under us, or is closed to us, must not hold up the session's own transcript. The next sweep tries again. */
function unlessUnreadable<Result>(read: () => Result, otherwise: Result): Result {
  try {
    return read();
  } catch (error) {
    if (error instanceof Error && "syscall" in error) return otherwise;
    throw error;
  }
}
