import { execFileSync } from "node:child_process";
import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { startRig } from "./rig/index.ts";
import { checkout } from "./rig/sandbox.ts";

test("the packed package runs outside the checkout, and sessions outlive its removal", async () => {
  const rig = await startRig({ installed: false });
  // dist/ is already built, and other tests are running from it.
  execFileSync("npm", ["pack", "--ignore-scripts", "--silent", "--pack-destination", rig.root], { cwd: checkout });
  const tarball = join(
    rig.root,
    readdirSync(rig.root).find((name) => name.endsWith(".tgz")),
  );
  execFileSync("npm", ["install", "--global", "--offline", "--silent", "--prefix", rig.root, tarball], {
    cwd: rig.root,
  });

  await rig.team(["builder"]);
  await rig.run("chief-of-staff", ["tell", "builder", "from the package"], { check: true });
  await rig.killService();
  rmSync(join(rig.root, "lib"), { recursive: true });
  const { news } = await rig.model.heard(await rig.desktop("builder"), "The owner says: from the package");
  expect(news).toContain("Verified: M1");
});
