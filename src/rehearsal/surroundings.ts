// What a rehearsal adds to the stage, because its model is slow and nobody knows what it will do.
import { cpSync, mkdirSync, readdirSync, rmSync, watch, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Program } from "../project/programs.ts";
import { writeCommand } from "../stage/programs.ts";
import type { Stage } from "../stage/stage.ts";
import { shellWord } from "../writing/render/catalogue.ts";

/** How long a session waits for a reply before it asks again. */
const PATIENCE_MS = String(30 * 60_000);

/** Node's `fetch` ignores the stage's proxy, so an owner who turned the phone on would reach the public ntfy server. */
const loopbackOnly = `
const real = fetch;
globalThis.fetch = async (to, ...rest) => {
  if (["127.0.0.1", "localhost"].includes(new URL(to.url ?? to).hostname)) return real(to, ...rest);
  throw new TypeError("A rehearsal reaches no other host");
};`;

export const variables = {
  API_TIMEOUT_MS: PATIENCE_MS,
  CLAUDE_STREAM_FIRST_BYTE_TIMEOUT_MS: PATIENCE_MS,
  CLAUDE_STREAM_IDLE_TIMEOUT_MS: PATIENCE_MS,
  API_FORCE_IDLE_TIMEOUT: "0",
  // The endpoint only streams, so a retry must too.
  CLAUDE_CODE_DISABLE_NONSTREAMING_FALLBACK: "1",
  CLAUDE_CODE_EMIT_SESSION_STATE_EVENTS: "1",
  NODE_OPTIONS: `--import=data:text/javascript,${encodeURIComponent(loopbackOnly)}`,
  npm_config_offline: "true",
  npm_config_update_notifier: "false",
};

export function writeScript(path: string, program: Program, ...before: string[]): string {
  const lines = ["#!/bin/sh", ...before, `exec ${program.map(shellWord).join(" ")} "$@"`];
  writeFileSync(path, `${lines.join("\n")}\n`, { mode: 0o700 });
  return path;
}

const launchesIn = ({ root }: Stage): string => join(root, "launches");

/**
 * The supervisor of background sessions keeps its files outside the throwaway folder, beside the developer's own, and
 * would outlive us. So a launch only leaves its name, and the rehearsal opens a chat in its place.
 */
const inPlaceOfBackground = (stage: Stage): string =>
  `if [ "$1" = --bg ]; then while [ $# -gt 1 ] && [ "$1" != --name ]; do shift; done; : >${shellWord(launchesIn(stage))}/"$2"; exit; fi`;

/** Returns what ends the watch. */
export function onLaunch(stage: Stage, open: (name: string) => void): () => void {
  const folder = launchesIn(stage);
  mkdirSync(folder);
  const watcher = watch(folder, () => {
    for (const name of readdirSync(folder)) {
      rmSync(join(folder, name));
      open(name);
    }
  });
  return () => watcher.close();
}

/** Puts `claude` and `chief` on the sessions' PATH, and returns the path of the owner's `chief`. */
export function installPrograms(stage: Stage, claude: Program, build: string): string {
  // From a copy, so that building the clone again does not upgrade the team in the middle of its day.
  const copy = join(stage.root, "build");
  cpSync(build, copy, { recursive: true });
  const command: Program = [process.execPath, join(copy, "lib", "chief.mjs")];
  writeScript(join(stage.root, "bin", "claude"), claude, inPlaceOfBackground(stage));
  writeScript(join(stage.root, "bin", "chief"), command);
  return writeCommand({ ...stage, command });
}
