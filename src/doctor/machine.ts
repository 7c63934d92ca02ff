import { accessSync, constants, existsSync, statfsSync, statSync } from "node:fs";
import { dirname } from "node:path";
import { NoClaude, runClaude } from "../claude/command.ts";
import { hasSkillsCopy } from "../claude/plugin/copies.ts";
import { messageOf } from "../project/files.ts";
import { statesFolder } from "../project/folders.ts";
import { unmovedTeamOf } from "../project/former-states.ts";
import { checkoutOf } from "../project/git/layout.ts";
import { tryGit } from "../project/git/run.ts";
import { system } from "../project/system/index.ts";
import {
  broken,
  compareVersions,
  LEAST_NODE,
  ok,
  type Patient,
  TESTED_CLAUDE,
  type Verdict,
  warning,
} from "./finding.ts";

export function checkNode({ t }: Patient): Verdict {
  const { node } = process.versions;
  return compareVersions(node, LEAST_NODE) < 0 ? broken(t.oldNode(node, LEAST_NODE)) : ok(node);
}

export async function checkClaude({ config, root, t }: Patient): Promise<Verdict> {
  try {
    const said = await runClaude(["--version"], root);
    const version = /\d+\.\d+\.\d+/.exec(said)?.[0];
    if (!version) return broken(t.claudeFails(said.trim()));
    const order = compareVersions(version, TESTED_CLAUDE);
    if (order === 0) return ok(t.claudeTested(version));
    return warning((order > 0 ? t.claudeNewer : t.claudeOlder)(version, TESTED_CLAUDE));
  } catch (error) {
    if (!(error instanceof NoClaude)) return broken(t.claudeFails(messageOf(error)));
    // The app's chats load the plugin from the skills folder without it.
    return (hasSkillsCopy(config) ? warning : broken)(t.noClaude);
  }
}

function isWritableFolder(path: string): boolean {
  try {
    accessSync(path, constants.W_OK);
    return statSync(path).isDirectory();
  } catch {
    return false;
  }
}

const nearestThatExists = (path: string): string =>
  existsSync(path) || dirname(path) === path ? path : nearestThatExists(dirname(path));

/** Check output alone may take a hundred megabytes. */
const [TOO_LITTLE_MB, LITTLE_MB] = [10, 200];

export function checkState({ project, t }: Patient): Verdict {
  const folder = project?.stateDir ?? statesFolder();
  const existing = nearestThatExists(folder);
  if (!isWritableFolder(existing)) return broken(t.unwritable(existing));
  const { bavail, bsize } = statfsSync(existing);
  const megabytes = Math.floor((bavail * bsize) / 2 ** 20);
  if (megabytes < LITTLE_MB) return (megabytes < TOO_LITTLE_MB ? broken : warning)(t.full(folder, megabytes));
  const unmoved = project && unmovedTeamOf(folder);
  if (unmoved) return warning(dirname(folder) === statesFolder() ? t.secondTeam(unmoved) : t.notMoved(folder));
  const isExposed = project && system.isPosix && statSync(folder).mode & 0o077;
  return isExposed ? warning(t.exposed(folder)) : ok(t.free(folder, megabytes));
}

export async function checkGit({ root, t }: Patient): Promise<Verdict> {
  const isRepository = checkoutOf(root) !== null;
  const version = await tryGit(root, "--version");
  if (!version.ok) return (isRepository ? broken : warning)(t.noGit);
  if (!isRepository) return ok(version.out);
  const status = await tryGit(root, "status", "--porcelain", "--untracked-files=no");
  if (!status.ok) return broken(t.gitRefuses(status.error));
  return (await tryGit(root, "var", "GIT_COMMITTER_IDENT")).ok ? ok(version.out) : warning(t.noAuthor);
}
