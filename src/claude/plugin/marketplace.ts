// Our names, and what Claude Code has of our marketplace. A plain `chief status` loads this, so it does without
// schemas.
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { readJson } from "../../project/files.ts";

export const MARKETPLACE = "chief-of-staff";
export const PLUGIN = `chief@${MARKETPLACE}`;
/** What settings call the plugin when it is in the skills folder. */
export const SKILLS_PLUGIN = "chief@skills-dir";

type Known = Record<string, { installLocation?: unknown } | null> | null | undefined;

/** The folder that Claude Code takes our marketplace from, if it knows it. */
export function knownMarketplace(config: string): string | undefined {
  const known = readJson(join(config, "plugins", "known_marketplaces.json")) as Known;
  const folder = known?.[MARKETPLACE]?.installLocation;
  return typeof folder === "string" ? folder : undefined;
}

/**
 * Someone else's marketplace may have our name. Adding ours would replace it, and removing ours would take its plugins
 * along.
 */
export function foreignMarketplace(config: string): string | null {
  const folder = knownMarketplace(config);
  return folder && !/[\\/]chief-of-staff[\\/]app[\\/]marketplace$/.test(folder) ? folder : null;
}

export const cacheFolder = (config: string): string => join(config, "plugins", "cache", MARKETPLACE);

/** Claude Code's own copies of the plugin, one for each version. An uninstall only marks them as orphaned. */
export function cachedCopies(config: string): string[] {
  const folder = join(cacheFolder(config), "chief");
  const isOurs = existsSync(folder) && !foreignMarketplace(config);
  const entries = isOurs ? readdirSync(folder, { withFileTypes: true }) : [];
  return entries.flatMap((entry) => (entry.isDirectory() ? join(folder, entry.name) : []));
}
