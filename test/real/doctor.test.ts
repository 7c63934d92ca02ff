import { createHash } from "node:crypto";
import { once } from "node:events";
import { chmodSync, existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { expect, test } from "vitest";
import { startRig, until } from "../rig/index.ts";
import { duplicate } from "../rig/sandbox.ts";
import { startNtfy } from "../support/ntfy.ts";

async function doctor(rig, ...args) {
  const { code, stdout } = await rig.chief("doctor", "--json", ...args);
  const { ok, checks } = JSON.parse(stdout);
  const inState = (state) =>
    Object.fromEntries(checks.filter((it) => it.state === state).map((it) => [it.check, `${it.detail} ${it.fix}`]));
  expect([code, ok]).toEqual(Object.keys(inState("broken")).length > 0 ? [1, false] : [0, true]);
  return { ok: inState("ok"), warning: inState("warning"), broken: inState("broken") };
}

const saying = (text: string) => expect.stringContaining(text);

const snapshot = (...folders) =>
  folders.flatMap((folder) =>
    readdirSync(folder, { recursive: true, encoding: "utf8" }).map((name) => {
      const path = join(folder, name);
      return [path, statSync(path).isFile() && createHash("sha1").update(readFileSync(path)).digest("hex")];
    }),
  );

test("with no team the doctor makes its round trip, warns of a newer Claude Code, and changes nothing", async () => {
  const rig = await startRig();
  rig.wrapClaude('[ "$1" = --version ] && exec echo "2.10.0 (Claude Code)"; echo "$HOME" >"$0.home"');
  const before = snapshot(rig.env.HOME, rig.config, rig.project);
  const { ok, warning, broken } = await doctor(rig);
  expect(broken).toEqual({});
  expect(warning).toEqual({
    claude: saying("2.10.0 is newer than"),
    installation: saying("chief init"),
    plugin: saying("chief init"),
  });
  expect(ok.roundTrip).toContain("stopped from pushing");
  expect(snapshot(rig.env.HOME, rig.config, rig.project)).toEqual(before);
  expect([rig.model.turns, rig.alerts()]).toEqual([[], []]);
  expect(existsSync(readFileSync(join(rig.root, "bin/claude.home"), "utf8").trim())).toBe(false);

  rig.wrapClaude('[ "$1" = -p ] && { echo "unknown option --name" >&2; exit 1; }');
  expect((await doctor(rig)).broken).toEqual({ roundTrip: saying("linking a session: claude: unknown option --name") });
  rmSync(join(rig.root, "bin/claude"));
  const { stdout } = await rig.run("chief", ["doctor"], { env: { LANG: "zh_TW.UTF-8", PATH: join(rig.root, "bin") } });
  expect(stdout).toMatch(/故障 +Claude Code +PATH 上找不到 `claude` 指令.*\n +修正：/);
});

test("the doctor finds each broken link of a team, and its fixes work", async () => {
  const rig = await startRig();
  await rig.init(["builder", "reviewer"]);
  await rig.desktop("builder");
  await rig.member("builder", (it) => it.linked);
  const healthy = await doctor(rig, "--quick");
  expect([healthy.broken, healthy.warning]).toEqual([{}, {}]);
  expect(healthy.ok).toMatchObject({ member: saying("builder is linked"), desk: saying("http://") });
  expect(healthy.ok.service).toContain(`process ${await rig.servicePid()}.`);

  // A real failure of the server, so that the record of it is Claude Code's own.
  const app = join(rig.env.HOME, ".local/share/chief-of-staff/app");
  writeFileSync(join(app, "link.mjs"), "process.exit(1);");
  const reviewer = await rig.desktop("reviewer");
  const cache = join(rig.config, "mcp-needs-auth-cache.json");
  await until("the failure is on record", () => existsSync(cache));
  expect((await doctor(rig, "--quick")).broken).toEqual({
    installation: saying("link.mjs"),
    serverCache: saying(cache),
  });
  await rig.json("init");
  expect((await doctor(rig, "--quick")).broken).toEqual({
    serverCache: saying(cache),
    member: saying("reviewer is running without its link"),
  });
  rmSync(cache);
  await reviewer.close();
  await rig.desktop("reviewer");
  await rig.member("reviewer", (it) => it.linked);
  expect((await doctor(rig, "--quick")).broken).toEqual({});

  await rig.json("service", "stop");
  const local = JSON.parse(rig.read(".claude/settings.local.json"));
  const off = { enabledPlugins: { "chief@chief-of-staff": false }, disableAllHooks: true, crossSessionInbound: "hold" };
  rig.write(".claude/settings.local.json", JSON.stringify({ ...local, ...off }));
  rig.write(".claude/settings.json", "{,}");
  rig.write("docs/chief-of-staff.md", rig.read("docs/chief-of-staff.md").replace("sonnet", "sonnet |\n| Nonsense | 1"));
  expect((await doctor(rig, "--quick")).broken).toEqual({
    settings: saying("settings.json is not valid JSON"),
    plugin: saying("switched off"),
    hooks: saying("disableAllHooks"),
    inbox: saying("crossSessionInbound"),
    charter: saying("line"),
    service: saying("chief service start"),
  });

  const database = join(rig.stateDirs()[0], "team.db");
  const bytes = readFileSync(database).fill(7, 8192, 16_384);
  writeFileSync(database, bytes);
  const before = snapshot(rig.stateDirs()[0]);
  expect((await doctor(rig, "--quick")).broken.database).toContain("is damaged");
  expect(snapshot(rig.stateDirs()[0])).toEqual(before);
});

test("the doctor finds what is amiss on the machine, the desk and the phone, and its fixes work", async () => {
  const rig = await startRig();
  const ntfy = await startNtfy(rig);
  await rig.init(["builder"]);
  await rig.json("phone", "on", "--server", ntfy.url);
  const { port } = new URL((await rig.json("desk", "status")).address);
  const squatter = createServer().listen(Number(port), "127.0.0.2");
  await once(squatter, "listening");
  await rig.chief("desk", "share", "127.0.0.2");
  await ntfy.stop();
  await rig.json("phone", "test");
  await rig.problem("ntfy server cannot be reached");
  chmodSync(rig.stateDirs()[0], 0o755);
  await rig.git("config", "user.name", "");

  const found = await doctor(rig, "--quick");
  expect(found.broken).toEqual({ desk: saying(port), phone: saying("chief phone test") });
  expect(found.warning).toEqual({
    state: saying("chmod 700"),
    git: saying("user.name"),
    team: saying("Problems on the status page"),
  });

  chmodSync(rig.stateDirs()[0], 0o700);
  await rig.git("config", "--unset", "user.name");
  await Promise.all([ntfy.start(), once(squatter.close(), "close")]);
  await rig.killService();
  await until("the status lists no problem", async () => (await rig.status()).problems.length === 0);
  const mended = await doctor(rig, "--quick");
  expect([mended.broken, mended.warning]).toEqual([{}, {}]);

  rmSync(join(rig.root, "bin/notify-send"));
  const bare = { PATH: join(rig.root, "bin") };
  const { stdout } = await rig.run("chief", ["doctor", "--quick"], { env: bare });
  expect(stdout).toMatch(/BROKEN +Git +There is no `git` command.*warning +Notifications +There is no `notify-send`/s);
  const blocked = await rig.run("chief", ["doctor", "--quick"], {
    env: { XDG_STATE_HOME: join(rig.project, "README.md") },
  });
  expect(blocked.stdout).toMatch(/BROKEN +State folder .*README.md is no folder that you can write to/);
});

test("any command repairs a plugin whose Node is gone, and init what is damaged, in the copy that the app loads too", async () => {
  const rig = await startRig();
  const oldNode = join(rig.root, "old-node");
  duplicate(process.execPath, oldNode);
  await rig.run(oldNode, [join(rig.root, "bin/chief"), "init", "--yes"], { check: true });
  rmSync(oldNode);
  expect((await doctor(rig, "--quick")).broken).toEqual({ pluginNode: saying(oldNode) });
  await rig.json("status");
  const installed = JSON.parse(rig.read("../config/plugins/installed_plugins.json"));
  const [{ installPath: cached }] = installed.plugins["chief@chief-of-staff"];
  const builder = await rig.desktop("builder", { args: ["--plugin-dir", cached] });
  await rig.member("builder", (it) => it.linked);
  await builder.close();
  writeFileSync(join(cached, "hooks/hooks.json"), "{}");
  expect((await doctor(rig, "--quick")).broken).toEqual({ installation: saying(join(cached, "hooks/hooks.json")) });

  const versions = join(rig.env.HOME, ".local/share/chief-of-staff/app/versions");
  writeFileSync(join(versions, readdirSync(versions)[0], "lib/service-main.mjs"), "import {");
  await rig.killService();
  expect((await doctor(rig, "--quick")).broken).toEqual({ installation: saying("chief init") });
  await rig.json("init");
  expect((await doctor(rig, "--quick")).broken).toEqual({});
});
