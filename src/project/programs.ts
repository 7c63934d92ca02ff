import { existsSync } from "node:fs";
import { system } from "./system/index.ts";
import type { Program } from "./system/system.ts";

export type { Program };

/** The first program of that name on the PATH. */
export const findProgram = (name: string, path = process.env.PATH ?? ""): Program | null =>
  system.findProgram(name, path);

/** A path to this Node that outlasts its next upgrade. Homebrew and Snap delete the folder of the old version. */
export function lastingNode(path = process.execPath): string {
  const lasting = path
    .replace(/\/Cellar\/([^/]+)\/[^/]+\//, "/opt/$1/")
    .replace(/\/snap\/node\/\d+\//, "/snap/node/current/");
  return existsSync(lasting) ? lasting : path;
}
