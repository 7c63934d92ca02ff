import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Stage } from "./stage.ts";

/** The bare repository that a push goes to. */
export const remoteIn = (root: string): string => join(root, "remote.git");

/** Makes the stage's project a repository of one commit, which `origin` has too. */
export async function openRepository(stage: Stage, files: Record<string, string>, subject: string): Promise<void> {
  const git = (...args: string[]) => stage.run(["git", ...args]);
  for (const [name, text] of Object.entries(files)) {
    const path = join(stage.project, name);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text);
  }
  await git("init", "-q");
  await git("add", ".");
  await git("commit", "-qm", subject);
  await git("clone", "-q", "--bare", ".", remoteIn(stage.root));
  await git("remote", "add", "origin", remoteIn(stage.root));
}
