import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { onTestFinished } from "vitest";

/** An empty folder that goes when the test finishes. */
export function scratchFolder() {
  const folder = realpathSync.native(mkdtempSync(join(tmpdir(), "chief-test-")));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}

/** The same, with these files in it. They can be run. */
export function folderWith(files: Record<string, string>) {
  const folder = scratchFolder();
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text, { mode: 0o755 });
  }
  return folder;
}
