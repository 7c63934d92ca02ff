import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { type Build, copyOf, formerLinksFolders, installApp, launcher, linksFolder } from "../../project/app.ts";
import { readJson, readText, writeAtomically } from "../../project/files.ts";
import { dataHome, stateHome } from "../../project/folders.ts";
import { lastingNode } from "../../project/programs.ts";
import { system } from "../../project/system/index.ts";
import { marketplaceFolder, pluginCopies } from "./copies.ts";
import { MARKETPLACE } from "./marketplace.ts";
import { withReadRule } from "./read-hooks.ts";

/** What the plugin's files were last made from, and the Node that they start. It is written last. */
type Stamp = { build: string; node: string };

const stampPath = (): string => join(marketplaceFolder(), "stamp.json");
export const pluginStamp = () => readJson(stampPath()) as Stamp | undefined;

const asJson = (value: unknown): string => `${JSON.stringify(value, null, 2)}\n`;

/** The hooks, with the guard started by Node in place of a shell. */
export const withoutShell = (hooks: string, node: string, folder: string): string =>
  asJson(
    JSON.parse(hooks, (_key, value) =>
      value?.type === "command" ? { ...value, command: node, args: [join(folder, "hooks", "guard.cjs")] } : value,
    ),
  );

/** The text of each file of the plugin, by its path there: the build's own, and those that say where things are on this computer. */
export function pluginFiles(build: Build, node: string): Map<string, string> {
  const source = join(copyOf(build), "plugin");
  const files = new Map(
    readdirSync(source, { recursive: true, encoding: "utf8" })
      .filter((path) => statSync(join(source, path)).isFile())
      .map((path) => [path.replaceAll("\\", "/"), readFileSync(join(source, path), "utf8")]),
  );
  // The desktop app has neither the shell's PATH nor its XDG variables.
  const env = { XDG_STATE_HOME: stateHome(), XDG_DATA_HOME: dataHome() };
  const paths = { node, guard: launcher("guard"), links: linksFolder() };
  const lines = Object.entries({ ...paths, ...env }).map(
    ([name, path]) => `${name in env ? "export " : ""}${name}='${path.replaceAll("'", "'\\''")}'\n`,
  );
  const hooks = withReadRule(files.get("hooks/hooks.json") ?? "{}");
  files.set(
    "hooks/hooks.json",
    system.isPosix ? hooks : withoutShell(hooks, node, join(marketplaceFolder(), "plugin")),
  );
  return new Map([
    ["hooks/paths.sh", lines.join("")],
    ["hooks/paths.json", asJson({ ...paths, formerLinks: formerLinksFolders(), env })],
    ...files,
    [".mcp.json", asJson({ mcpServers: { team: { command: node, args: [launcher("link")], env, alwaysLoad: true } } })],
  ]);
}

/** Each file is replaced in one step, because running sessions read the guard for every call. */
function writeCopy(folder: string, files: ReadonlyMap<string, string>): void {
  for (const [path, text] of files)
    if (readText(join(folder, path)) !== text) writeAtomically(join(folder, path), text);
}

/** Brings every copy of the plugin up to this build, and makes the `added` ones. */
export function stagePlugin(build: Build, added: readonly string[] = []): void {
  const node = lastingNode();
  const files = pluginFiles(build, node);
  for (const folder of [...pluginCopies(), ...added]) writeCopy(folder, files);
  writeAtomically(
    join(marketplaceFolder(), ".claude-plugin", "marketplace.json"),
    asJson({
      name: MARKETPLACE,
      description: `chief-of-staff ${build.version}, as installed on this computer`,
      owner: { name: MARKETPLACE },
      plugins: [{ name: "chief", source: "./plugin" }],
    }),
  );
  writeAtomically(stampPath(), asJson({ build: build.id, node } satisfies Stamp));
}

/** Makes new sessions hook the reads that the teams' policies now call for. */
export function renewHooks(): void {
  for (const path of pluginCopies().map((folder) => join(folder, "hooks", "hooks.json"))) {
    const hooks = readText(path);
    const fitted = hooks && withReadRule(hooks);
    if (fitted && fitted !== hooks) writeAtomically(path, fitted);
  }
}

/** As `upgradeInstallation`, and it also compares and replaces every installed file. */
export const repairInstallation = (): void => stagePlugin(installApp(true));

/** Makes this build the installed one, unless that is newer, and points the plugin at this Node if its own is gone. */
export function upgradeInstallation(): void {
  const [build, stamp] = [installApp(), pluginStamp()];
  if (stamp?.build !== build.id || !existsSync(stamp.node)) stagePlugin(build);
}
