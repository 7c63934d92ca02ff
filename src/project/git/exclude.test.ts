import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scratchFolder } from "../../../test/support/scratch.ts";
import { exclude, removeOurExcludes } from "./exclude.ts";

test("our lines are added once beside the owner's, and only they are taken out again", () => {
  const gitDir = scratchFolder();
  const file = join(gitDir, "info/exclude");
  mkdirSync(join(gitDir, "info"));
  writeFileSync(file, "*.log\r\n/notes.md");
  for (const _ of [1, 2]) exclude(gitDir, ["/docs/status.md", "/notes.md"]);
  expect(readFileSync(file, "utf8")).toBe("*.log\r\n/notes.md\n# chief-of-staff\n/docs/status.md\n");
  removeOurExcludes(gitDir);
  expect(readFileSync(file, "utf8")).toBe("*.log\r\n/notes.md\n");
});
