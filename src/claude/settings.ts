import { existsSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import * as z from "zod";
import { isInside, readJson, readText, realPath } from "../project/files.ts";
import { configFolder } from "./environment.ts";
import { managedSettingsFile } from "./places.ts";
import { type PluginLocation, skillsCopy } from "./plugin/copies.ts";
import { PLUGIN } from "./plugin/marketplace.ts";

export const settingsFile = ({ config, folder, scope }: PluginLocation): string =>
  scope === "user"
    ? join(config, "settings.json")
    : join(folder, ".claude", scope === "local" ? "settings.local.json" : "settings.json");

/** The files that apply to a session in `folder`, strongest first. */
export const settingsFiles = (config: string, folder: string): string[] => [
  managedSettingsFile(),
  ...(["local", "project", "user"] as const).map((scope) => settingsFile({ config, folder, scope })),
];

const table = z.record(z.string(), z.unknown()).catch({});
const sources = z.array(z.object({ source: z.string() }));

/** The settings that bear on us. */
const settings = z.object({
  enabledPlugins: table,
  extraKnownMarketplaces: table,
  env: table,
  disableAllHooks: z.boolean().optional().catch(undefined),
  allowManagedHooksOnly: z.boolean().optional().catch(undefined),
  strictKnownMarketplaces: sources.optional().catch(undefined),
  blockedMarketplaces: sources.optional().catch(undefined),
  crossSessionInbound: z.string().optional().catch(undefined),
});

export type Settings = z.infer<typeof settings>;

/** A file that is missing or does not parse sets nothing. */
export const settingsIn = (file: string): Settings => settings.safeParse(readJson(file)).data ?? settings.parse({});

export const isMalformed = (file: string): boolean =>
  existsSync(file) && readJson(file) === undefined && readText(file)?.trim() !== "";

/** The strongest of `files` that sets something, and what it sets. */
export function settingOf<Value>(files: readonly string[], pick: (settings: Settings) => Value | undefined) {
  return files.map((file) => ({ file, value: pick(settingsIn(file)) })).find(({ value }) => value !== undefined);
}

/** Whether these settings send sessions to a model of their own choosing, whatever the environment says. */
export const choosesModelHost = ({ env }: Settings): boolean =>
  Object.keys(env).some((name) => /^(ANTHROPIC_BASE_URL|CLAUDE_CODE_USE_(BEDROCK|VERTEX|FOUNDRY))$/.test(name));

/** The hooks of a plugin that the organisation itself switches on count as its own. */
export const blocksOurHooks = ({ allowManagedHooksOnly, enabledPlugins }: Settings): boolean =>
  allowManagedHooksOnly === true && !enabledPlugins[PLUGIN];

const namesSkills = (list: Settings["blockedMarketplaces"]) => list?.some(({ source }) => source === "skills-dir");

/**
 * Whether an organisation's settings keep plugins in the skills folder from loading. Any list of allowed sources does,
 * unless it names that.
 */
export const blocksSkillsPlugins = ({ strictKnownMarketplaces, blockedMarketplaces }: Settings): boolean =>
  namesSkills(strictKnownMarketplaces) === false || namesSkills(blockedMarketplaces) === true;

/** A session that changes these can switch off our hooks, or loosen the owner's own rules. */
export function isClaudeSetting(path: string): boolean {
  const config = realPath(configFolder());
  const isSettingsFile =
    /^settings(\.local)?\.json$/.test(basename(path)) &&
    (basename(dirname(path)) === ".claude" || dirname(path) === config);
  return isSettingsFile || [join(config, "plugins"), skillsCopy(config)].some((it) => isInside(realPath(it), path));
}
