// The project that the team works on. Its bug: the shares are rounded one by one, so they need not add up to the total.
import { openRepository } from "../stage/repository.ts";
import type { Stage } from "../stage/stage.ts";

const manifest = {
  name: "tip",
  version: "1.0.0",
  private: true,
  type: "module",
  bin: { tip: "tip.js" },
  scripts: { test: "node --test" },
};

const files = {
  "package.json": `${JSON.stringify(manifest, null, 2)}\n`,
  "README.md": `# tip

Splits a restaurant bill, tip included.

    node tip.js <bill> <tip percent> <people>
    node tip.js 100 20 4

Run the tests with \`npm test\`.
`,
  "CLAUDE.md": `# tip

A small command-line program in plain Node. Run the tests with \`npm test\`.

## Roles

- **builder**: builds one step at a time (/chief:build-review-loop)
- **reviewer**: reviews each of the builder's commits (/chief:build-review-loop)
`,
  "split.js": `const toCents = (amount) => Math.round(amount * 100) / 100;

/** The total with the tip, and what each person pays. */
export function split(bill, tipPercent, people) {
  const total = toCents(bill * (1 + tipPercent / 100));
  const shares = Array.from({ length: people }, () => toCents(total / people));
  return { total, shares };
}
`,
  "tip.js": `#!/usr/bin/env node
import { split } from "./split.js";

const args = process.argv.slice(2).map(Number);
if (args.length !== 3 || args.some(Number.isNaN)) {
  console.error("Usage: tip <bill> <tip percent> <people>");
  process.exit(1);
}

const { total, shares } = split(...args);
console.log(\`Total: \${total.toFixed(2)}\`);
shares.forEach((share, index) => console.log(\`Person \${index + 1}: \${share.toFixed(2)}\`));
`,
  "test/split.test.js": `import assert from "node:assert/strict";
import { test } from "node:test";
import { split } from "../split.js";

test("adds the tip", () => {
  assert.equal(split(50, 10, 1).total, 55);
});

test("splits evenly", () => {
  assert.deepEqual(split(100, 20, 4).shares, [30, 30, 30, 30]);
});
`,
};

export const CHIEF = "chief-of-staff";

/** The workers and their jobs. */
export const workers = {
  builder: "Builds one step at a time (/chief:build-review-loop)",
  reviewer: "Reviews each of the builder's commits (/chief:build-review-loop)",
};

/** These run without a dialog. */
export const ALLOWED_TOOLS = ["Bash", "Read", "Write", "Edit", "Glob", "Grep", "Skill", "SendMessage", "ToolSearch"];

/** Opens the project with the plugin installed. `chief` is the owner's command. */
export async function openSample(stage: Stage, chief: string, withTeam: boolean): Promise<void> {
  await openRepository(stage, files, "Split a bill");
  await stage.run(["git", "fetch", "-q", "origin"]);
  await stage.run(["git", "branch", "-q", "--set-upstream-to", "origin/main"]);
  await stage.run([chief, "install"]);
  const members = Object.entries(workers).flatMap(([name, job]) => ["--member", `${name}:${job}`]);
  if (withTeam) await stage.run([chief, "init", "--yes", "--lang", "en", ...members]);
}
