import { existsSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { count, HOUR, MINUTE, SECOND, startInProcess } from "../fake/index.ts";

/** A file stands where the output of checks is kept, so that every try at checking a proof throws. */
async function startWithFailingProof() {
  const rig = await startInProcess();
  const [builder] = await rig.team(["builder"], ["builder"]);
  const obstacle = join(rig.stateDir(), "checks");
  writeFileSync(obstacle, "");
  await rig.use(builder, "report", { summary: "The manual", proof: [{ file: "README.md" }] });
  await rig.settle();
  const tries = () => count(rig.serviceLog(), "The effect verify failed");
  return { rig, builder, tries, mend: () => rmSync(obstacle) };
}

test("an effect that fails is shown at once, and is no more once a later try works", async () => {
  const { rig, mend } = await startWithFailingProof();
  expect((await rig.status()).problems).toEqual([
    expect.stringMatching(/^A report's proof could not be checked\. The cause: .*checks/),
  ]);
  mend();
  await rig.pass(5 * SECOND);
  expect(await rig.status()).toMatchObject({ problems: [], done: [{ verified: true }] });
});

test("an effect that keeps failing gets six tries, however often the service restarts, and more on carry-on", async () => {
  const { rig, builder, tries, mend } = await startWithFailingProof();
  await rig.pass(20 * SECOND);
  await rig.restartService();
  await rig.pass(HOUR);
  await rig.restartService();
  await rig.pass(MINUTE);
  expect(tries()).toBe(6);
  await rig.pageShows("We have stopped trying");
  expect(rig.alerts()).toEqual([expect.stringContaining("The work of builder waits for something that the service")]);
  expect(await rig.statusText()).not.toContain("Nothing needs you");
  expect([(await rig.status()).done, rig.model.turnsOf(builder).length], "nobody is blamed").toEqual([[], 2]);

  mend();
  await rig.act("carry_on");
  await rig.settle();
  expect(await rig.status()).toMatchObject({ problems: [], done: [{ verified: true }] });
});

test("a commit of the page that keeps failing is given up too", async () => {
  const rig = await startInProcess();
  await rig.team(["builder"], [], { commitPage: true, commitEvery: SECOND });
  await rig.settle();
  await rig.git("branch", "--force", "chief-status", "main");
  for (let round = 0; round < 8; round++) {
    await rig.tell("builder", `note ${round}`);
    await rig.pass(SECOND);
  }
  expect(count(rig.serviceLog(), "The effect commit_page failed")).toBe(6);
  await rig.problem("The status page could not be committed. We have stopped trying");

  expect(await rig.git("rev-parse", "chief-status"), "someone else's branch").toBe(await rig.git("rev-parse", "main"));
  await rig.git("branch", "--delete", "chief-status");
  await rig.act("carry_on");
  await rig.pass(SECOND);
  expect(await rig.git("show", "chief-status:docs/status.md")).toContain("8 messages wait for builder");
});

test("setup's hand-over does not return without the page, whatever became of writing it before", async () => {
  const rig = await startInProcess({ git: false });
  await rig.team(["builder"]);
  await rig.settle();
  const page = join(rig.project, "docs/status.md");
  rmSync(page);
  await rig.json("handOver", { waitForLinks: false });
  expect(existsSync(page)).toBe(true);
});
