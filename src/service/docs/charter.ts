// Brings the charter's file up to date with the confirmed charter.

import { existsSync } from "node:fs";
import { join } from "node:path";
import { readOurs } from "../../project/docs.ts";
import { readText, realPath, writeAtomically } from "../../project/files.ts";
import { hasFile, isInIndex, isStashed } from "../../project/git/commits.ts";
import type { GitFile } from "../../project/git/layout.ts";
import { markTeam } from "../../project/locate.ts";
import { hideFromGit, inMainCheckout, writeAndCommit } from "../../project/our-files.ts";
import { charterFileWritten, hasPendingEdits } from "../../team/authority/amendments.ts";
import { CHARTER_FILE } from "../../team/charter/charter.ts";
import { effectSucceeded } from "../../team/core/failed-effects.ts";
import { isFailing } from "../../team/owner/checkout.ts";
import { readCharter } from "../../writing/charter/read.ts";
import { writeCharter } from "../../writing/charter/write.ts";
import type { Service } from "../runtime/service.ts";
import { isCheckoutFree } from "./checkout.ts";

/** The text for the file, with the owner's prose kept. The text that it replaces is saved first. */
function freshText({ project, engine }: Service): { text: string; isChanged: boolean } {
  const existing = readText(join(project.root, CHARTER_FILE))?.trim() ? readOurs(project.root, CHARTER_FILE) : null;
  const { charter } = engine.team;
  const mended = writeCharter(charter, existing);
  const text = readCharter(mended, charter).ok ? mended : writeCharter(charter, null);
  const isChanged = text !== existing;
  if (isChanged && existing !== null) writeAtomically(join(project.stateDir, "charter-before-last-write.md"), existing);
  return { text, isChanged };
}

/** A missing file may be in a stash or on another branch, and a new copy would stop git from bringing it back. */
async function mayWrite(service: Service, file: GitFile, isTracked: boolean): Promise<boolean> {
  if (isTracked) return isCheckoutFree(service, file);
  if (existsSync(join(file.folder, file.path))) return true;
  return !(await isStashed(file.folder, file.path)) && isCheckoutFree(service, file);
}

/** A tracked file is written and committed in one step, once the checkout is free. */
export async function writeCharterFile(service: Service): Promise<void> {
  const { project, engine, observer } = service;
  markTeam(project, true);
  if (!engine.team.values.charterDue || !existsSync(project.root)) return;
  hideFromGit(project, engine.team.charter.settings);
  const path = realPath(join(project.root, CHARTER_FILE));
  const file = inMainCheckout(project, CHARTER_FILE);
  const wasForced = engine.team.values.charterDue.inFile === null;
  const isTracked = file !== null && (await isInIndex(file.folder, file.path));
  const isFree = file === null || (!wasForced && (await mayWrite(service, file, isTracked)));

  observer.look();
  const { charter, values } = engine.team;
  const isForced = values.charterDue?.inFile === null;
  if (!isForced && (!isFree || hasPendingEdits(engine.team))) return;
  const { text, isChanged } = freshText(service);
  if (isTracked && isFree && !isForced) {
    const isDone = await writeAndCommit(file, text, "Update the team's charter");
    if (isDone) engine.run(charterFileWritten, { charter, needsCommit: false });
    return;
  }
  if (isChanged) writeAtomically(path, text);
  engine.run(charterFileWritten, { charter, needsCommit: isTracked && !values.charterDue?.isSetup });
}

/** After setup's commit has failed, the owner is asked to make it. The status stops asking once they have. */
export async function noticeOwnersCommit({ project, engine }: Service): Promise<void> {
  const file = isFailing(engine.team, "commit_docs") ? inMainCheckout(project, CHARTER_FILE) : null;
  if (file && (await hasFile(file.folder, "HEAD", file.path))) engine.run(effectSucceeded, { kind: "commit_docs" });
}
