import { join } from "node:path";
import { messageOf, readJson, writeAtomically } from "../../project/files.ts";
import { appFolder } from "../../project/folders.ts";
import { NoClaude, runClaude } from "../command.ts";
import { configFolder } from "../environment.ts";
import { MARKETPLACE, marketplaceFolder, PLUGIN, repairInstallation } from "./files.ts";
import { foreignMarketplace } from "./records.ts";

/** Where the plugin is switched on: in one of Claude Code's configuration folders, for `folder` or for all projects. */
export type PluginLocation = { config: string; folder: string; scope: "local" | "project" | "user" };

const locationsPath = (): string => join(appFolder(), "places.json");

/** Claude Code keeps such a list too, but only we know which configuration folders to look in. */
export const recordedLocations = (): PluginLocation[] =>
  (readJson(locationsPath()) as PluginLocation[] | undefined) ?? [];

/** Claude Code's own commands edit its settings: we never do. */
export async function addPlugin({ config, folder, scope }: PluginLocation): Promise<void> {
  const foreign = foreignMarketplace(config);
  if (foreign) throw new Error(`A marketplace named ${MARKETPLACE} is there already, from ${foreign}.`);
  await runClaude(["plugin", "marketplace", "add", marketplaceFolder(), "--scope", scope], folder, config);
  await runClaude(["plugin", "install", PLUGIN, "--scope", scope], folder, config);
}

/** `why` is null if there is no `claude` command. */
export type Installation = { ok: true } | { ok: false; why: string | null };

/** For one project's folder, or for all projects. It also repairs the installed copy. */
export async function installPlugin(folder: string, scope: "local" | "user"): Promise<Installation> {
  repairInstallation();
  const location = { config: configFolder(), folder, scope };
  const others = recordedLocations().filter((it) => JSON.stringify(it) !== JSON.stringify(location));
  writeAtomically(locationsPath(), JSON.stringify([...others, location]));
  try {
    await addPlugin(location);
    return { ok: true };
  } catch (error) {
    return { ok: false, why: error instanceof NoClaude ? null : messageOf(error) };
  }
}
