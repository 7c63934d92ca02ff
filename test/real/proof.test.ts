import { expect, test } from "vitest";
import { call, say, signedIn, startRig, usageLimit } from "../rig/index.ts";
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

test.for([
  ["in the background", {}],
  ["that it waits for", { CLAUDE_CODE_DISABLE_BACKGROUND_TASKS: "1" }],
])("a subagent %s commits and pushes as its member, and one that dies on a limit reviews nothing", async ([, env]) => {
  const rig = await startRig();
  await rig.git("clone", "-q", "--bare", ".", "../remote");
  await rig.git("remote", "add", "origin", "../remote");
  await rig.team(["builder", "reviewer"]);
  await rig.set({ gate: "none" });
  const launch = { args: ["--allowedTools", "Bash,Agent"], env: { ...signedIn, ...env } };
  const [builder, reviewer] = await Promise.all(["builder", "reviewer"].map((name) => rig.desktop(name, launch)));
  const report = (session, input) => verdictOn(rig, session, input, () => rig.json("log", "--kind", "proof_checked"));
  /** Resolves once the session has been shown `outcome`. */
  async function delegate(session, steps, outcome: string) {
    const task = `Task of ${session.name}`;
    rig.model.on(session, "Delegate", call("Agent", { description: "work", prompt: task }));
    rig.model.onSubagent(task, ...steps);
    await session.type("Delegate");
    await rig.model.heard(session, outcome);
    await session.idle();
  }

  const command = "git commit -q --allow-empty -m Work && git push -q origin HEAD";
  await delegate(builder, [call("Bash", { command }), say("All committed")], "All committed");
  const proof = [{ commit: "HEAD" }];
  expect(await report(builder, { summary: "The work", proof })).toBe("holds");
  await rig.pageShows("builder (untested, pushed to origin/main): The work");

  await delegate(reviewer, [usageLimit(Math.ceil(Date.now() / 1000 + 3600) * 1000)], "hit your limit");
  expect(await report(reviewer, { summary: "Fine", proof, verdict: "PASS" })).toBe("failed");
  await rig.model.heard(reviewer, "subagent died before it had finished");
});
