// A team that was set up while the status page was committed on the working branch.
import { expect, test } from "vitest";
import { call, longCall, MINUTE, say, startInProcess } from "../fake/index.ts";

const PAGE = "docs/status.md";
const INTERVAL = 6 * MINUTE;

async function startTracked(settings = { commitPage: true }) {
  const rig = await startInProcess();
  const [builder] = await rig.team(["builder", "absent"], ["builder"], settings);
  await rig.settle();
  rig.stopService();
  await rig.git("add", "--force", "docs");
  await rig.git("commit", "-qm", "Track the page");
  await rig.git("branch", "old");
  // As that version left it between two of its commits.
  rig.write(PAGE, `${rig.read(PAGE)}\nNot committed yet.\n`);
  await rig.startService();
  await rig.settle();
  function beginWork() {
    const job = longCall(call("Bash", { command: "true" }));
    rig.model.on(builder, "work", job.step, say("Finished."));
    return builder.type("work").then(() => job);
  }
  /** Something happens that the page would show, and the time for a commit passes. */
  async function happen(words: string) {
    const before = rig.read(PAGE);
    await rig.tell("absent", words);
    await rig.pass(INTERVAL);
    expect(await rig.git("status", "--short", "--", "docs")).toBe("");
    return rig.read(PAGE) !== before;
  }
  return { rig, beginWork, happen, subject: () => rig.git("log", "-1", "--format=%s") };
}

test("until it is moved, the page is written and committed in one step, and only while nobody has open work", async () => {
  const { rig, beginWork, happen, subject } = await startTracked();
  const job = await beginWork();
  const before = await rig.git("rev-parse", "HEAD");
  expect(await happen("at work")).toBe(false);
  rig.write("README.md", "An edit\n");
  job.finish();
  expect([await happen("with an edit"), await rig.git("rev-parse", "HEAD")]).toEqual([false, before]);
  await rig.git("checkout", "README.md");
  expect([await happen("at rest"), await subject()]).toEqual([true, "Update the team's status page"]);
});

test("one question moves it over, and a branch that still tracks it comes to no harm", async () => {
  const { rig, beginWork, happen, subject } = await startTracked();
  await rig.restartService();
  const job = await beginWork();
  expect((await rig.status()).questions).toMatchObject([
    { number: 1, blocks: null, text: expect.stringContaining(PAGE) },
  ]);
  await rig.answer("1 yes");
  await rig.pass(MINUTE);
  expect(await rig.git("ls-files", PAGE)).toBe(PAGE);
  job.finish();
  expect([await happen("moved"), await subject()]).toEqual([true, "Stop tracking the team's status page"]);
  expect([await rig.git("ls-files", PAGE), await rig.git("show", `chief-status:${PAGE}`)]).toEqual([
    "",
    expect.stringContaining("for absent"),
  ]);

  await rig.git("switch", "old");
  const commit = await rig.commit({ "old.txt": "work" });
  expect([await happen("on the old branch"), await rig.git("rev-parse", "HEAD")]).toEqual([false, commit]);
  await rig.git("switch", "main");
  await rig.settle();
  expect(rig.read(PAGE)).toContain("2 messages wait for absent");
  await rig.git("merge", "--no-edit", "old");
  expect([await happen("merged"), (await rig.status()).questions]).toEqual([true, []]);
});

test("after a no it is not asked again, and a page that may not be committed is not written", async () => {
  const { rig, happen, subject } = await startTracked({ commitPage: false });
  await rig.answer("1 no");
  await rig.restartService();
  expect([await happen("declined"), await subject(), (await rig.status()).questions]).toEqual([
    false,
    "Track the page",
    [],
  ]);
});

test("the question closes when the owner untracks the page themselves", async () => {
  const { rig, happen } = await startTracked();
  await rig.git("rm", "-q", "--cached", PAGE);
  await rig.git("commit", "-qm", "Untrack");
  expect([await happen("untracked"), (await rig.status()).questions]).toEqual([true, []]);
});
