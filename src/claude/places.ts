// Where Claude Code and its desktop app keep things on each system.
import { existsSync, readdirSync } from "node:fs";
import { homedir } from "node:os";
import { basename, join } from "node:path";
import { isRunnable } from "../project/files.ts";
import { findProgram, type Program } from "../project/programs.ts";
import { system } from "../project/system/index.ts";
import type { System } from "../project/system/system.ts";
import { PRIVATE_STORE } from "../project/system/windows.ts";

type Places = { managed: string; appData(home: string): string[] };

const places: Record<System["name"], Places> = {
  linux: { managed: "/etc/claude-code", appData: (home) => [join(home, ".config")] },
  macos: {
    managed: "/Library/Application Support/ClaudeCode",
    appData: (home) => [join(home, "Library", "Application Support")],
  },
  windows: {
    managed: "C:\\Program Files\\ClaudeCode",
    // From outside the packaged app, its files are seen only in its private store.
    appData: (home) => [join(home, "AppData", "Roaming"), join(home, "AppData", "Local", PRIVATE_STORE, "Roaming")],
  },
};

/** An organisation's settings, which apply whatever the configuration folder. */
export const managedSettingsFile = (): string => join(places[system.name].managed, "managed-settings.json");

/** The newest `claude` that the desktop app has for its chats. It has a folder for each version, and replaces them. */
export function claudeOfApp(name = system.name, home = homedir()): string | undefined {
  const folders = places[name].appData(home).map((folder) => join(folder, "Claude", "claude-code"));
  const programs = folders.flatMap((folder) =>
    (existsSync(folder) ? readdirSync(folder, { recursive: true, encoding: "utf8" }) : [])
      .filter((path) => /^claude(\.exe)?$/.test(basename(path)))
      .map((path) => ({ inFolder: path, file: join(folder, path) })),
  );
  const newestFirst = programs.sort((a, b) => b.inFolder.localeCompare(a.inFolder, "en", { numeric: true }));
  return newestFirst.map(({ file }) => file).find(isRunnable);
}

/**
 * The app's PATH may lack the folder that Claude Code's installer uses, and its owner may have only the app's own copy.
 */
export function findClaude(): Program | null {
  const command = findProgram("claude") ?? findProgram("claude", join(homedir(), ".local", "bin"));
  if (command) return command;
  const ofApp = claudeOfApp();
  return ofApp ? [ofApp] : null;
}
