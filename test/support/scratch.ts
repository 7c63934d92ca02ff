import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished } from "vitest";

/** An empty folder that goes when the test finishes. */
export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), "chief-test-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}
