import { existsSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod";
import { readJson } from "../../project/files.ts";
import { MARKETPLACE, PLUGIN } from "./files.ts";

// What Claude Code has on record about our plugin. It is read from the files, because `claude` writes to its
// configuration folder whenever it runs.

const installations = z.object({
  plugins: z.object({
    [PLUGIN]: z.array(z.object({ scope: z.string(), projectPath: z.string().optional() })),
  }),
});

export const installationsIn = (config: string) =>
  installations.safeParse(readJson(join(config, "plugins", "installed_plugins.json"))).data?.plugins[PLUGIN] ?? [];

const marketplaces = z.object({ [MARKETPLACE]: z.object({ installLocation: z.string() }) });

/** The folder that Claude Code takes our marketplace from, if it knows it. */
export const knownMarketplace = (config: string): string | undefined =>
  marketplaces.safeParse(readJson(join(config, "plugins", "known_marketplaces.json"))).data?.[MARKETPLACE]
    .installLocation;

/** Claude Code's own copy of the plugin. It does not load it, and an uninstall only marks it as orphaned. */
export function cachedCopies(config: string): string[] {
  return [join(config, "plugins", "cache", MARKETPLACE)].filter((folder) => existsSync(folder));
}

/** Someone else's marketplace may have our name. Adding ours would replace it, and removing ours would take its plugins along. */
export function foreignMarketplace(config: string): string | null {
  const folder = knownMarketplace(config);
  return folder && !/[\\/]chief-of-staff[\\/]app[\\/]marketplace$/.test(folder) ? folder : null;
}

const SERVER = "plugin:chief:team";
const BAN_MS = 15 * 60_000;
const failures = z.object({ [SERVER]: z.object({ timestamp: z.number() }) });

/** After our server has failed to start, no new session starts it until then. */
export function serverBan(config: string): { file: string; until: number } | null {
  const file = join(config, "mcp-needs-auth-cache.json");
  const until = (failures.safeParse(readJson(file)).data?.[SERVER].timestamp ?? 0) + BAN_MS;
  return until > Date.now() ? { file, until } : null;
}
