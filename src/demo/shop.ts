import { join } from "node:path";
import { openRepository, remoteIn } from "../stage/repository.ts";
import type { Stage } from "../stage/stage.ts";
import type { Language } from "../team/core/records/charter.ts";
import { demoLines } from "../writing/cli/demo.ts";

export const shipping = (rule: string): string => `export const shipping = (total) => ${rule};\n`;

/** What the shop's test prints when it fails. */
export const TEST_FAILED = "Wrong shipping for an order of";

const files = {
  "README.md": "# Shop\n\nA throwaway project, made by `chief demo`. A script plays the model.\n",
  "shipping.mjs": shipping("5"),
  "test.mjs": `import { shipping } from "./shipping.mjs";

for (const [total, cost] of [[49, 5], [50, 0], [80, 0]]) {
  if (shipping(total) === cost) continue;
  console.error(\`${TEST_FAILED} \${total}: \${shipping(total)}, expected \${cost}\`);
  process.exitCode = 1;
}
`,
};

/** The waits are a few seconds here, and the user is watching, so nothing notifies them. */
const settings = {
  resume: "yes",
  resumeGrace: "1 s",
  commitPage: "no",
  notifyFinished: "no",
  notifyBlocked: "no",
  notifyRestart: "no",
  notifyRisk: "no",
};

/** `remote` is the bare repository that a push goes to, and `studio` is the designer's worktree. */
export type Shop = { project: string; remote: string; studio: string };

export const shopOn = ({ root, project }: Pick<Stage, "root" | "project">): Shop => ({
  project,
  remote: remoteIn(root),
  studio: join(root, "designer"),
});

/** A small project with a team, set up by the commands that an owner would use. */
export async function openShop(stage: Stage, language: Language): Promise<void> {
  await openRepository(stage, files, "Open the shop");
  await stage.run(["git", "worktree", "add", "-q", "-b", "button", shopOn(stage).studio]);

  const members = Object.entries(demoLines[language].jobs).flatMap(([name, job]) => ["--member", `${name}:${job}`]);
  // For all projects, because on Windows a worktree does not get its project's own plugins.
  await stage.chief("install");
  await stage.chief("init", "--yes", "--lang", language, ...members);
  await Promise.all([
    ...Object.entries(settings).map(([name, value]) => stage.chief("charter", "set", name, value)),
    stage.chief("charter", "check", "test", "node test.mjs"),
  ]);
}
