import { spawnSync } from "node:child_process";
import { join, relative } from "node:path";
import { managedSettingsFile } from "../claude/places.ts";
import {
  hasSkillsCopy,
  marketplaceFolder,
  marketplaceFolders,
  pluginCopies,
  skillsCopy,
} from "../claude/plugin/copies.ts";
import { pluginFiles, pluginStamp } from "../claude/plugin/files.ts";
import { knownMarketplace, PLUGIN, SKILLS_PLUGIN } from "../claude/plugin/marketplace.ts";
import { settingsReachWorktrees } from "../claude/plugin/plugin.ts";
import { serverBan } from "../claude/plugin/records.ts";
import {
  blocksOurHooks,
  blocksSkillsPlugins,
  isMalformed,
  settingOf,
  settingsFile,
  settingsFiles,
  settingsIn,
} from "../claude/settings.ts";
import { damagedFiles, installedBuild, isNewer, ownBuild } from "../project/app.ts";
import { readText } from "../project/files.ts";
import { appFolder } from "../project/folders.ts";
import { MINUTE } from "../team/core/time.ts";
import { clockTime } from "../writing/render/catalogue.ts";
import { broken, compareVersions, LEAST_NODE, ok, type Patient, skipped, type Verdict, warning } from "./finding.ts";

/** Either command repairs the installation, and `init` leaves a team as it is. */
const repair = ({ project }: Patient): string => (project ? "chief init" : "chief install");

/** With no team, that only means that setup is still to come. */
const notInstalled = ({ project, t }: Patient): Verdict => (project ? broken : warning)(t.notInstalled("chief init"));

/** The first file that is not as `files` has it, in any copy of the plugin that a session may load. */
function changedInPlugin(config: string, files: ReadonlyMap<string, string>): string | undefined {
  const wanted = pluginCopies([config]).flatMap((copy) =>
    [...files].map(([path, text]) => ({ path: join(copy, path), text })),
  );
  return wanted.find(({ path, text }) => readText(path) !== text)?.path;
}

export function checkInstallation(patient: Patient): Verdict {
  const { config, t } = patient;
  const [own, installed, stamp] = [ownBuild(), installedBuild(), pluginStamp()];
  if (!installed) return notInstalled(patient);
  const isComparable = installed.id === own.id && stamp !== undefined;
  const path =
    damagedFiles(installed)[0] ?? (isComparable && changedInPlugin(config, pluginFiles(installed, stamp.node)));
  if (path) return broken(t.damaged(path, repair(patient)));
  if (installed.id !== own.id && !isNewer(installed, own))
    return warning(t.outdated(installed.version, repair(patient)));
  return stamp ? ok(`${installed.version}, ${appFolder()}`) : broken(t.damaged(marketplaceFolder(), repair(patient)));
}

export function checkPluginNode(patient: Patient): Verdict {
  const { t } = patient;
  const node = pluginStamp()?.node;
  if (!node) return skipped(t.needs(t.checks.installation));
  const { stdout } = spawnSync(node, ["--version"], { encoding: "utf8", timeout: 10_000, windowsHide: true });
  const version = /^v([\d.]+)/.exec(stdout ?? "")?.[1];
  const works = version && compareVersions(version, LEAST_NODE) >= 0;
  return works ? ok(`${version}, ${node}`) : broken(t.nodeGone(node, repair(patient)));
}

export function checkSettings({ config, root, t }: Patient): Verdict {
  const file = settingsFiles(config, root).find(isMalformed);
  return file ? broken(t.malformed(file)) : ok(t.settingsFine);
}

function checkSkillsPlugin({ config, root, t }: Patient): Verdict {
  if (blocksSkillsPlugins(settingsIn(managedSettingsFile()))) return broken(t.skillsBlocked(managedSettingsFile()));
  const setting = settingOf(settingsFiles(config, root), (it) => it.enabledPlugins[SKILLS_PLUGIN]);
  return setting && !setting.value
    ? broken(t.pluginOff(setting.file, SKILLS_PLUGIN))
    : ok(t.pluginInSkills(skillsCopy(config)));
}

/** Where settings name the marketplace's plugin, on or off, the one in the skills folder is not loaded. */
export function checkPlugin(patient: Patient): Verdict {
  const { config, root, project, t } = patient;
  const setting = settingOf(settingsFiles(config, root), (it) => it.enabledPlugins[PLUGIN]);
  if (!setting) return hasSkillsCopy(config) ? checkSkillsPlugin(patient) : notInstalled(patient);
  if (!setting.value) return broken(t.pluginOff(setting.file, PLUGIN));
  const forUser = settingsIn(settingsFile({ config, folder: root, scope: "user" }));
  const isEverywhere = forUser.enabledPlugins[PLUGIN] || hasSkillsCopy(config);
  if (project?.gitDir && !settingsReachWorktrees(project) && !isEverywhere) return broken(t.notInWorktrees);
  const known = knownMarketplace(config);
  const isKnown = known !== undefined && marketplaceFolders().some((folder) => relative(known, folder) === "");
  return isKnown ? ok(t.pluginOn(setting.file)) : broken(t.marketplaceElsewhere(repair(patient)));
}

export function checkHooks({ config, root, t }: Patient): Verdict {
  const managed = managedSettingsFile();
  if (blocksOurHooks(settingsIn(managed))) return broken(t.managedHooksOnly(managed, PLUGIN));
  const setting = settingOf(settingsFiles(config, root), (it) => it.disableAllHooks);
  return setting?.value ? broken(t.hooksOff(setting.file)) : ok(t.hooksOn);
}

/** The strictest file counts, wherever it is. */
export function checkInbox({ config, root, t }: Patient): Verdict {
  for (const value of ["refuse", "hold"]) {
    const file = settingsFiles(config, root).find((it) => settingsIn(it).crossSessionInbound === value);
    if (file) return broken(t.inboxShut(file, value));
  }
  return ok(t.inboxOpen);
}

export function checkServerCache({ config, t }: Patient): Verdict {
  const ban = serverBan(config);
  return ban ? broken(t.banned(clockTime(ban.until + MINUTE), ban.file)) : ok(t.notBanned);
}
