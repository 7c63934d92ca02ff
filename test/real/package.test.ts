import { readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { withoutShell } from "../../src/claude/plugin/files.ts";
import { call, startRig, until } from "../rig/index.ts";
import { cloneWithModules, pack } from "../rig/packages.ts";
import { findProgram } from "../support/programs.ts";

test("a team set up through npx outlives the npx cache", async () => {
  const rig = await startRig({ installed: false });
  const npx = ["exec", "--offline", "--yes", "--no-update-notifier", "--package", await pack(rig), "--call"];
  const commands =
    'chief-of-staff init --yes >&2 && chief tell builder "from the package" >&2 && chief service status --json';
  const { pid } = JSON.parse((await rig.run(findProgram("npm"), [...npx, commands], { check: true })).stdout);
  rmSync(join(rig.env.HOME, ".npm/_npx"), { recursive: true });
  process.kill(pid, "SIGKILL");

  const { news } = await rig.model.heard(await rig.desktop("builder"), "The owner says: from the package");
  expect(news).toContain("Verified: M1");
});

test("npm start builds a clone and sets up the project that it is pointed at, with the owner's own claude", async () => {
  const rig = await startRig({ installed: false });
  const [npm, clone] = [findProgram("npm"), cloneWithModules(rig)];
  const start = (...args) =>
    rig.run(npm, ["--prefix", clone, "--no-update-notifier", "start", "--silent", "--", "-C", "project", ...args], {
      cwd: rig.root,
    });

  expect(await start("init", "--yes")).toMatchObject({ code: 0, stderr: "" });
  symlinkSync(join(clone, "dist/lib/chief.mjs"), join(rig.root, "bin/chief"));
  await rig.desktop("builder");
  await rig.member("builder", (it) => it.linked);
  expect(JSON.parse((await start("--json")).stdout).sessions.map((it) => it.name)).toEqual([
    "builder",
    "reviewer",
    "chief-of-staff",
  ]);
});

test("the hooks that Windows gets keep the gate shut when a link dies, and ask nothing twice while it lives", async () => {
  const rig = await startRig();
  await rig.team(["builder"]);
  const plugin = join(rig.env.HOME, ".local/share/chief-of-staff/app/marketplace/plugin");
  const hooks = join(plugin, "hooks/hooks.json");
  writeFileSync(hooks, withoutShell(readFileSync(hooks, "utf8"), process.execPath, plugin));
  rmSync(join(plugin, "hooks/guard.sh"));
  const builder = await rig.tui("builder");
  await rig.member("builder", (it) => it.linked);
  expect(await rig.play(builder, call("Bash", { command: "echo free" }))).toBe("free");
  expect(await builder.screen()).not.toContain("/reload-plugins");

  process.kill(builder.linkPid(), "SIGKILL");
  await until("the link has gone", () => !builder.linkPid());
  await rig.play(builder, call("Bash", { command: "git push" }));
  expect((await rig.status()).questions).toMatchObject([{ kind: "approval", from: "builder" }]);
  await builder.shows("/reload-plugins");
});
