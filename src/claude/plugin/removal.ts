import { join } from "node:path";
import { installApp } from "../../project/app.ts";
import { readText, realPath, writeAtomically } from "../../project/files.ts";
import { runClaude } from "../command.ts";
import { configFolder } from "../environment.ts";
import { isMalformed, settingsFile, settingsIn } from "../settings.ts";
import { configsInUse, type PluginLocation, recordedLocations } from "./copies.ts";
import { stagePlugin } from "./files.ts";
import { foreignMarketplace, knownMarketplace, MARKETPLACE, PLUGIN } from "./marketplace.ts";
import { addPlugin } from "./plugin.ts";
import { installationsIn } from "./records.ts";

function namesUs(file: string): boolean {
  if (isMalformed(file)) return Boolean(readText(file)?.includes(`"${PLUGIN}"`));
  const { enabledPlugins, extraKnownMarketplaces } = settingsIn(file);
  return PLUGIN in enabledPlugins || MARKETPLACE in extraKnownMarketplaces;
}

/** Every settings file that names the plugin. `roots` are the projects as they are now: one that has moved is on no list. */
export function locationsInUse(roots: readonly string[]): PluginLocation[] {
  const configs = configsInUse();
  const candidates: PluginLocation[] = [
    ...configs.flatMap((config) =>
      installationsIn(config).flatMap(({ scope, projectPath: folder }): PluginLocation[] =>
        folder && (scope === "local" || scope === "project") ? [{ config, folder, scope }] : [],
      ),
    ),
    ...recordedLocations().filter((it) => it.scope !== "user" && configs.includes(it.config)),
    ...roots.map((folder): PluginLocation => ({ config: configFolder(), folder, scope: "local" })),
    ...configs.map((config): PluginLocation => ({ config, folder: config, scope: "user" })),
  ];
  const inUse = candidates.filter(
    (location) => !foreignMarketplace(location.config) && namesUs(settingsFile(location)),
  );
  const files = inUse.map((location) => realPath(settingsFile(location)));
  return inUse.filter((_, index) => files.indexOf(files[index] ?? "") === index);
}

/**
 * Claude Code takes out of a settings file only what its own lists say is there. They miss a project that has moved,
 * and forget all the others when the marketplace leaves the user's settings. Adding the plugin again puts them right.
 */
export async function removePlugin(location: PluginLocation): Promise<void> {
  const { config, folder, scope } = location;
  stagePlugin(installApp());
  await addPlugin(location);
  await runClaude(["plugin", "uninstall", PLUGIN, "--scope", scope], folder, config);
  await runClaude(["plugin", "marketplace", "remove", MARKETPLACE, "--scope", scope], folder, config);
}

/** What is left on Claude Code's lists once no settings name us: the entries of projects that are gone. */
export async function forgetPlugin(config: string): Promise<void> {
  if (knownMarketplace(config) && !foreignMarketplace(config))
    await runClaude(["plugin", "marketplace", "remove", MARKETPLACE], config, config);
}

/**
 * A running session keeps its hooks, and one whose script is gone reports an error at every call. These empty ones
 * stand in for it in a copy of the plugin. Returns their paths.
 */
export function leaveEmptyGuards(copy: string): string[] {
  const paths = ["guard.sh", "guard.cjs"].map((name) => join(copy, "hooks", name));
  for (const path of paths) writeAtomically(path, "");
  return paths;
}
