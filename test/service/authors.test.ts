// Who made a commit follows from what the sessions did.
import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { call, MINUTE, say, startInProcess, until } from "../fake/index.ts";
import { commitAs, teamThatReports } from "../support/proof.ts";

const bash = (command: string) => call("Bash", { command });
const HEAD = [{ commit: "HEAD" }];

async function start() {
  const rig = await startInProcess();
  const { sessions, report, done } = await teamThatReports(rig, ["builder", "idler"], "true");
  const makers = async (revision = "HEAD") => {
    await rig.settle();
    return rig.engine().team.find("facts", await rig.git("rev-parse", revision))?.all[0].by ?? [];
  };
  /** The session stays in its command, before `then`, until the function that this returns is called. */
  async function hold(session, then: string) {
    const [began, go] = ["began", "go"].map((name) => join(rig.root, `${session.name}-${name}`));
    rig.model.on(
      session,
      "hold",
      bash(`touch ${began}; until [ -e ${go} ]; do sleep 0.01; done; ${then}`),
      say("Done."),
    );
    await session.type("hold");
    await until("its command has begun", () => existsSync(began));
    return () => {
      writeFileSync(go, "");
      return session.idle();
    };
  }
  return { rig, builder: sessions[0], idler: sessions[1], report, done, makers, hold };
}

test("a member that committed nothing gets no credit for HEAD, and the real author cannot pass it", async () => {
  const { rig, builder, idler, report, done } = await start();
  await commitAs(rig, builder, { "a.txt": "a" });
  await rig.play(idler, bash("git commit -m 'Change a.txt'"));
  expect(await report(idler, { proof: HEAD })).toBe("failed");
  await rig.model.heard(idler, "is the work of builder");
  expect(await report(builder, { proof: HEAD, verdict: "PASS" })).toBe("failed");
  expect(await done()).toEqual([]);

  await rig.git("add", "docs");
  await rig.git("commit", "-qm", "The charter");
  await report(idler, { proof: [{ check: "test" }] });
  expect(await done()).toMatchObject([
    { verified: false, proof: expect.arrayContaining(["tests passed, committed by builder"]) },
  ]);
});

test("a member that was handed a commit adds its check to the author's line", async () => {
  const { rig, builder, idler, report, done } = await start();
  await commitAs(rig, builder, { "a.txt": "a" });
  await report(builder, { summary: "Made a", proof: HEAD, next: "idler" });
  expect(await rig.use(idler, "report", { summary: "It runs", proof: [...HEAD, { check: "test" }] })).toContain(
    "adds to the work that builder reported",
  );
  await rig.settle();
  expect(await done()).toMatchObject([{ by: "builder", summary: "Made a", verified: true, tested: true }]);
});

test("an old commit is nobody's new work for being on the remote", async () => {
  const { rig, idler, report, done } = await start();
  await rig.git("clone", "-q", "--bare", ".", "../remote");
  await rig.git("remote", "add", "origin", "../remote");
  await rig.pass(MINUTE);
  expect(await report(idler, { proof: [...HEAD, { pushed: "HEAD" }] })).toBe("failed");
  await rig.pass(MINUTE);
  await report(idler, { proof: [{ pushed: "HEAD" }, { check: "test" }] });
  expect(await done()).toMatchObject([{ verified: false, pushed: true }]);
});

test("a job that makes no commit has a line of its own, and anyone may test a commit that was reported", async () => {
  const { rig, builder, idler, report, done } = await start();
  await rig.git("add", "docs");
  await commitAs(rig, builder, { "a.txt": "a" });
  await report(builder, { summary: "Job one", proof: HEAD });
  expect(await report(idler, { proof: [...HEAD, { check: "test" }] })).toBe("holds");
  rig.write("findings.md", "Text");
  await report(builder, { summary: "Job two", proof: [{ file: "findings.md" }, { check: "test" }] });
  expect((await done()).map(({ summary, proof }) => [summary, proof[0]])).toEqual([
    ["Job one", "tests passed"],
    ["Job two", "tests passed, no new commit"],
  ]);
});

test.for([
  "git rebase main step",
  "git switch step && git pull --rebase . main",
  "git cherry-pick step",
  "git switch step && git commit --amend -m Reworded",
])("after another member's `%s` the work is still its author's, and is listed once", async (command) => {
  const { rig, builder, idler, report, done } = await start();
  await rig.git("switch", "-qc", "step");
  await commitAs(rig, builder, { "a.txt": "a" });
  await report(builder, { summary: "The basket", proof: HEAD });
  await rig.git("switch", "-q", "main");
  await rig.commit({ "b.txt": "b" });
  await rig.play(idler, bash(command));
  await rig.pass(MINUTE);
  if (!command.includes("amend")) expect(await report(idler, { proof: HEAD })).toBe("failed");
  expect(await report(builder, { proof: HEAD, verdict: "PASS" })).toBe("failed");
  expect(await report(builder, { summary: "The basket, anew", proof: HEAD })).toBe("holds");
  expect(await done()).toMatchObject([{ by: "builder", summary: "The basket, anew" }]);
});

test("the owner's commit does not go to a member that is running its tests, and a command may wait for long", async () => {
  const { rig, builder, idler, makers, hold } = await start();
  const finishTests = await hold(idler, "make test");
  await rig.commit({ "a.txt": "a" });
  await finishTests();
  expect(await makers()).toEqual([]);

  const finish = await hold(builder, "git commit -q --allow-empty -F README.md");
  rig.jump(20 * MINUTE);
  await rig.play(idler, bash("true"));
  await finish();
  expect(await makers()).toEqual(["builder"]);
});

test("a check alone does not pass uncommitted work on an earlier job's commit, and a file's job ignores scratch", async () => {
  const { rig, builder, idler, report } = await start();
  await rig.git("add", "docs");
  await commitAs(rig, builder, { "a.txt": "a" });
  await rig.use(builder, "report", { summary: "No proof yet" });
  await rig.pass(MINUTE);
  expect(await report(builder, { proof: HEAD })).toBe("holds");
  await rig.pass(MINUTE);
  await rig.play(idler, bash("echo Text > findings.md; echo noise > scratch.log"));
  expect(await report(idler, { proof: [{ file: "findings.md" }, { check: "test" }] })).toBe("holds");

  await rig.act("set_check", { name: "other", value: "true" });
  rig.write("a.txt", "broken");
  for (const session of [builder, idler]) expect(await report(session, { proof: [{ check: "other" }] })).toBe("failed");
});

test("a commit that no session made is said to have no known author", async () => {
  const { rig, builder, report, done } = await start();
  await rig.commit({ "a.txt": "a" });
  await report(builder, { proof: HEAD });
  expect((await done())[0].proof[0]).toBe("untested, author unknown");
});

test("a commit goes to the command that made it, while another member's runs in the same checkout", async () => {
  const { rig, builder, idler, makers, hold } = await start();
  const finish = await hold(idler, "git commit -q --allow-empty -m 'By the idler'");
  await rig.play(builder, bash("git commit -q --allow-empty -m 'By the builder'"));
  await finish();
  expect([await makers("HEAD~"), await makers()]).toEqual([["builder"], ["idler"]]);
});

test("scripts, aliases, amending, rebasing and other worktrees make commits, and fetching one does not", async () => {
  const { rig, builder, idler, makers } = await start();
  rig.write("save.sh", "git commit -q --allow-empty -m Saved");
  await rig.git("config", "alias.ci", "commit --allow-empty");
  await rig.git("worktree", "add", "-qb", "side", "../side");
  await rig.play(idler, bash("cd ../side && touch s && git add s && git commit -qm Side"));
  expect(await makers("side")).toEqual(["idler"]);
  const commands = ["sh save.sh", "git ci -m Alias", "git commit --amend --allow-empty -m Again", "git rebase side"];
  for (const command of commands) {
    const before = await rig.git("rev-parse", "HEAD");
    await rig.play(builder, bash(command));
    expect([await makers(), (await rig.git("rev-parse", "HEAD")) === before], command).toEqual([["builder"], false]);
  }
  await rig.git("branch", "outside", await rig.git("commit-tree", "HEAD^{tree}", "-p", "HEAD", "-m", "Outside"));
  await rig.play(builder, bash("git pull --ff-only . outside"));
  expect([await rig.git("log", "-1", "--format=%s"), await makers()]).toEqual(["Outside", []]);
});

test("a commit that a script made does not go stale while its author is asked about it", async () => {
  const { rig, builder, report } = await start();
  rig.write("save.sh", "git commit -q --allow-empty -m Saved");
  await rig.play(builder, bash("sh save.sh"));
  await rig.pass(MINUTE);
  expect(await report(builder, { proof: HEAD })).toBe("holds");
});

test("a commit that is made while the service is down, or by a member with no link, has its author", async () => {
  const { rig, builder, makers, hold } = await start();
  const finish = await hold(builder, "git commit -q --allow-empty -F README.md");
  await rig.status();
  rig.stopService();
  const finished = finish();
  await until("it has committed", async () => (await rig.git("log", "-1", "--format=%s")) === "# Shop");
  await rig.startService();
  await finished;
  expect(await makers()).toEqual(["builder"]);

  await rig.act("add_member", { name: "unlinked" });
  const unlinked = await rig.open("unlinked", { hasLink: false });
  await rig.settle();
  await commitAs(rig, unlinked, { "a.txt": "a" });
  expect(await makers()).toEqual(["unlinked"]);
});
