import { execFileSync } from "node:child_process";
import { cpSync, readdirSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { startRig } from "./rig/index.ts";
import { checkout } from "./rig/sandbox.ts";

test("the packed package runs outside the checkout, and sessions outlive its removal", async () => {
  const rig = await startRig({ installed: false });
  const npmEnv = { PATH: process.env.PATH, HOME: rig.env.HOME, npm_config_update_notifier: "false" };
  // dist/ is already built, and other tests are running from it.
  execFileSync("npm", ["pack", "--ignore-scripts", "--silent", "--pack-destination", rig.root], {
    cwd: checkout,
    env: npmEnv,
  });
  const tarball = join(
    rig.root,
    readdirSync(rig.root).find((name) => name.endsWith(".tgz")),
  );
  execFileSync("npm", ["install", "--global", "--offline", "--silent", "--prefix", rig.root, tarball], {
    cwd: rig.root,
    env: npmEnv,
  });

  await rig.team(["builder"]);
  await rig.run("chief-of-staff", ["tell", "builder", "from the package"], { check: true });
  await rig.killService();
  rmSync(join(rig.root, "lib"), { recursive: true });
  const { news } = await rig.model.heard(await rig.desktop("builder"), "The owner says: from the package");
  expect(news).toContain("Verified: M1");
});

test("npm start builds a clone and sets up the project that it is pointed at, with the owner's own claude", async () => {
  const rig = await startRig({ installed: false });
  const clone = join(rig.root, "clone");
  for (const name of ["package.json", "scripts", "src", "plugin"])
    cpSync(join(checkout, name), join(clone, name), { recursive: true });
  symlinkSync(join(checkout, "node_modules"), join(clone, "node_modules"));
  const npm = execFileSync("sh", ["-c", "command -v npm"], { encoding: "utf8" }).trim();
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
