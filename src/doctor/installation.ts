import { spawnSync } from "node:child_process";
import { join, relative } from "node:path";
import { marketplaceFolder, PLUGIN, pluginFiles, pluginFolder, pluginStamp } from "../claude/plugin/files.ts";
import { knownMarketplace, serverBan } from "../claude/plugin/records.ts";
import { isMalformed, settingOf, settingsFile, settingsFiles, settingsIn } from "../claude/settings.ts";
import { damagedFiles, installedBuild, isNewer, ownBuild } from "../project/app.ts";
import { readText } from "../project/files.ts";
import { appFolder } from "../project/folders.ts";
import { isOrdinaryClone } from "../project/locate.ts";
import { MINUTE } from "../team/core/time.ts";
import { clockTime } from "../writing/render/catalogue.ts";
import { broken, compareVersions, LEAST_NODE, ok, type Patient, skipped, type Verdict, warning } from "./finding.ts";

/** Either command repairs the installation, and `init` leaves a team as it is. */
const repair = ({ project }: Patient): string => (project ? "chief init" : "chief install");

/** With no team, that only means that setup is still to come. */
const notInstalled = ({ project, t }: Patient): Verdict => (project ? broken : warning)(t.notInstalled("chief init"));

export function checkInstallation(patient: Patient): Verdict {
  const { t } = patient;
  const [own, installed, stamp] = [ownBuild(), installedBuild(), pluginStamp()];
  if (!installed) return notInstalled(patient);
  const changedInPlugin = () =>
    installed.id === own.id && stamp
      ? [...pluginFiles(installed, stamp.node)].find(([path, text]) => readText(join(pluginFolder(), path)) !== text)
      : undefined;
  const [damaged] = damagedFiles(installed);
  const [changed] = damaged ? [] : (changedInPlugin() ?? []);
  const path = damaged ?? (changed && join(pluginFolder(), changed));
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

export function checkPlugin(patient: Patient): Verdict {
  const { config, root, project, t } = patient;
  const setting = settingOf(settingsFiles(config, root), (it) => it.enabledPlugins[PLUGIN]);
  if (!setting) return notInstalled(patient);
  if (!setting.value) return broken(t.pluginOff(setting.file, PLUGIN));
  const isForUser = settingsIn(settingsFile({ config, folder: root, scope: "user" })).enabledPlugins[PLUGIN];
  if (project?.gitDir && !isOrdinaryClone(project) && !isForUser) return broken(t.notInWorktrees);
  const known = knownMarketplace(config);
  const isKnown = known !== undefined && relative(known, marketplaceFolder()) === "";
  return isKnown ? ok(t.pluginOn(setting.file)) : broken(t.marketplaceElsewhere(repair(patient)));
}

export function checkHooks({ config, root, t }: Patient): Verdict {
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
