import { existsSync, readdirSync, rmdirSync, rmSync, writeFileSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { failurePath, socketPath, stopMarker, uninstalledMarker } from "../api/address.ts";
import { reachService } from "../api/client.ts";
import { NoClaude } from "../claude/command.ts";
import { isChildOfSession } from "../claude/environment.ts";
import { Listing, liveSessions } from "../claude/listing.ts";
import { configsInUse, ourFoldersIn, type PluginLocation, pluginCopies, skillsCopy } from "../claude/plugin/copies.ts";
import { forgetPlugin, leaveEmptyGuards, locationsInUse, removePlugin } from "../claude/plugin/removal.ts";
import { isMalformed, settingsFile } from "../claude/settings.ts";
import { isInside, messageOf } from "../project/files.ts";
import { allStatesFolders, appFolder, formerAppFolders, formerStatesFolders } from "../project/folders.ts";
import { removeOurExcludes } from "../project/git/exclude.ts";
import { knownProjects } from "../project/known-projects.ts";
import { findGated, type Project } from "../project/locate.ts";
import { ancestors } from "../project/processes.ts";
import { recordsOf } from "../project/records.ts";
import { system } from "../project/system/index.ts";
import { until } from "../stage/until.ts";
import { refuse } from "../team/core/refusal.ts";
import { uninstalling } from "../writing/cli/uninstall.ts";
import { type Block, bullets, paragraph } from "../writing/render/document.ts";
import { introduction } from "./client.ts";
import type { Common } from "./command.ts";
import { askLine } from "./prompt.ts";
import { show } from "./show.ts";
import { language, print } from "./terminal.ts";

export type UninstallOptions = { purge?: boolean; yes?: boolean; dryRun?: boolean };

const t = uninstalling[language];

const listed = (title: string, paths: readonly string[]): Block[] =>
  paths.length > 0 ? [paragraph(title), bullets(paths)] : [];

export async function uninstall({ folder, json }: Common, options: UninstallOptions): Promise<void> {
  const { purge = false, yes = false, dryRun = false } = options;
  const configs = configsInUse();
  const sessions = liveSessions(new Listing().read(configs));
  const above = ancestors();
  if (!dryRun && (isChildOfSession() || sessions.some((it) => above.includes(it.pid))))
    refuse({ code: "under_session" });

  const projects = knownProjects(findGated(folder));
  const places = locationsInUse(projects.map((it) => it.root));
  const records = projects.flatMap(recordsOf);
  const apps = [appFolder(), ...formerAppFolders()];
  const installed = () => [...apps.filter((app) => existsSync(app)), ...configs.flatMap(ourFoldersIn)];
  const copies = [...pluginCopies(configs), ...configs.map(skillsCopy)].filter((copy) => existsSync(copy));
  const result = {
    dryRun,
    settings: places.map(settingsFile),
    removed: [...installed(), ...(purge ? records : [])],
    kept: purge ? [] : records,
    left: sessions.length > 0 ? [...new Set(copies)] : [],
  };

  if (!dryRun) {
    if (purge && !yes && records.length > 0) await confirm(records, json);
    await leaveClaude(places, configs);
    await withServicesStopped(
      projects.filter(({ stateDir }) => existsSync(stateDir)),
      () => {
        removeAllBut(result.left.flatMap(leaveEmptyGuards), installed());
        if (!purge) return;
        for (const path of [...records, ...formerStatesFolders()])
          rmSync(path, { recursive: true, force: true, maxRetries: 5 });
        for (const { gitDir } of projects) if (gitDir) removeOurExcludes(gitDir);
      },
    );
    const states = allStatesFolders();
    for (const path of [...states, ...[...states, ...apps].map(dirname)]) removeIfEmpty(path);
  }

  const say = dryRun ? t.would : t.did;
  const blocks = [
    ...(result.settings.length + result.removed.length === 0 ? [paragraph(t.nothing)] : []),
    ...listed(say.settings, result.settings),
    ...listed(say.removed, result.removed),
    ...listed(say.kept, result.kept),
    ...listed(t.left(sessions.length), dryRun ? [] : result.left),
    paragraph(say.next),
  ];
  print({ json: result, text: show(blocks) }, json);
}

async function confirm(records: readonly string[], json: boolean): Promise<void> {
  if (!process.stdin.isTTY || json) throw new Error(t.needsYes);
  print({ json: null, text: show(listed(t.toDelete, records)) }, false);
  if (!/^(y|yes|是)$/i.test((await askLine(t.sure))?.trim() ?? "")) throw new Error(t.cancelled);
}

/** This comes first, and a failure ends it all: without its files, a plugin that is still on would break every session. */
async function leaveClaude(places: readonly PluginLocation[], configs: readonly string[]): Promise<void> {
  const malformed = places.map(settingsFile).find(isMalformed);
  if (malformed) throw new Error(t.malformed(malformed));
  try {
    for (const place of places) await removePlugin(place);
    for (const config of configs) await forgetPlugin(config);
  } catch (error) {
    throw new Error(error instanceof NoClaude ? t.noClaude : t.failed(messageOf(error)));
  }
}

/** A link starts its service again at once, so each is held stopped until there is nothing left to start. */
async function withServicesStopped(projects: readonly Project[], work: () => void): Promise<void> {
  const held = projects.filter((project) => !existsSync(stopMarker(project)));
  try {
    for (const project of held) writeFileSync(stopMarker(project), "");
    await Promise.all(projects.map(serviceLeft));
    // A link that finds no service to start passes this on to its session. A full disk must not keep us installed for it.
    for (const project of projects) await writeFile(failurePath(project), t.forSessions).catch(() => {});
    for (const project of projects) writeFileSync(uninstalledMarker(project), "");
    work();
  } finally {
    for (const project of held) rmSync(stopMarker(project), { force: true });
  }
}

async function serviceLeft(project: Project): Promise<void> {
  const isGone = async () => {
    const connection = await reachService(project, introduction());
    connection?.peer.close();
    return connection === null;
  };
  await until("the service has left", isGone).catch(() => {
    throw new Error(t.stillRunning(project.root));
  });
  if (system.isPosix) rmSync(socketPath(project), { force: true });
}

function removeAllBut(kept: readonly string[], folders: readonly string[]): void {
  const clear = (path: string) => {
    if (!kept.some((file) => isInside(path, file))) rmSync(path, { recursive: true, force: true, maxRetries: 5 });
    else if (!kept.includes(path)) for (const name of readdirSync(path)) clear(join(path, name));
  };
  folders.forEach(clear);
}

function removeIfEmpty(folder: string): void {
  if (existsSync(folder) && readdirSync(folder).length === 0) rmdirSync(folder);
}
