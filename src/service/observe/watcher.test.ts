import { appendFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { onTestFinished, test } from "vitest";
import { scratchFolder } from "../../../test/support/scratch.ts";
import { writeAtomically } from "../../project/files.ts";
import { until } from "../../stage/until.ts";
import { Watcher } from "./watcher.ts";

test("a file is still watched after an editor has replaced it", async () => {
  const path = join(scratchFolder(), "charter.md");
  let changes = 0;
  const watcher = new Watcher(() => changes++);
  onTestFinished(() => watcher.watchOnly(new Set()));
  writeFileSync(path, "first");
  watcher.watchOnly(new Set([path]));
  writeAtomically(path, "second");
  await until("the replacement is reported", () => changes > 0);

  changes = 0;
  await until("a change to the new file is reported", () => {
    watcher.watchOnly(new Set([path]));
    appendFileSync(path, ".");
    return changes > 2;
  });
});
