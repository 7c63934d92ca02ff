import {
  accessSync,
  constants,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { basename, dirname, isAbsolute, join, relative, sep } from "node:path";
import { describeStorageFault, type StorageFault } from "../writing/owner/faults.ts";
import { localLanguage } from "./language.ts";

export const errorCode = (error: unknown): string | undefined => (error as NodeJS.ErrnoException | null)?.code;

/** By the system's code, SQLite's, or the store's own. */
const storageFaults: Record<string, StorageFault> = {
  ENOSPC: "full",
  EDQUOT: "full",
  EFBIG: "full",
  SQLITE_FULL: "full",
  EIO: "failing",
  SQLITE_IOERR: "failing",
  EACCES: "read_only",
  EROFS: "read_only",
  SQLITE_READONLY: "read_only",
  SQLITE_CANTOPEN: "read_only",
  SQLITE_CORRUPT: "damaged",
  SQLITE_NOTADB: "damaged",
  NEWER_FORMAT: "newer",
};

type Failure = NodeJS.ErrnoException & { dest?: string; sqliteCodeName?: string };

function storageFaultOf({ code = "", sqliteCodeName, syscall }: Failure): StorageFault | undefined {
  return syscall?.startsWith("spawn") ? undefined : storageFaults[sqliteCodeName?.split("_", 2).join("_") ?? code];
}

export const isStorageFault = (error: unknown): boolean => error instanceof Error && Boolean(storageFaultOf(error));

/** A fault of the disk is put in plain words, with its next step. SQLite's errors name no file, so `database` does. */
export function messageOf(error: unknown, database?: string, language = localLanguage()): string {
  if (!(error instanceof Error)) return String(error);
  const { sqliteCodeName, dest, path = sqliteCodeName && database } = error as Failure;
  const fault = storageFaultOf(error);
  return fault && path ? describeStorageFault(fault, dest ?? path, language) : error.message;
}

/** A file's text, or null if there is no such file. Windows editors also save UTF-16. */
export function readText(path: string): string | null {
  try {
    return decode(readFileSync(path));
  } catch (error) {
    if (errorCode(error) === "ENOENT" || errorCode(error) === "ENOTDIR") return null;
    throw error;
  }
}

export function decode(bytes: Buffer): string {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return bytes.toString("utf16le", 2);
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return new TextDecoder("utf-16be").decode(bytes);
  return bytes.toString("utf8").replace(/^\ufeff/, "");
}

/** Undefined for a file that is missing, unreadable or half written. */
export function readJson(path: string): unknown {
  try {
    return JSON.parse(readText(path) ?? "");
  } catch {
    return undefined;
  }
}

export function isRunnable(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/** The one spelling of a path: through symbolic links, and in the case that the disk has. Its end may not exist yet. */
export function realPath(path: string): string {
  if (existsSync(path)) return realpathSync.native(path);
  return dirname(path) === path || path.length > 4096 ? path : join(realPath(dirname(path)), basename(path));
}

const RENAME_WAITS_MS = [10, 20, 40, 80, 150, 300, 400];

/** On Windows a rename fails for as long as a virus scanner or a reader has either file open. */
export function renamePatiently(from: string, to: string, rename = renameSync): void {
  for (const waitMs of RENAME_WAITS_MS) {
    try {
      rename(from, to);
      return;
    } catch (error) {
      if (errorCode(error) !== "EPERM" && errorCode(error) !== "EBUSY") throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, waitMs);
    }
  }
  rename(from, to);
}

/** The name under which `writer` prepares the file of that name. */
export const draftName = (name: string, writer: string): string => `.${name}.${writer}.tmp`;

/** A reader sees the old file or the new one, never a part. `isStillWanted` is asked at the last moment, and returned. */
export function writeAtomically(path: string, text: string, isStillWanted = () => true): boolean {
  const draft = join(dirname(path), draftName(basename(path), String(process.pid)));
  mkdirSync(dirname(path), { recursive: true });
  try {
    writeFileSync(draft, text);
    const isWanted = isStillWanted();
    if (isWanted) renamePatiently(draft, path);
    else rmSync(draft);
    return isWanted;
  } catch (error) {
    if (existsSync(draft)) rmSync(draft);
    // It names no file, or only the draft.
    throw Object.assign(error as Error, { path });
  }
}

/** Removes the oldest files of a folder until the rest are within both limits. The newest always stays. */
export function keepNewest(folder: string, most: { files?: number; bytes?: number }): void {
  const newestFirst = (existsSync(folder) ? readdirSync(folder) : [])
    .map((name) => ({ path: join(folder, name), stats: statSync(join(folder, name)) }))
    .sort((a, b) => b.stats.mtimeMs - a.stats.mtimeMs);
  let bytes = 0;
  for (const [index, { path, stats }] of newestFirst.entries()) {
    bytes += stats.size;
    const isBeyond = index >= (most.files ?? Number.POSITIVE_INFINITY) || bytes > (most.bytes ?? bytes);
    if (index > 0 && isBeyond) rmSync(path, { force: true });
  }
}

export function isInside(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way !== ".." && !way.startsWith(`..${sep}`) && !isAbsolute(way);
}

/** Undefined for text that is no JSON. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
