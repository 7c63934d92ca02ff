// Checks run on one commit, in a checkout of ours that is prepared for them and kept warm.
import { existsSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { startInProcess, until } from "../fake/index.ts";
import { commitAs, teamThatReports } from "../support/proof.ts";

async function start(check: string, files = {}, { rig: given = null, settings = {} } = {}) {
  const rig = given ?? (await startInProcess());
  if (Object.keys(files).length > 0) await rig.commit(files);
  const { sessions, report, done } = await teamThatReports(rig, ["builder"], check, settings);
  const [builder] = sessions;
  /** The builder commits these, and `then` happens before it reports. */
  async function deliver(changes, then = () => {}) {
    const commit = await commitAs(rig, builder, changes);
    await then();
    return report(builder, { proof: [{ commit }, { check: "test" }] });
  }
  return { rig, builder, report, done, deliver };
}

const NODE_PROJECT = {
  ".gitignore": "node_modules\n",
  "package.json": '{ "scripts": { "test": "node --test" } }',
  "packages/prices/index.js": "module.exports = 1;",
  "sum.test.js": `const { test } = require("node:test");
    test("a dependency", () => require("node:assert").equal(require("two"), 2));
    test("a workspace", () => require("node:assert").equal(require("prices"), 3));`,
};

test("a plain npm test passes on the commit, whatever is lying around in the member's checkout", async () => {
  const { rig, deliver, done } = await start("npm test", NODE_PROJECT);
  rig.write("node_modules/two/index.js", "module.exports = 2;");
  symlinkSync(join(rig.project, "packages/prices"), join(rig.project, "node_modules/prices"));
  const verdict = await deliver({ "packages/prices/index.js": "module.exports = 3;" }, () => {
    rig.write("scratch.test.js", "throw 1");
    rig.write("packages/prices/index.js", "the next edit (");
  });
  expect(verdict).toBe("holds");
  expect(await done()).toMatchObject([{ tested: true, proof: expect.arrayContaining(["2 tests passed"]) }]);
});

test("a check changes none of a member's files, refs or dependencies, and what it leaves does not count next time", async () => {
  const vandal =
    "test ! -e left && cat deps/a && echo x | tee left README.md deps/a && git branch ours && git branch -D ours";
  const { rig, deliver } = await start(vandal, { ".gitignore": "deps/\n" });
  rig.write("deps/a", "installed");
  for (const name of ["one", "two"]) expect(await deliver({ [name]: "" })).toBe("holds");
  expect([rig.read("README.md"), rig.read("deps/a"), existsSync(join(rig.project, "left"))]).toEqual([
    "# Shop\n",
    "installed",
    false,
  ]);
  expect((await rig.git("worktree", "list")).split("\n")).toHaveLength(1);
});

test("a file that a member makes while the check runs does not count", async () => {
  const rig = await startInProcess();
  const [began, made] = ["began", "made"].map((name) => join(rig.root, name));
  const { deliver } = await start(
    `touch ${began}; until [ -e ${made} ]; do sleep 0.01; done; cat needed.txt`,
    {},
    { rig },
  );
  const verdict = deliver({ "a.txt": "" });
  await until("the check has begun", () => existsSync(began));
  rig.write("needed.txt", "never committed");
  writeFileSync(made, "");
  expect(await verdict).toBe("failed");
});

test("a slow check holds up none of that member's other reports", async () => {
  const rig = await startInProcess();
  const go = join(rig.root, "go");
  const { builder, done } = await start(`until [ -e quick -o -e ${go} ]; do sleep 0.01; done`, {}, { rig });
  await rig.act("add_member", { name: "reviewer" });
  const reviewer = await rig.open("reviewer");
  for (const summary of ["slow", "quick"]) {
    const commit = await commitAs(rig, builder, { [summary]: "" });
    await rig.use(builder, "report", { summary, proof: [{ commit }, { check: "test" }], next: "reviewer" });
  }
  await until("the quick one is done", async () => (await done()).length > 0);
  expect(await done()).toMatchObject([{ summary: "quick", tested: true }]);
  await rig.model.heard(reviewer, "quick");
  writeFileSync(go, "");
  expect((await rig.model.heard(reviewer, "slow")).news).toContain("has reported newer work since");
  expect(await done()).toHaveLength(2);
});

test("the install command runs once, and again when the lock file changes, and builds stay warm", async () => {
  const rig = await startInProcess();
  const runs = join(rig.root, "runs");
  const settings = { prepare: `echo install >> ${runs}; mkdir -p lib; cp deps.lock lib/` };
  const check = `cmp deps.lock lib/deps.lock && { test -e build || { touch build; echo build >> ${runs}; }; }`;
  const { deliver } = await start(check, { ".gitignore": "build\n", "deps.lock": "1" }, { rig, settings });
  for (const changes of [{ one: "" }, { two: "" }, { "deps.lock": "2" }]) expect(await deliver(changes)).toBe("holds");
  expect(readFileSync(runs, "utf8")).toBe("install\nbuild\ninstall\n");
});

test("what was built from a file that is gone does not count, and a second try starts without any build", async () => {
  const { rig, builder, report, deliver } = await start(
    "mkdir -p dist && cp src/* dist && cat dist/needed && ! grep -r bad dist",
    {
      ".gitignore": "dist\n",
    },
  );
  expect(await deliver({ "src/needed": "", "src/other": "" })).toBe("holds");
  await rig.git("rm", "-q", "src/needed");
  expect(await deliver({ "src/other": "2" })).toBe("failed");

  writeFileSync(join(rig.stateDir(), "checkouts/1/dist/poison"), "bad");
  expect(await deliver({ "src/needed": "" })).toBe("failed");
  expect(await report(builder, { proof: [{ commit: "HEAD" }, { check: "test" }] })).toBe("holds");
});

test("a worktree with only a cache of its own gets the main checkout's dependencies", async () => {
  const rig = await startInProcess();
  await rig.commit({ ".gitignore": "node_modules\n.claude\n" });
  await rig.git("worktree", "add", "-q", ".claude/worktrees/w");
  for (const path of ["node_modules/a/index.js", ".claude/worktrees/w/node_modules/.vite/results.json"])
    rig.write(path, "");
  await rig.team(["builder"]);
  await rig.act("set_check", { name: "test", value: "cat node_modules/a/index.js" });
  const builder = await rig.open("builder", { folder: join(rig.project, ".claude/worktrees/w") });
  const commit = await commitAs(rig, builder, { "a.txt": "" }, ".claude/worktrees/w");
  await rig.use(builder, "report", { summary: "A", proof: [{ commit }, { check: "test" }] });
  await rig.settle();
  expect((await rig.status()).done).toMatchObject([{ tested: true }]);
});

test("one check that passes does not stand in for another that could not be run", async () => {
  const { rig, builder, report } = await start("no-such-runner");
  await rig.act("set_check", { name: "lint", value: "true" });
  const commit = await commitAs(rig, builder, { "a.txt": "" });
  await report(builder, { proof: [{ commit }, { check: "test" }, { check: "lint" }] });
  expect(await rig.status()).toMatchObject({ done: [{ tested: false }], problems: { length: 1 } });
});

test("dependencies that have changed since they were copied fail nobody", async () => {
  const { rig, deliver } = await start("cmp wanted vendor/lib/version", { ".gitignore": "vendor/\n" });
  for (const version of ["1", "22"]) {
    rig.write("vendor/lib/version", version);
    expect(await deliver({ wanted: version })).toBe("holds");
  }
  expect(await deliver({ wanted: "3" })).toBe("failed");
});

test("a virtual environment is active, and its editable install leads to the commit", async () => {
  const { rig, deliver } = await start("pytest", { ".gitignore": "other\n" });
  const pth = ".venv/lib/python3.12/site-packages/shop.pth";
  rig.write(".venv/.gitignore", "*\n");
  rig.write(".venv/pyvenv.cfg", "");
  rig.write(pth, `${rig.project}/src\n`);
  rig.write(".venv/bin/python", "");
  const launcher = `#!/bin/sh\ngrep -q good "$(cat ${rig.project}/${pth})/shop.py" && echo "3 passed in 0.01s"\n`;
  writeFileSync(join(rig.project, ".venv/bin/pytest"), launcher, { mode: 0o755 });
  expect(await deliver({ "src/shop.py": "good" }, () => rig.write("src/shop.py", "bad"))).toBe("holds");
  expect(await deliver({ "src/shop.py": "bad" }, () => rig.write("src/shop.py", "good"))).toBe("failed");
});

test("each Python package of the commit comes before any that is installed from a member's folder", async () => {
  const { deliver } = await start('cat "$(echo "$PYTHONPATH" | cut -d: -f1)/shop.py"', {
    "backend/pyproject.toml": "",
  });
  expect(await deliver({ "backend/src/shop.py": "" })).toBe("holds");
});

test.for([
  ["the install fails", "true", { prepare: "echo no network; false" }, "`echo no network; false` failed"],
  ["the program is missing", "no-such-runner test", {}, "`no-such-runner` was not found"],
])("when %s, the owner is told and the member is not blamed", async ([, check, settings, cause]) => {
  const { rig, builder, deliver, done } = await start(check, {}, { settings });
  await deliver({ "a.txt": "" });
  expect(await done()).toMatchObject([
    { verified: false, tested: false, proof: expect.arrayContaining(["tests could not be run"]) },
  ]);
  expect((await rig.status()).problems).toEqual([expect.stringContaining(cause)]);
  expect(rig.model.turnsOf(builder).at(-1).all).not.toContain("The proof of your report");

  await rig.set({ prepare: "none" });
  await rig.act("set_check", { name: "test", value: "true" });
  await rig.act("carry_on");
  await rig.settle();
  expect(await rig.status()).toMatchObject({ problems: [], done: [{ verified: true, tested: true }] });
});

test("a checkout of ours that is damaged is made anew", async () => {
  const { rig, deliver } = await start("cat README.md");
  await deliver({ one: "" });
  writeFileSync(join(rig.stateDir(), "checkouts/1/.git/index.lock"), "");
  expect([await deliver({ two: "" }), (await rig.status()).done.at(-1).tested]).toEqual(["holds", true]);
});

test("a submodule is there at the commit's own version, even one that was never pushed", async () => {
  const rig = await startInProcess();
  await rig.git("clone", "-q", ".", "../library");
  await rig.git("-c", "protocol.file.allow=always", "submodule", "add", "-q", "../library", "lib");
  await rig.git("commit", "-qm", "Add the library");
  const { builder, report } = await start("grep -q mine lib/README.md", {}, { rig });
  rig.write("lib/README.md", "mine");
  await rig.git("-C", "lib", "commit", "-qam", "Mine");
  await rig.git("commit", "-qam", "Use it");
  rig.write("lib/README.md", "the next edit");
  expect(await report(builder, { proof: [{ commit: "HEAD" }, { check: "test" }] })).toBe("holds");
  expect([(await rig.status()).done[0].tested, rig.read("lib/README.md")]).toEqual([true, "the next edit"]);
});

test.for([
  ["sparse", ["--sparse"], "cat app/a other/b"],
  ["sparse and partial", ["--sparse", "--filter=blob:none"], "cat app/a"],
  ["shallow", ["--depth=1"], "cat app/a other/b && git log && git describe --tags"],
])("a %s clone is checked out whole enough", async ([, options, check]) => {
  const rig = await startInProcess();
  await rig.commit({ "app/a": "a", "other/b": "b" });
  await rig.git("tag", "v1");
  await rig.git("clone", "-q", "--bare", "-c", "uploadpack.allowFilter=true", ".", "../remote");
  for (const name of readdirSync(rig.project)) rmSync(join(rig.project, name), { recursive: true });
  await rig.git("clone", "-q", ...options, `file://${rig.root}/remote`, ".");
  if (options.includes("--sparse")) await rig.git("sparse-checkout", "set", "app");
  rmSync(join(rig.root, "remote"), { recursive: true });
  const { deliver, done } = await start(check, {}, { rig });
  await deliver({ "app/a": "changed" });
  expect(await done()).toMatchObject([{ tested: true }]);
});

test("without git a check runs on a copy of the folder", async () => {
  const rig = await startInProcess({ git: false });
  for (const path of ["a.txt", "node_modules/b"]) rig.write(path, "mine");
  const { builder, report, done } = await start(
    "test ! -e left && cat a.txt node_modules/b && echo x | tee left a.txt",
    {},
    { rig },
  );
  for (const _ of [1, 2]) await report(builder, { proof: [{ check: "test" }] });
  expect([(await done()).map((it) => it.tested), rig.read("a.txt")]).toEqual([[true, true], "mine"]);
});
