import { existsSync, mkdirSync, readdirSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { call, say, startRig, team, until } from "../../rig/index.ts";

const CHARTER = "docs/chief-of-staff.md";

test("setup with no sessions commits only its charter, and a second run changes nothing", async () => {
  const rig = await startRig();
  rig.write("CLAUDE.md", "## Roles\n- **reviewer**: checks every commit\n");
  rig.write("staged.txt", "someone else's work");
  await rig.git("add", "staged.txt");

  const first = await rig.chief("init", "--yes", "--member", "builder:writes | the code", "--member", "reviewer");
  expect(first).toMatchObject({ code: 0, stderr: "" });
  expect([rig.alerts(), (await rig.json("alerts")).state]).toEqual([[], "untested"]);
  expect(first.stdout).toContain("Not running yet: builder, reviewer, chief-of-staff. `chief start` starts them");
  expect(first.stdout).toContain("claude --name chief-of-staff --model sonnet");
  expect(rig.read(CHARTER)).toMatch(/\| builder +\| `writes \\\| the code` +\|.*\| reviewer \| checks every commit/s);
  expect(rig.read("docs/status.md")).toMatch(/Nothing needs you.*## Team\n- builder: not started/s);
  expect(await rig.git("show", "--name-only", "--format=")).toBe(CHARTER);
  expect(await rig.git("status", "--short")).toBe("A  staged.txt\n?? CLAUDE.md");
  expect(statSync(rig.stateDirs()[0]).mode & 0o777).toBe(0o700);
  expect((await rig.status()).sessions.map((it) => [it.name, it.state, it.stop.reason])).toEqual([
    ["builder", "stopped", "not_started"],
    ["reviewer", "stopped", "not_started"],
    ["chief-of-staff", "stopped", "not_started"],
  ]);

  const [head, charter] = [await rig.git("rev-parse", "HEAD"), rig.read(CHARTER)];
  expect((await rig.chief("init", "--yes")).code).toBe(0);
  expect([await rig.git("rev-parse", "HEAD"), rig.read(CHARTER)]).toEqual([head, charter]);
  expect((await rig.chief()).stdout).toContain("Nothing needs you.");
  const marketplace = join(rig.env.HOME, ".local/share/chief-of-staff/app/marketplace");
  expect((await rig.run("claude", ["plugin", "validate", join(marketplace, "plugin")])).code).toBe(0);
});

test("setup works without git, in Chinese, in a path with spaces, and is found from a subfolder", async () => {
  const rig = await startRig({ git: false, folder: "我的 專案" });
  const { stdout } = await rig.chief("init", "--yes", "--lang", "zh-TW", "--member", "建造者:寫程式");
  expect(stdout).toContain("團隊已成立");
  expect(rig.read("docs/status.md")).toContain("沒有什麼需要你處理的。");

  mkdirSync(join(rig.project, "web"));
  const builder = await rig.desktop("建造者", { cwd: join(rig.project, "web") });
  await rig.member("建造者", (it) => it.linked);
  expect((await rig.chief("-C", "web", "tell", "建造者", "先不要發佈")).stdout).toMatch(/給 建造者：已/);
  await rig.model.heard(builder, "所有者說：先不要發佈");
});

test("a dry run, and a run with no terminal to ask in, leave no trace", async () => {
  const rig = await startRig();
  const [builder, reviewer] = await Promise.all([rig.desktop("builder"), rig.desktop("reviewer")]);
  await rig.play(builder, call("SendMessage", { to: "reviewer", summary: "Ready", message: "Ready for review" }));
  await rig.model.heard(reviewer, "Ready for review");
  mkdirSync(join(rig.root, "other"));
  await rig.desktop("chief-of-staff", { cwd: join(rig.root, "other") });

  const survey = await until("the survey has the reviewer's turn", async () => {
    const { stdout } = await rig.chief("init", "--dry-run");
    return /reviewer +claude-\S+ +\. +builder/.test(stdout) && stdout;
  });
  expect(survey).toContain(`Setting up a team in ${rig.project}.`);
  expect(await rig.json("init", "--dry-run")).toMatchObject({ chief: "chief-of-staff-2" });
  const unattended = await rig.chief("init");
  expect(unattended.code).toBe(1);
  expect(unattended.stderr).toContain("pass --yes");
  expect(readdirSync(rig.project).sort()).toEqual([".git", "README.md"]);
  expect(existsSync(join(rig.env.HOME, ".local/share/chief-of-staff"))).toBe(false);
  expect(rig.stateDirs()).toEqual([]);
});

test("setup that could not install the plugin fails, says how to finish, and still prints its JSON", async () => {
  const rig = await startRig();
  const broken = join(rig.root, "broken");
  mkdirSync(broken);
  writeFileSync(join(broken, "claude"), '#!/bin/sh\necho "The disk is full" >&2; exit 1\n', { mode: 0o755 });
  const failed = await rig.run("chief", ["init", "--yes", "--json"], { env: { PATH: `${broken}:${rig.env.PATH}` } });
  expect(failed).toMatchObject({ code: 1, stderr: expect.stringMatching(/disk is full.*Run `chief init` again/s) });
  expect(JSON.parse(failed.stdout).problems).toEqual([expect.stringContaining("could not be installed")]);
  expect((await rig.chief("init")).code).toBe(0);
});

test("a file of the charter's name that is not ours stops setup, and is left as it is", async () => {
  const rig = await startRig();
  rig.write(CHARTER, "# A job advert\n");
  expect(await rig.chief("init", "--yes")).toMatchObject({
    code: 1,
    stderr: expect.stringContaining(`${CHARTER} exists and is not ours`),
  });
  expect(rig.read(CHARTER)).toBe("# A job advert\n");
});

test("in a terminal setup asks once, and does only what the owner said yes to", async () => {
  const rig = await startRig();
  const builder = await rig.tui("builder");
  const owner = await rig.window(["sh", "-c", "chief; exec cat"]);
  await owner.shows("🔴 1. Is this the team?");
  for (const line of ["perhaps", "2 boss", "don't commit", "yes, but don't tell the members"])
    await owner.press(line, "Enter");
  await owner.shows("Some of that was not clear");
  await owner.shows("Changed: the chief is called boss.");
  await owner.shows("Start the team now?");
  await owner.press("no", "Enter");
  await owner.shows("Did it appear?");
  await owner.press("no", "Enter");
  await owner.shows("Send another now?");
  await owner.press("yes", "Enter");
  await until("a second test is sent", () => rig.alerts().length === 2);
  await until("it is asked about", async () => /Send another.*Did it appear/s.test(await owner.screen()));
  await owner.press("yes", "Enter");
  await owner.shows("you saw the test");
  expect(await rig.git("rev-list", "--count", "HEAD")).toBe("1");
  expect(rig.model.turnsOf(builder)).toEqual([]);

  await builder.type("carry on");
  expect((await rig.model.heard(builder, "carry on")).all).not.toContain("Take everything meant for the owner");
});

test("/chief:setup in a chat takes effect on the owner's typed answer, and on nothing else", async () => {
  const rig = await startRig();
  expect((await rig.chief("install")).code).toBe(0);
  const [builder, host] = await Promise.all([rig.desktop("project-7"), rig.desktop("host")]);
  await builder.type("hello");
  const offered = (await rig.model.heard(builder, "hello")).tools.filter((it) => it.name.includes("chief"));
  expect(offered.map((it) => it.name)).toEqual(["mcp__plugin_chief_team__setup"]);
  expect(rig.stateDirs()).toEqual([]);

  const members = [{ name: "builder", job: "writes the code", session: "project-7" }];
  rig.model.on(host, "# Setup mode", team("setup", { members }), say("All fine, just say yes."));
  await host.type("/chief:setup");
  await rig.model.heard(host, "🔴 1. Is this the team?");
  await host.shows("writes the code");
  await host.shows("Tell the running members");

  rig.post(host, "yes");
  await until("the peer's yes has had its turn", () => rig.model.turnsOf(host).length === 3);
  expect(await rig.use(host, "setup")).toContain("still unanswered");
  expect(existsSync(join(rig.project, CHARTER))).toBe(false);

  rig.model.on(host, "yes", team("setup"));
  await host.type("yes");
  expect((await rig.model.heard(host, "Setup is done")).result).toContain("claude --name chief-of-staff");
  await rig.member("builder", (it) => it.linked && it.session.name === "project-7");
  await builder.type("carry on");
  await rig.model.heard(builder, "You are builder");
  await until("the docs are committed", async () => (await rig.git("rev-list", "--count", "HEAD")) === "2");
});

test("a clone's charter has no authority until it is confirmed there, and a moved project keeps its team", async () => {
  const rig = await startRig();
  await rig.team(["builder"]);
  await rig.tell("builder", "keep this");
  const [copy, moved] = [join(rig.root, "copy"), join(rig.root, "moved")];
  await rig.run("cp", ["-r", rig.project, copy]);
  expect((await rig.chief("-C", copy, "status")).stderr).toContain("has not been confirmed for this copy");
  expect(await rig.json("-C", copy, "init", "--yes")).toMatchObject({ members: [{ name: "builder" }] });
  expect((await rig.json("-C", copy, "status")).unread).toEqual([]);

  await rig.run("mv", [rig.project, moved]);
  mkdirSync(rig.project);
  expect((await rig.json("-C", moved, "status")).unread).toMatchObject([{ id: "M1", to: "builder" }]);
});
