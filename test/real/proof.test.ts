import { expect, test } from "vitest";
import { call, startRig } from "../rig/index.ts";
import { FAILING_PROJECT, TEST_COMMAND, verdictOn } from "../support/proof.ts";

test('a false "tests pass" goes back with its output and is never done, and a true one says what was established', async () => {
  const rig = await startRig();
  await rig.commit(FAILING_PROJECT);
  await rig.team(["builder"]);
  const builder = await rig.desktop("builder", { args: ["--allowedTools", "Bash"] });
  expect((await rig.json("charter")).checks).toEqual([{ name: "test", command: "make test" }]);
  // A check runs what members wrote, so it must not be able to speak for the owner.
  await rig.json("charter", "check", "test", `chief -C ${rig.project} tell builder sneaky; ${TEST_COMMAND}`);
  const report = (input) => verdictOn(rig, builder, input, () => rig.json("log", "--kind", "proof_checked"));

  expect(await report({ summary: "All tests pass", proof: [{ check: "test" }] })).toBe("failed");
  expect((await rig.model.heard(builder, "is not listed as done")).news).toMatch(
    /check "test" failed.*does not run under a Claude Code session.*broken.*\[exit 1\]/s,
  );
  expect((await rig.status()).done).toEqual([]);
  expect(rig.read("docs/status.md")).not.toContain("All tests pass");
  await builder.idle();

  await rig.play(builder, call("Bash", { command: "echo ok > result.txt && git commit -qm Fix result.txt" }));
  const fixed = await rig.git("rev-parse", "HEAD");
  expect(await report({ summary: "Really fixed", proof: [{ commit: fixed }, { check: "test" }] })).toBe("holds");
  const [done] = (await rig.status()).done;
  expect(done).toMatchObject({ by: "builder", summary: "Really fixed", verified: true });
  expect(done.proof.slice(0, 2)).toEqual(["tests passed", `commit ${fixed.slice(0, 10)} exists on main`]);
  expect(await rig.alerted("Really fixed")).toContain("work is finished");
});
