import { spawnSync } from "node:child_process";
import { copyFileSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { checkout } from "./rig/sandbox.ts";

test.each([
  ["team", "../store/store.ts", true],
  ["team", "../claude/inbox.ts", true],
  ["team", "node:fs", true],
  ["gate", "../team/charter.ts", true],
  ["writing", "node:fs", true],
  ["link", "../team/mail.ts", true],
  ["cli", "../store/store.ts", true],
  ["cli", "../service/engine.ts", true],
  ["cli", "../api/client.ts", false],
])("the linter's verdict on %s/ importing %s", (layer, path, isRefused) => {
  const folder = mkdtempSync(join(tmpdir(), "layers-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  mkdirSync(join(folder, "src", layer), { recursive: true });
  copyFileSync(join(checkout, "biome.json"), join(folder, "biome.json"));
  writeFileSync(join(folder, "src", layer, "sample.ts"), `import * as it from "${path}";\nexport const sample = it;\n`);
  const biome = join(checkout, "node_modules/.bin/biome");
  const { status, stderr } = spawnSync(biome, ["lint", "--vcs-enabled=false"], { cwd: folder, encoding: "utf8" });
  expect([status, stderr.includes("noRestrictedImports")]).toEqual([Number(isRefused), isRefused]);
});
