import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scratchFolder } from "../../test/support/scratch.ts";
import { installCommandOf } from "./test-command.ts";

test.each([
  [[], null],
  [["package-lock.json", "node_modules"], null],
  [["package-lock.json"], "npm ci"],
  [["pnpm-lock.yaml", "uv.lock", ".venv"], "pnpm install --frozen-lockfile && uv sync --frozen"],
])("for a project with %j, setup proposes to install with %j", (names, command) => {
  const root = scratchFolder();
  for (const name of names) mkdirSync(join(root, name));
  expect(installCommandOf(root)).toBe(command);
});
