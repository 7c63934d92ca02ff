import { rmSync, statSync } from "node:fs";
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
  await rig.use(builder, "ask", { question, recommended: "a | b" });
  await rig.pageShows("Approve the transfer");

  const page = rig.read(PAGE);
  for (const text of [page, await rig.statusText()]) {
    expect(text.match(/🔴 \d+/g)).toEqual(["🔴 1"]);
    expect(text).not.toContain("\x1b");
  }
  expect(page).not.toContain(key);
  expect(page).not.toMatch(/[^\\]<img/);
  expect(page.match(/^## .*/gm)).toEqual([
    "## Sessions",
    "## Waiting for the owner",
    "## Done since last time",
    "## Next",
  ]);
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

test("the page is committed alone, and never under a working member", async () => {
  const rig = await startInProcess();
  const [builder] = await rig.team(["builder", "absent"], ["builder"], COMMITTING);
  const job = longCall(call("Bash", { command: "true" }));
  rig.model.on(builder, "work", job.step, say("Finished."));
  await builder.type("work");
  await rig.member("builder", (it) => it.doing);
  rig.write("staged.txt", "theirs");
  await rig.git("add", "staged.txt");
  const before = await rig.git("rev-parse", "HEAD");
  await rig.tell("absent", "while working");
  await rig.pass(INTERVAL);
  expect(await rig.git("rev-parse", "HEAD")).toBe(before);

  job.finish();
  await rig.pass(INTERVAL);
  expect(await rig.git("show", `main:${PAGE}`)).toContain("Finished.");
  expect(await rig.git("diff", "--name-only", before, "HEAD")).toBe(PAGE);
  expect(await rig.git("diff", "--cached", "--name-only")).toBe("staged.txt");

  await builder.close();
  await rig.pass(INTERVAL);
  expect(await rig.git("show", `main:${PAGE}`)).toContain("asleep");
});

test("the page is committed only on the charter's branch, and waits for git's lock", async () => {
  const rig = await startInProcess();
  await rig.team(["builder"], ["builder"], COMMITTING);
  await rig.git("switch", "-c", "feature");
  const before = await rig.git("rev-parse", "HEAD");
  await rig.tell("builder", "on another branch");
  await rig.pass(INTERVAL);
  await rig.git("switch", "main");
  rig.write(".git/index.lock", "");
  await rig.tell("builder", "under a lock");
  await rig.pass(INTERVAL);
  expect(await rig.git("rev-parse", "feature", "main")).toBe(`${before}\n${before}`);

  rmSync(join(rig.project, ".git/index.lock"));
  await rig.pass(INTERVAL);
  expect(await rig.git("show", `main:${PAGE}`)).toContain("under a lock");
  expect((await rig.status()).problems).toEqual([]);
});

test("docs that git ignores are written and not committed", async () => {
  const rig = await startInProcess();
  const head = await rig.commit({ ".gitignore": "docs/\n" });
  await rig.team(["builder"], [], COMMITTING);
  await rig.pass(INTERVAL);
  expect([await rig.git("rev-parse", "HEAD"), (await rig.status()).problems]).toEqual([head, []]);
  await rig.pageShows("builder");
});
