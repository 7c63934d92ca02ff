// Writes and commits the charter and the status page.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { readOurs } from "../../project/docs.ts";
import { readText, writeAtomically } from "../../project/files.ts";
import { commitOnly, currentBranch } from "../../project/git.ts";
import { markTeam } from "../../project/locate.ts";
import { charterFileWritten } from "../../team/authority/amendments.ts";
import { CHARTER_FILE } from "../../team/charter/charter.ts";
import { pageCommitted } from "../../team/owner/page.ts";
import { readCharter } from "../../writing/charter/read.ts";
import { writeCharter } from "../../writing/charter/write.ts";
import { statusFile } from "../../writing/owner/status-page.ts";
import type { Service } from "../runtime/service.ts";

/** Work on our two files in the project. */
type Chore = "write_charter" | "write_page" | "commit_docs" | "commit_page";

/** Each can be run again without harm, and writes what is true when it runs. */
export const chores: Record<Chore, (service: Service) => Promise<void>> = {
  async write_charter({ project, engine }) {
    markTeam(project, true);
    const path = join(project.root, CHARTER_FILE);
    const existing = readText(path)?.trim() ? readOurs(project.root, CHARTER_FILE) : null;
    const { charter } = engine.team;
    const mended = writeCharter(charter, existing);
    const text = readCharter(mended).ok ? mended : writeCharter(charter, null);
    if (text !== existing) {
      if (existing !== null) writeAtomically(join(project.stateDir, "charter-before-last-write.md"), existing);
      writeAtomically(path, text);
    }
    engine.run(charterFileWritten, null);
  },

  async write_page({ project: { root, gitDir }, engine }) {
    // Writing would make the old folder of a moved project again.
    if (!existsSync(root)) return;
    const { pageFile, branch } = engine.team.charter.settings;
    // On a branch from before the page, an untracked copy would stop git from switching back.
    const isElsewhere = async () =>
      gitDir && branch && !existsSync(join(root, CHARTER_FILE)) && (await currentBranch(root)) !== branch;
    if (!existsSync(join(root, pageFile)) && (await isElsewhere())) return;
    const text = statusFile(engine.team);
    if (text !== readOurs(root, pageFile)) writeAtomically(join(root, pageFile), text);
  },

  async commit_docs(service) {
    const isDone = await commit(service, [CHARTER_FILE], "Set up the team's charter and status page");
    if (!isDone)
      throw new Error("git is in the middle of something, or on another branch. Commit the two files yourself.");
  },

  async commit_page(service) {
    await commit(service, [], "Update the team's status page");
  },
};

async function commit({ project: { root }, engine }: Service, alongside: string[], message: string): Promise<boolean> {
  const { charter, values } = engine.team;
  const { branch, pageFile } = charter.settings;
  if (branch === null || readOurs(root, pageFile) === null) return false;
  const isDone = await commitOnly(root, branch, [...alongside, pageFile], message);
  if (isDone) engine.run(pageCommitted, values.page.revision);
  return isDone;
}
