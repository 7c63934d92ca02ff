import { join } from "node:path";
import * as z from "zod";
import { readJson } from "../../project/files.ts";
import { PLUGIN } from "./marketplace.ts";

// What Claude Code has on record about our plugin. It is read from the files, because `claude` writes to its
// configuration folder whenever it runs.

const installations = z.object({
  plugins: z.object({
    [PLUGIN]: z.array(z.object({ scope: z.string(), projectPath: z.string().optional() })),
  }),
});

export const installationsIn = (config: string) =>
  installations.safeParse(readJson(join(config, "plugins", "installed_plugins.json"))).data?.plugins[PLUGIN] ?? [];

const SERVER = "plugin:chief:team";
const BAN_MS = 15 * 60_000;
const failures = z.object({ [SERVER]: z.object({ timestamp: z.number() }) });

/** After our server has failed to start, no new session starts it until then. */
export function serverBan(config: string): { file: string; until: number } | null {
  const file = join(config, "mcp-needs-auth-cache.json");
  const until = (failures.safeParse(readJson(file)).data?.[SERVER].timestamp ?? 0) + BAN_MS;
  return until > Date.now() ? { file, until } : null;
}
