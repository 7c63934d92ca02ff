import { cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { call, startRig, until } from "../rig/index.ts";
import { checkout } from "../support/checkout.ts";

/** This build as a later release, whose service marks what it says so that we can tell who answers. */
function release(rig, number) {
  const folder = join(rig.root, `release-${number}`);
  cpSync(join(checkout, "dist"), folder, { recursive: true });
  writeFileSync(
    join(folder, "build.json"),
    JSON.stringify({ version: `9${number}.0.0`, id: `r${number}`, builtAt: 0 }),
  );
  const service = join(folder, "lib/service.mjs");
  const marked = readFileSync(service, "utf8").replace(
    /(?<=`)Verified: |It is with the owner/g,
    `(release ${number}) $&`,
  );
  writeFileSync(service, marked);
  return (...args) => rig.run("node", [join(folder, "lib/chief.mjs"), ...args], { check: true });
}

test("a running session keeps its link, tools, hooks, gate and mail through more upgrades than are kept", async () => {
  const rig = await startRig({ installed: false });
  const first = join(process.env.OLD_DIST ?? join(checkout, "dist"), "lib/chief.mjs");
  await rig.run("ln", ["-s", first, join(rig.root, "bin/chief")], { check: true });
  const [builder] = await rig.team(["builder"], ["builder"]);
  const link = builder.linkPid();
  const versions = () => readdirSync(join(rig.env.HOME, ".local/share/chief-of-staff/app/versions"));
  const [original] = versions();

  for (const number of [1, 2, 3, 4]) {
    await release(rig, number)("tell", "builder", `mail ${number}`);
    expect((await rig.model.heard(builder, `mail ${number}`)).news).toContain(`(release ${number}) Verified: `);
    await builder.idle();
  }
  expect(versions()).not.toContain(original);
  expect(await rig.use(builder, "ask", { question: "Ship?", recommended: "Yes" })).toContain("(release 4)");
  const push = call("Bash", { command: "git push" });
  expect(await rig.play(builder, push)).toContain("question 2");

  // The older command puts nothing back, and the old link can start the new service by itself.
  await rig.killService();
  await until("the link has restarted it", async () => (await rig.json("service", "status")).pid);
  await rig.json("answer", "1 yes");
  expect((await rig.model.heard(builder, "answered your question 1")).news).toContain("(release 4) Verified: ");
  await builder.idle();
  await rig.json("service", "stop");
  expect(await rig.play(builder, push)).toContain("service cannot be reached");
  expect(builder.linkPid()).toBe(link);
});
