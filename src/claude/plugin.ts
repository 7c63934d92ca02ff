import { cpSync } from "node:fs";
import { join } from "node:path";
import { bundleFolder, installApp, launcher, linksFolder, ownBuild } from "../project/app.ts";
import { messageOf, writeAtomically } from "../project/files.ts";
import { appFolder, dataHome, stateHome } from "../project/folders.ts";
import { NoClaude, runClaude } from "./command.ts";

const MARKETPLACE = "chief-of-staff";

const marketplaceFolder = (): string => join(appFolder(), "marketplace");

/** Claude Code loads a plugin in place from a marketplace on disk, so this is also how it is upgraded. */
function stagePlugin(): void {
  const write = (path: string, value: unknown) =>
    writeAtomically(join(marketplaceFolder(), path), `${JSON.stringify(value, null, 2)}\n`);
  cpSync(join(bundleFolder, "plugin"), join(marketplaceFolder(), "plugin"), { recursive: true });
  write(".claude-plugin/marketplace.json", {
    name: MARKETPLACE,
    description: `chief-of-staff ${ownBuild().version}, as installed on this computer`,
    owner: { name: MARKETPLACE },
    plugins: [{ name: "chief", source: "./plugin" }],
  });
  // The desktop app has neither the shell's PATH nor its XDG variables.
  const env = { XDG_STATE_HOME: stateHome(), XDG_DATA_HOME: dataHome() };
  const paths = { node: process.execPath, guard: launcher("guard"), links: linksFolder(), ...env };
  const lines = Object.entries(paths).map(
    ([name, path]) => `${name in env ? "export " : ""}${name}='${path.replaceAll("'", "'\\''")}'\n`,
  );
  writeAtomically(join(marketplaceFolder(), "plugin/hooks/paths.sh"), lines.join(""));
  write("plugin/.mcp.json", {
    mcpServers: { team: { command: process.execPath, args: [launcher("link")], env, alwaysLoad: true } },
  });
}

/** Makes this build the installed one, unless that is newer. */
export function upgradeInstallation(): void {
  if (installApp()) stagePlugin();
}

/** `why` is null if there is no `claude` command. */
export type Installation = { ok: true } | { ok: false; why: string | null };

/** For one project's folder, or for all projects. Claude Code's own commands edit its settings: we never do. */
export async function installPlugin(folder: string, scope: "local" | "user"): Promise<Installation> {
  installApp();
  stagePlugin();
  try {
    await runClaude(["plugin", "marketplace", "add", marketplaceFolder(), "--scope", scope], folder);
    await runClaude(["plugin", "install", `chief@${MARKETPLACE}`, "--scope", scope], folder);
    return { ok: true };
  } catch (error) {
    return { ok: false, why: error instanceof NoClaude ? null : messageOf(error) };
  }
}
