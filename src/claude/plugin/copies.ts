// The places that Claude Code may load the plugin from. All of them are kept the same.
//
// A terminal session loads a marketplace's plugin in place. The desktop app may hand its chats Claude Code's cached
// copy instead, which Claude Code never renews. A plugin in the skills folder needs no marketplace, and so no `claude`
// command.

import { existsSync } from "node:fs";
import { join } from "node:path";
import { readJson, writeAtomically } from "../../project/files.ts";
import { appFolder, formerAppFolders } from "../../project/folders.ts";
import { configFolder } from "../environment.ts";
import { cachedCopies, cacheFolder, foreignMarketplace } from "./marketplace.ts";

export const marketplaceFolder = (app = appFolder()): string => join(app, "marketplace");

/** Ours, and that of an earlier release, which Claude Code may still have on record. */
export const marketplaceFolders = (): string[] => [appFolder(), ...formerAppFolders()].map(marketplaceFolder);

/** Not named `chief-of-staff`, which may be a skill of the owner's own. */
export const skillsCopy = (config: string): string => join(config, "skills", "chief-of-staff-plugin");

/** An uninstall may leave the folder, with empty guards in it. One file may be missing from a damaged copy. */
const holdsPlugin = (folder: string): boolean =>
  [".claude-plugin/plugin.json", ".mcp.json"].some((path) => existsSync(join(folder, path)));

export const hasSkillsCopy = (config: string): boolean => holdsPlugin(skillsCopy(config));

/** Where the plugin is switched on: in one of Claude Code's configuration folders, for `folder` or for all projects. */
export type PluginLocation = { config: string; folder: string; scope: "local" | "project" | "user" };

/** Claude Code keeps such a list too, but only we know which configuration folders to look in. */
export const recordedLocations = (): PluginLocation[] =>
  [appFolder(), ...formerAppFolders()].flatMap(
    (app) => (readJson(join(app, "places.json")) as PluginLocation[] | undefined) ?? [],
  );

export function recordLocation(location: PluginLocation): void {
  const all = new Map([...recordedLocations(), location].map((it) => [JSON.stringify(it), it]));
  writeAtomically(join(appFolder(), "places.json"), JSON.stringify([...all.values()]));
}

/** The configuration folders that the plugin may be in. */
export const configsInUse = (): string[] =>
  [...new Set([configFolder(), ...recordedLocations().map((it) => it.config)])].filter((config) => existsSync(config));

/** Every copy that a session may load. */
export const pluginCopies = (configs = configsInUse()): string[] => [
  ...marketplaceFolders().map((folder) => join(folder, "plugin")),
  ...configs.flatMap(cachedCopies),
  ...configs.filter(hasSkillsCopy).map(skillsCopy),
];

/** The folders inside a configuration folder that hold nothing but our files. */
export const ourFoldersIn = (config: string): string[] =>
  [skillsCopy(config), ...(foreignMarketplace(config) ? [] : [cacheFolder(config)])].filter((it) => existsSync(it));
