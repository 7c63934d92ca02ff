// Writes the status page, and keeps its history. A page that git tracks is only ever changed along with its commit.

import { existsSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { readOurs } from "../../project/docs.ts";
import { readText, realPath, writeAtomically } from "../../project/files.ts";
import { hasFile, isInIndex, isStashed } from "../../project/git/commits.ts";
import { commitToOwnBranch } from "../../project/git/committing.ts";
import { type GitFile, gitFileAt, isSwitching, stampOf } from "../../project/git/layout.ts";
import { git } from "../../project/git/run.ts";
import { hideFromGit, inMainCheckout, teamBranch, writeAndCommit } from "../../project/our-files.ts";
import { refuse } from "../../team/core/refusal.ts";
import { HISTORY_BRANCH, pageCommitted, pageFoundTracked, rewritePage } from "../../team/owner/page.ts";
import { isOurStatusPage, statusFile } from "../../writing/owner/status-page.ts";
import type { Service } from "../runtime/service.ts";
import { noticeOwnersCommit } from "./charter.ts";
import { isCheckoutFree } from "./checkout.ts";

const MESSAGE = "Update the team's status page";
const SWITCH_POLL_MS = 20;

/** What git last said of the page, for as long as its index stays the same. */
const known = new WeakMap<Service, { stamp: string; isInIndex: boolean }>();

const indexStamp = ({ gitDir, path }: GitFile): string =>
  path + stampOf(...["index", "index.lock", "HEAD"].map((name) => join(gitDir, name)));

/** Whether the checkout tracks the page just now. The rules are told whether the team's branch does. */
async function isTrackedHere(service: Service, file: GitFile, stamp: string): Promise<boolean> {
  const last = known.get(service);
  if (last?.stamp === stamp) return last.isInIndex;
  const { project, engine } = service;
  const isHere = await isInIndex(file.folder, file.path);
  if (isHere || engine.team.values.page.isTracked) {
    const branch = file.folder === project.root ? await teamBranch(project, engine.team.charter.settings) : null;
    engine.run(pageFoundTracked, branch !== null && (await hasFile(file.folder, `refs/heads/${branch}`, file.path)));
  }
  if (isHere) await undoUncommittedWrite(file);
  known.set(service, { stamp, isInIndex: isHere });
  return isHere;
}

/** Version 0.1 left its latest page uncommitted, in a checkout or in a stash, where it stops a rebase or a switch. */
async function undoUncommittedWrite(file: GitFile): Promise<void> {
  const { folder, path } = file;
  const isChanged = (await git(folder, "status", "--porcelain", "--", path)).startsWith(" M");
  const isOurs = isChanged && isOurStatusPage(readText(join(folder, path)) ?? "");
  if (isOurs && !isSwitching(file)) await git(folder, "checkout-index", "--force", "--", path);
}

export async function writePage(service: Service): Promise<void> {
  const { project, engine, observer, leaving } = service;
  // Writing would make the old folder of a moved project again.
  if (!existsSync(project.root)) return;
  const { settings } = engine.team.charter;
  const path = realPath(join(project.root, settings.pageFile));
  const file = gitFileAt(path);
  const write = (isStillSafe?: () => boolean): boolean => {
    const text = statusFile(engine.team);
    const isWritten = text === readOurs(project.root, settings.pageFile) || writeAtomically(path, text, isStillSafe);
    if (isWritten) observer.docs.pageWritten();
    return isWritten;
  };
  if (!file) return void write();
  hideFromGit(project, settings);
  await noticeOwnersCommit(service);
  // A switch to a branch that tracks the page may begin at any moment, and the page must then be left alone.
  for (;;) {
    while (isSwitching(file)) await pause(SWITCH_POLL_MS, null, { signal: leaving });
    const stamp = indexStamp(file);
    const isUnchanged = () => indexStamp(file) === stamp && !isSwitching(file);
    if (await isTrackedHere(service, file, stamp)) return;
    if (!existsSync(path) && (await isStashed(file.folder, file.path))) refuse({ code: "page_stashed" });
    if (write(isUnchanged)) return;
  }
}

export async function commitPage(service: Service): Promise<void> {
  const { project, engine } = service;
  if (!project.gitDir) return engine.run(pageCommitted, engine.team.values.page.revision);
  const { settings } = engine.team.charter;
  const file = inMainCheckout(project, settings.pageFile);
  if (file) await isTrackedHere(service, file, indexStamp(file));
  const tracked = engine.team.values.page.isTracked ? file : null;
  if (tracked && !(await isCheckoutFree(service, tracked))) return;
  // It refuses someone else's file.
  if (tracked) readOurs(project.root, settings.pageFile);
  const [text, { revision }] = [statusFile(engine.team), engine.team.values.page];
  const isDone = tracked
    ? await writeAndCommit(tracked, text, MESSAGE)
    : await commitToOwnBranch(project.root, {
        branch: HISTORY_BRANCH,
        path: settings.pageFile,
        text,
        message: MESSAGE,
      });
  if (isDone) engine.run(pageCommitted, revision);
}

/** Takes a tracked page out of the team's branch. */
export async function movePage(service: Service): Promise<void> {
  const { project, engine } = service;
  const { pageFile } = engine.team.charter.settings;
  const file = inMainCheckout(project, pageFile);
  if (!file || !(await isCheckoutFree(service, file))) return;
  readOurs(project.root, pageFile);
  if (await writeAndCommit(file, null, "Stop tracking the team's status page")) engine.run(rewritePage, null);
}
