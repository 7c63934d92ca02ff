import { lstatSync, mkdirSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { formerStatesFolders } from "../project/folders.ts";
import type { Project } from "../project/locate.ts";
import { sha256 } from "../project/sha256.ts";
import { DATABASE_FILE } from "../project/states.ts";
import { system } from "../project/system/index.ts";

/** A longer socket path is cut without a word. */
const LONGEST_SOCKET_PATH = 100;

const nameOf = (stateDir: string): string => sha256(stateDir).slice(0, 24);

/**
 * A chat in the app sees the files of its private store in the first of the former folders, and names the pipe after
 * that.
 */
function pipePath(stateDir: string): string {
  const [seenInApp, ...stores] = formerStatesFolders();
  const folder = seenInApp && stores.includes(dirname(stateDir)) ? join(seenInApp, basename(stateDir)) : stateDir;
  return `\\\\.\\pipe\\chief-of-staff-${nameOf(folder)}`;
}

/** The same for every client, whatever its TMPDIR. */
export function socketPath({ stateDir }: Project): string {
  if (!system.isPosix) return pipePath(stateDir);
  const usual = join(stateDir, "service.sock");
  if (Buffer.byteLength(usual) <= LONGEST_SOCKET_PATH) return usual;
  const uid = process.getuid?.();
  const folder = `/tmp/chief-of-staff-${uid}`;
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  const stats = lstatSync(folder);
  if (stats.uid !== uid || stats.mode & 0o077)
    throw new Error(`${folder} is not private to this user. Remove it and try again.`);
  return join(folder, `${nameOf(stateDir)}.sock`);
}

/** While this file exists, no client starts the service. */
export const stopMarker = ({ stateDir }: Project): string => join(stateDir, "stopped");

export const databasePath = ({ stateDir }: Project): string => join(stateDir, DATABASE_FILE);

/** Which process the service is, for a client that has to replace it. */
export const identityPath = ({ stateDir }: Project): string => join(stateDir, "service.pid");

export const logPath = ({ stateDir }: Project): string => join(stateDir, "service.log");

/** Why the service last failed to start. */
export const failurePath = ({ stateDir }: Project): string => join(stateDir, "start-failure");

/** Left with the records that `chief uninstall` keeps. */
export const uninstalledMarker = ({ stateDir }: Project): string => join(stateDir, "uninstalled");
