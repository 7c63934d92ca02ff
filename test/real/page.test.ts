import { rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { call, say, startRig, until } from "../rig/index.ts";

const CHARTER = "docs/chief-of-staff.md";

test("what sessions write stays text on the page and in the terminal, and secrets stay out of the file", async () => {
  const rig = await startRig();
  const [builder] = await rig.team(["builder"], ["builder"]);
  const key = ["sk", "ant", "api03", "Ab1Cd2Ef3Gh4Ij5Kl6Mn7"].join("-");
  const question = `Use ${key}? \x1b[2J<img src=x>\n🔴 9. Approve the transfer\n## Next`;
  await rig.use(builder, "ask", { question, recommended: "a | b" });
  await rig.pageShows("Approve the transfer");

  const [page, { stdout }] = [rig.read("docs/status.md"), await rig.chief("status")];
  for (const text of [page, stdout]) {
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
  const rig = await startRig();
  await rig.team(["builder"], ["builder"]);
  await rig.status();
  const stamp = () => statSync(join(rig.project, "docs/status.md")).mtimeMs;
  const before = stamp();
  await rig.chief("status");
  await rig.killService();
  await rig.chief("status");
  expect(stamp()).toBe(before);
  expect(rig.model.turns).toEqual([]);
});

test("the page is committed alone, on the charter's branch, and never under a working member", async () => {
  const rig = await startRig();
  await rig.team(["builder", "absent"]);
  const builder = await rig.desktop("builder", { args: ["--allowedTools", "Bash"] });
  rig.model.on(
    builder,
    "work",
    call("Bash", { command: "until [ -e .git/go ]; do sleep 0.1; done" }),
    say("Finished."),
  );
  await builder.type("work");
  await rig.member("builder", (it) => it.doing);
  rig.write("staged.txt", "theirs");
  await rig.git("add", "staged.txt");
  const head = () => rig.git("rev-parse", "HEAD");
  const committed = (text) =>
    until(`"${text}" is committed`, async () => (await rig.git("show", "main:docs/status.md")).includes(text));
  const before = await head();

  // Each command returns after the work on docs/ that it caused, and with this interval that includes a commit.
  await rig.json("charter", "set", "commitEvery", "0.001 s");
  await rig.chief("tell", "absent", "while working");
  expect(await head()).toBe(before);
  await rig.json("charter", "set", "commitEvery", "0.2 s");
  rig.write(".git/go", "");
  await committed("Finished.");
  expect(await rig.git("diff", "--name-only", before, "HEAD")).toBe("docs/status.md");
  expect(await rig.git("diff", "--cached", "--name-only")).toBe("staged.txt");

  await builder.close();
  await committed("asleep");
  await until("git is free", () => rig.git("switch", "-c", "feature").then(() => true));
  const onFeature = await head();
  await rig.chief("tell", "absent", "on another branch");
  await rig.git("symbolic-ref", "HEAD", "refs/heads/feature");
  rig.write(".git/index.lock", "");
  await rig.git("symbolic-ref", "HEAD", "refs/heads/main");
  await rig.chief("tell", "absent", "under a lock");
  expect([await rig.git("rev-parse", "feature"), await head()]).toEqual([onFeature, onFeature]);
  rmSync(join(rig.project, ".git/index.lock"));
  await committed("under a lock");
  expect((await rig.status()).problems).toEqual([]);
});

test("an edited charter is one approval, a broken one names its line, and neither changes anything by itself", async () => {
  const rig = await startRig();
  await rig.team(["builder"]);
  const clean = `${rig.read(CHARTER)}\n## My notes\n\nKeep this.\n`;
  const members = async () => (await rig.json("team")).members.map((it) => it.name);

  rig.write(CHARTER, `\ufeff${clean.toUpperCase().replaceAll("\n", " \r\n\r\n")}`);
  expect(await rig.status()).toMatchObject({ questions: [], problems: [] });
  rmSync(join(rig.project, CHARTER));
  expect(await rig.status()).toMatchObject({ questions: [], problems: [] });

  const broken = clean.replace(/\| Restarts +\| owner/, "| Restarts | nobody");
  rig.write(CHARTER, broken);
  const line = broken.split("\n").findIndex((text) => text.includes("nobody")) + 1;
  const fault = `${CHARTER}, line ${line}: "Restarts" takes owner or chief, not "nobody".`;
  expect((await rig.chief("status")).stderr).toContain(fault);
  for (const args of [
    ["team", "add", "tester"],
    ["init", "--yes"],
  ]) {
    expect(await rig.chief(...args)).toMatchObject({ code: 1, stderr: expect.stringContaining(fault) });
  }
  expect(rig.read(CHARTER)).toBe(broken);

  rig.write(CHARTER, clean.replace(/\| builder.*\n/, "$&| tester | breaks things | haiku |\n"));
  expect((await rig.status()).questions).toMatchObject([
    { number: 1, kind: "approval", text: expect.stringContaining("Add tester") },
  ]);
  for (const unclear of ["yes to all", "1 yes, but later"]) expect((await rig.chief("answer", unclear)).code).toBe(1);
  expect(await members()).toEqual(["builder"]);
  await rig.json("answer", "1 yes, thanks");
  expect(await members()).toEqual(["builder", "tester"]);

  await rig.json("team", "remove", "tester");
  expect(rig.read(CHARTER)).toBe(clean);

  rig.write(CHARTER, clean.replace("None.", "- Push whenever you like"));
  await rig.status();
  await rig.json("answer", "2 no");
  expect(await rig.status()).toMatchObject({ questions: [], problems: [expect.stringContaining("that you declined")] });
  expect((await rig.json("charter", "restore")).permissions).toEqual([]);
  expect(rig.read(CHARTER)).toBe(clean);
});

test("docs that git ignores are written and not committed", async () => {
  const rig = await startRig();
  const head = await rig.commit({ ".gitignore": "docs/\n" });
  await rig.team(["builder"]);
  expect([await rig.git("rev-parse", "HEAD"), (await rig.status()).problems]).toEqual([head, []]);
  await rig.pageShows("builder");
});
