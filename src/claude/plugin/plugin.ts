// Installs the plugin: for one project through a marketplace, or for all of them in the skills folder.

import { installApp } from "../../project/app.ts";
import { type Home, isOrdinaryClone } from "../../project/locate.ts";
import { findProgram } from "../../project/programs.ts";
import { system } from "../../project/system/index.ts";
import { runClaude } from "../command.ts";
import { configFolder } from "../environment.ts";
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

/** Null where the skills folder is to have it. One that a marketplace has already stays there, since that one wins. */
function marketplaceScope(config: string, folder: string, project: Home | null): PluginLocation["scope"] | null {
  if (!findProgram("claude")) return null;
  const isLocal = project !== null && settingsReachWorktrees(project);
  if (isLocal && (!hasSkillsCopy(config) || isNamedIn({ config, folder, scope: "local" }))) return "local";
  return isNamedIn({ config, folder, scope: "user" }) ? "user" : null;
}

/** For `project` alone where that can be done, and otherwise for all projects. It also repairs the installed copy. */
export async function installPlugin(folder: string, project: Home | null): Promise<void> {
  const [build, config] = [installApp(true), configFolder()];
  const scope = marketplaceScope(config, folder, project);
  recordLocation({ config, folder, scope: scope ?? "user" });
  stagePlugin(build, scope ? [] : [skillsCopy(config)]);
  if (scope) await addPlugin({ config, folder, scope });
}
