import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { call, startRig } from "../rig/index.ts";
import { isRunning } from "../rig/sessions.ts";

const filesIn = (folder) =>
  readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((path) => statSync(join(folder, path)).isFile());

const appOf = (rig) => join(rig.env.HOME, ".local/share/chief-of-staff");

test("uninstalling leaves running sessions working and the records in place, and init takes them up again", async () => {
  const rig = await startRig();
  await rig.init(["builder", "reviewer"]);
  const [reviewer, builder] = [await rig.tui("reviewer"), await rig.desktop("builder")];
  await rig.member("builder", (it) => it.linked);
  await rig.use(builder, "ask", { question: "Which database?", recommended: "SQLite" });
  const pid = await rig.servicePid();

  const refused = await rig.run("chief", ["uninstall"], { env: { CLAUDE_CODE_CHILD_SESSION: "1" } });
  expect(refused).toMatchObject({ code: 1, stderr: expect.stringContaining("speaks for the owner") });
  const plan = await rig.json("uninstall", "--dry-run");
  expect(plan.settings).toEqual([join(rig.project, ".claude/settings.local.json")]);
  expect([isRunning(pid), rig.read(".claude/settings.local.json")]).toEqual([true, expect.stringContaining("chief")]);

  expect(await rig.json("uninstall")).toEqual({ ...plan, dryRun: false });
  expect(isRunning(pid)).toBe(false);
  expect(rig.read(".claude/settings.local.json")).not.toContain("chief");
  expect(plan.kept.filter(existsSync)).toHaveLength(4);
  for (const session of [builder, reviewer]) {
    expect(await rig.play(session, call("Bash", { command: "echo still here" }))).toBe("still here");
  }
  expect(await rig.use(builder, "status")).toContain("has uninstalled");
  expect(filesIn(appOf(rig)).map((path) => statSync(join(appOf(rig), path)).size)).toEqual([0, 0]);

  await Promise.all([builder.close(), reviewer.close()]);
  const projects = join(rig.config, "projects");
  const transcripts = filesIn(projects).map((path) => readFileSync(join(projects, path), "utf8"));
  expect(transcripts.filter((text) => text.includes("still here"))).toHaveLength(2);
  expect(transcripts.join().match(/hook_\w*error/g)).toBeNull();
  await rig.json("uninstall");
  for (const args of [[], ["status"], ["service", "start"]])
    expect(await rig.chief(...args)).toMatchObject({ code: 1, stderr: expect.stringContaining("was uninstalled") });
  expect(existsSync(appOf(rig))).toBe(false);

  await rig.json("init", "--yes");
  expect((await rig.status()).questions).toMatchObject([{ number: 1, text: "Which database?" }]);
  await rig.desktop(null, { args: ["--resume", builder.id()] });
  await rig.member("builder", (it) => it.linked);
});

test("the plugin leaves every scope, configuration and moved project, and the records go only on a yes", async () => {
  const rig = await startRig();
  const [moved, gone, otherConfig] = ["moved", "gone", "config2"].map((name) => join(rig.root, name));
  rig.write(".claude/settings.local.json", JSON.stringify({ permissions: { allow: ["Bash(ls)"] } }));
  await rig.json("init", "--yes");
  await rig.run("chief", ["install"], { env: { CLAUDE_CONFIG_DIR: otherConfig }, check: true });
  await rig.json("install");
  for (const cwd of [`${moved}-before`, gone]) {
    mkdirSync(cwd);
    await rig.run("sh", ["-c", "git init -q && chief init --yes"], { cwd, check: true });
  }
  rmSync(gone, { recursive: true });
  renameSync(`${moved}-before`, moved);
  await rig.json("-C", moved, "status");

  const settings = rig.read(".claude/settings.local.json");
  rig.write(".claude/settings.local.json", `${settings},`);
  expect(await rig.chief("uninstall")).toMatchObject({ code: 1, stderr: expect.stringContaining("not valid JSON") });
  rig.write(".claude/settings.local.json", settings);
  expect(await rig.chief("uninstall", "--purge")).toMatchObject({ code: 1, stderr: expect.stringContaining("--yes") });
  const purge = async (answer) => {
    const window = await rig.window(["sh", "-c", 'chief uninstall --purge; echo "ended with $?"; cat']);
    await window.shows("Type yes");
    await window.press(answer, "Enter");
    return window;
  };
  await (await purge("no")).shows("ended with 1");
  expect([rig.stateDirs().length, rig.read(".claude/settings.local.json")]).toEqual([3, settings]);

  await (await purge("yes")).shows("ended with 0");
  const traces = [rig.project, moved, rig.config, otherConfig, rig.env.HOME]
    .flatMap((folder) => filesIn(folder).map((path) => join(folder, path)))
    // Git's history and Claude Code's notes on what was once installed are not ours.
    .filter((path) => !/\.git\/(logs|index|COMMIT)|\.claude\.json/.test(path))
    .filter((path) => /chief.of.staff/i.test(path + readFileSync(path, "latin1")));
  expect(traces).toEqual([]);
  expect(JSON.parse(rig.read(".claude/settings.local.json")).permissions).toEqual({ allow: ["Bash(ls)"] });
  expect((await rig.chief("uninstall")).stdout).toContain("Nothing of chief-of-staff is installed.");
});

test("a session that stays open through an uninstall and an init can use its approvals", async () => {
  const rig = await startRig();
  await rig.init(["builder"]);
  const builder = await rig.desktop("builder");
  await rig.member("builder", (it) => it.linked);
  await rig.git("init", "-q", "--bare", "../remote");
  await rig.json("uninstall");
  await rig.json("init", "--yes");
  const push = call("Bash", { command: "git push ../remote main" });
  expect(await rig.play(builder, push)).toContain("question 1");
  expect(readdirSync(join(appOf(rig), "app/links"))).toHaveLength(1);

  // Without that file the backup hook asks beside the link.
  rmSync(join(appOf(rig), "app/links"), { recursive: true });
  await rig.answer("1 yes");
  await rig.model.heard(builder, "1 yes");
  await builder.idle();
  expect(await rig.play(builder, push)).toContain("main -> main");
  expect(await rig.play(builder, push)).toContain("question 2");
});

test("someone else's marketplace of our name is neither replaced nor removed", async () => {
  const rig = await startRig();
  const plugins = [{ name: "inbox", source: "./inbox" }];
  rig.write(
    "../theirs/.claude-plugin/marketplace.json",
    JSON.stringify({ name: "chief-of-staff", owner: { name: "them" }, plugins }),
  );
  rig.write("../theirs/inbox/.claude-plugin/plugin.json", JSON.stringify({ name: "inbox" }));
  for (const args of [
    ["marketplace", "add", join(rig.root, "theirs")],
    ["install", "inbox@chief-of-staff"],
  ])
    await rig.run("claude", ["plugin", ...args], { check: true });
  const settings = () => rig.read("../config/settings.json");
  const before = settings();
  expect(await rig.chief("init", "--yes")).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("is there already"),
  });
  expect((await rig.chief("uninstall")).code).toBe(0);
  expect(settings()).toBe(before);
});
