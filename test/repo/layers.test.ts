import { spawnSync } from "node:child_process";
import { copyFileSync, mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { checkout } from "../support/checkout.ts";
import { scratchFolder } from "../support/scratch.ts";

const biome = join(checkout, "node_modules/.bin/biome");

/** Has the linter look at one type import for each pair of a folder and a path, and returns the pairs that it refuses. */
function refusedOf(imports) {
  const root = scratchFolder();
  copyFileSync(join(checkout, "biome.json"), join(root, "biome.json"));
  for (const [index, [folder, path]] of imports.entries()) {
    mkdirSync(join(root, "src", folder), { recursive: true });
    writeFileSync(join(root, "src", folder, `n${index}.ts`), `import type { A } from "${path}";\nexport type B = A;\n`);
  }
  const args = ["lint", "--vcs-enabled=false", "--max-diagnostics=none", "--reporter=github"];
  const { stdout } = spawnSync(biome, args, { cwd: root, encoding: "utf8" });
  return imports.filter((_, index) => new RegExp(`noRestrictedImports.*/n${index}\\.ts`).test(stdout));
}

const foldersIn = (path) =>
  readdirSync(join(checkout, path), { withFileTypes: true }).flatMap((it) => (it.isDirectory() ? it.name : []));

test("the linter keeps the layers apart", () => {
  const refused = [
    ["team", "../store/store.ts"],
    ["team/mail", "../../claude/inbox.ts"],
    ["team/mail", "../decide.ts"],
    ["team/mail", "node:fs"],
    ["team/core/records", "../../mail/news.ts"],
    ["gate", "../team/charter/charter.ts"],
    ["writing/owner", "node:fs"],
    ["writing/owner", "../../cli/main.ts"],
    ["link", "../team/mail/messages.ts"],
    ["agent", "../claude/agent.ts"],
    ["service", "../claude/agent.ts"],
    ["service/effects", "../../claude/inbox.ts"],
    ["cli", "../store/store.ts"],
    ["cli", "../rehearsal/main.ts"],
    ["rehearsal", "../service/runtime/engine.ts"],
    ["cli", "../service/runtime/engine.ts"],
  ];
  const allowed = [
    ["cli", "../api/client.ts"],
    ["service/effects", "../../agent/agent.ts"],
  ];
  expect(refusedOf([...refused, ...allowed])).toEqual(refused);
});

test.for(["src", "src/team"])("no two folders of %s may import each other, types included", (parent) => {
  const folders = foldersIn(parent);
  const within = (folder) => join(parent, folder).slice("src/".length);
  // All of writing/ lies one folder further down.
  const importOf = (from, to) =>
    from === "writing" ? ["writing/owner", `../../${to}/a.ts`] : [within(from), `../${to}/a.ts`];
  const pairs = folders.flatMap((a, index) => folders.slice(index + 1).map((b) => [importOf(a, b), importOf(b, a)]));
  const refused = refusedOf(pairs.flat());
  expect(pairs.filter((pair) => !pair.some((it) => refused.includes(it)))).toEqual([]);
});
