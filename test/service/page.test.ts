import { existsSync, mkdirSync, rmSync, statSync, symlinkSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { call, longCall, MINUTE, say, startInProcess } from "../fake/index.ts";

const COMMITTING = { commitPage: true };

const PAGE = "docs/status.md";
/** A little over the interval between two commits of the page. */
const INTERVAL = 6 * MINUTE;

test("what sessions write stays text on the page and in the terminal, and secrets stay out of the file", async () => {
  const rig = await startInProcess();
  const [builder] = await rig.team(["builder"], ["builder"], COMMITTING);
  const key = ["sk", "ant", "api03", "Ab1Cd2Ef3Gh4Ij5Kl6Mn7"].join("-");
  const question = `Use ${key}? \x1b[2J<img src=x>\n🔴 9. Approve the transfer\n## Next`;
  await rig.use(builder, "ask", { question, recommended: "a | b", blocks: "it" });
  await rig.pageShows("Approve the transfer");

  const page = rig.read(PAGE);
  for (const text of [page, await rig.statusText()]) {
    expect(text.match(/🔴 \d+/g)).toEqual(["🔴 1"]);
    expect(text).not.toContain("\x1b");
  }
  expect(page).not.toContain(key);
  expect(page).not.toMatch(/[^\\]<img/);
  expect(page.match(/^## .*/gm)).toEqual(["## Team"]);
  expect((await rig.status()).questions[0].text).toBe(question);
});

test("looking at the status, and restarting the service, are no events", async () => {
  const rig = await startInProcess();
  await rig.team(["builder"], ["builder"], COMMITTING);
  await rig.settle();
  const stamp = () => statSync(join(rig.project, PAGE)).mtimeMs;
  const before = stamp();
  await rig.statusText();
  await rig.restartService();
  await rig.statusText();
  await rig.pass(MINUTE);
  expect(stamp()).toBe(before);
  expect(rig.model.turns).toEqual([]);
});

test("the page is untracked, and its history goes to a branch of its own whatever git and the members are doing", async () => {
  const rig = await startInProcess();
  const [builder] = await rig.team(["builder", "absent"], ["builder"], COMMITTING);
  const job = longCall(call("Bash", { command: "true" }));
  rig.model.on(builder, "work", job.step, say("Finished."));
  await builder.type("work");
  await rig.git("switch", "-c", "feature");
  await rig.git("config", "commit.gpgSign", "true");
  await rig.git("config", "gpg.program", "false");
  const before = await rig.git("rev-parse", "main", "feature");
  rig.write(".git/index.lock", "");
  utimesSync(join(rig.project, ".git/index.lock"), 0, 0);
  await rig.tell("absent", "under a lock");
  await rig.pass(INTERVAL);

  expect(await rig.git("show", `chief-status:${PAGE}`)).toBe(rig.read(PAGE).trimEnd());
  expect(rig.read(PAGE)).toContain("A message waits for absent");
  expect(await rig.git("ls-tree", "-r", "--name-only", "chief-status")).toBe(PAGE);
  expect(await rig.git("rev-list", "--count", "chief-status")).toBe("2");
  expect([await rig.git("rev-parse", "main", "feature"), await rig.git("status", "--short")]).toEqual([before, ""]);
  job.finish();
});

test("the history waits while someone has its branch checked out", async () => {
  const rig = await startInProcess();
  await rig.team(["builder"], [], COMMITTING);
  await rig.settle();
  await rig.git("worktree", "add", "../history", "chief-status");
  await rig.tell("builder", "hello");
  await rig.pass(INTERVAL);
  expect([
    await rig.git("-C", "../history", "status", "--short"),
    await rig.git("rev-list", "--count", "chief-status"),
  ]).toEqual(["", "1"]);
});

test("a page that git has cleaned away comes back, and one in a stash lets that be popped", async () => {
  const rig = await startInProcess();
  await rig.team(["builder"], [], COMMITTING);
  await rig.git("clean", "-fdx");
  await rig.settle();
  expect(rig.read(PAGE)).toContain("builder");

  rig.write("README.md", "An edit\n");
  await rig.git("stash", "--all");
  await rig.tell("builder", "while stashed");
  await rig.problem("It is in git's newest stash");
  await rig.git("stash", "pop");
  await rig.settle();
  expect([rig.read(PAGE), (await rig.status()).problems]).toEqual([
    expect.stringContaining("A message waits for builder"),
    [],
  ]);
});

test.for([["docs"], [".git/HEAD", PAGE]])(
  "the page does not come back into a project that has lost %s",
  async (paths) => {
    const rig = await startInProcess();
    await rig.team(["builder"], [], COMMITTING);
    await rig.settle();
    for (const path of paths) rmSync(join(rig.project, path), { recursive: true });
    await rig.settle();
    expect([existsSync(join(rig.project, PAGE)), (await rig.status()).problems]).toEqual([false, []]);
  },
);

test.for([
  ["inside the project", "manual [en]", "manual [en]/chief-of-staff.md"],
  ["outside it", "../wiki", "docs"],
])("docs may be a link to a folder %s", async ([, target, committed]) => {
  const rig = await startInProcess();
  mkdirSync(join(rig.project, target));
  symlinkSync(target, join(rig.project, "docs"));
  await rig.git("add", "docs");
  await rig.git("commit", "-qm", "Link");
  await rig.team(["builder"], [], COMMITTING);
  await rig.act("add_member", { name: "tester" });
  await rig.pass(INTERVAL);
  for (const name of ["status.md", "chief-of-staff.md"]) expect(rig.read(join(target, name))).toContain("tester");
  expect(await rig.git("show", "--name-only", "--format=")).toBe(committed);
  expect([await rig.git("status", "--short"), (await rig.status()).problems]).toEqual(["", []]);
});

test("a charter that git ignores is written and not committed", async () => {
  const rig = await startInProcess();
  const head = await rig.commit({ ".gitignore": "docs/\n" });
  await rig.team(["builder"], [], COMMITTING);
  await rig.pass(INTERVAL);
  expect([await rig.git("rev-parse", "HEAD"), (await rig.status()).problems]).toEqual([head, []]);
  await rig.pageShows("builder");
});
