// Installs the plugin: through a marketplace, or in the skills folder, which needs no `claude` command.

import { installApp } from "../../project/app.ts";
import { type Home, isOrdinaryClone } from "../../project/locate.ts";
import { findProgram } from "../../project/programs.ts";
import { system } from "../../project/system/index.ts";
import { runClaude } from "../command.ts";
import { configFolder } from "../environment.ts";
import { findClaude } from "../places.ts";
import { settingsFile, settingsIn } from "../settings.ts";
import { hasSkillsCopy, marketplaceFolder, type PluginLocation, recordLocation, skillsCopy } from "./copies.ts";
import { stagePlugin } from "./files.ts";
import { foreignMarketplace, MARKETPLACE, PLUGIN } from "./marketplace.ts";

/** Claude Code's own commands edit its settings: we never do. */
export async function addPlugin({ config, folder, scope }: PluginLocation): Promise<void> {
  const foreign = foreignMarketplace(config);
  if (foreign) throw new Error(`A marketplace named ${MARKETPLACE} is there already, from ${foreign}.`);
  await runClaude(["plugin", "marketplace", "add", marketplaceFolder(), "--scope", scope], folder, config);
  await runClaude(["plugin", "install", PLUGIN, "--scope", scope], folder, config);
}

/** Whether a project's own settings apply in its subfolders and worktrees. On Windows they never do. */
export const settingsReachWorktrees = (home: Home): boolean => system.isPosix && isOrdinaryClone(home);

const isNamedIn = (location: PluginLocation): boolean => PLUGIN in settingsIn(settingsFile(location)).enabledPlugins;

/**
 * Null where the skills folder is to have it. Setup prefers a marketplace, which can be for one project and which
 * running terminal sessions load by themselves. A plugin that is in a marketplace already stays there, since that one
 * would win.
 */
function marketplaceScope(config: string, folder: string, project: Home | null): PluginLocation["scope"] | null {
  const scope = project && settingsReachWorktrees(project) ? "local" : "user";
  if (isNamedIn({ config, folder, scope })) return findClaude() ? scope : null;
  return project && !hasSkillsCopy(config) && findProgram("claude") ? scope : null;
}

/** For `project` alone where that can be done, and otherwise for all projects. It also repairs the installed copy. */
export async function installPlugin(folder: string, project: Home | null): Promise<void> {
  const [build, config] = [installApp(true), configFolder()];
  const scope = marketplaceScope(config, folder, project);
  recordLocation({ config, folder, scope: scope ?? "user" });
  stagePlugin(build, scope ? [] : [skillsCopy(config)]);
  if (scope) await addPlugin({ config, folder, scope });
}
