// A worktree for each worker, inside the members' folder, which git ignores. We never remove one.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { MEMBERS_FOLDER } from "../../team/charter/charter.ts";
import { commitId } from "./commits.ts";
import { exclude } from "./exclude.ts";
import { git, tryGit } from "./run.ts";

/** Git does not allow a dot everywhere in a branch's name. */
const branchOf = (member: string): string => `chief-${member.replaceAll(".", "-")}`;

/** Returns its folder. The branch begins at the main checkout's commit, and one that exists is taken as it is. */
export async function worktreeFor(root: string, gitDir: string, member: string): Promise<string> {
  const folder = join(root, MEMBERS_FOLDER, "worktrees", member);
  exclude(gitDir, [`${MEMBERS_FOLDER}/`]);
  if (existsSync(join(folder, ".git"))) {
    // The project may have been moved.
    await tryGit(root, "worktree", "repair", folder);
    return folder;
  }
  // Git remembers a worktree whose folder was deleted, and would refuse both its place and its branch.
  if (!existsSync(folder)) await tryGit(root, "worktree", "remove", folder);
  const branch = branchOf(member);
  const target = (await commitId(root, `refs/heads/${branch}`)) ? [folder, branch] : ["-b", branch, folder, "HEAD"];
  await git(root, "worktree", "add", "--quiet", ...target);
  return folder;
}
