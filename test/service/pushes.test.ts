// "Pushed" is what a remote itself says.
import { once } from "node:events";
import { existsSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { call, SECOND, startInProcess } from "../fake/index.ts";
import { commitAs, teamThatReports } from "../support/proof.ts";

async function start(settings = { gate: [] }) {
  const rig = await startInProcess();
  await rig.git("clone", "-q", "--bare", ".", "../remote");
  await rig.git("remote", "add", "origin", "../remote");
  const { sessions, report, done } = await teamThatReports(rig, ["builder", "reviewer"], "echo '# pass 12'", settings);
  const [builder, reviewer] = sessions;
  async function run(command: string) {
    await rig.play(builder, call("Bash", { command }));
    await rig.settle();
  }
  async function deliver(name: string, more = {}) {
    const commit = await commitAs(rig, builder, { [name]: "" });
    await report(builder, { summary: `Made ${name}`, proof: [{ commit }], ...more });
    return commit;
  }
  const established = async () => (await done()).map(({ proof }) => proof[0]);
  return { rig, builder, reviewer, report, done, run, deliver, established };
}

test("a step that is built, tested, reviewed, merged and pushed is one line and one alert", async () => {
  const { rig, builder, reviewer, report, done, run } = await start({});
  await rig.json("allow", { sentence: "Push what has passed", kind: "push" });
  await run("git switch -qc step");
  const commit = await commitAs(rig, builder, { "a.txt": "" });
  await report(builder, { summary: "The basket", proof: [{ commit }, { check: "test" }], next: "reviewer" });
  await report(reviewer, { proof: [{ commit }], verdict: "PASS", next: "builder" });
  await rig.pass(5 * SECOND);
  await rig.statusText();
  await run("git switch -q main && git merge --no-ff --no-edit step && git push -q origin main && git branch -d step");
  expect(await done()).toMatchObject([{ tested: true, reviewed: true, pushed: true }]);
  expect(await report(builder, { summary: "Pushed", proof: [{ pushed: "main" }, { check: "test" }] })).toBe("holds");
  await rig.pass(30 * SECOND);

  const [, section] = /Done since you last looked\n(.*)/s.exec(await rig.statusText());
  expect(section).toBe("- builder (12 tests passed, reviewed, pushed to origin/main): The basket");
  expect(rig.alerts()).toEqual([expect.stringContaining("work is finished")]);
});

test("a merge that brings in a member's new work is that member's, and another's push of a rebase hides nobody's", async () => {
  const { rig, builder, reviewer, report, done, run, deliver } = await start();
  await rig.git("branch", "step");
  const theirs = await commitAs(rig, reviewer, { theirs: "" });
  await report(reviewer, { summary: "Theirs", proof: [{ commit: theirs }] });
  await run("git switch -q step");
  await commitAs(rig, builder, { mine: "" });
  await run("git merge --no-edit main && git push -q origin step");
  await report(builder, { summary: "Mine", proof: [{ pushed: "HEAD" }] });
  expect((await done()).map(({ summary }) => summary).sort()).toEqual(["Mine", "Theirs"]);

  await deliver("late");
  await rig.play(
    reviewer,
    call("Bash", { command: "git switch -q main && git cherry-pick step && git push -q origin main" }),
  );
  await report(reviewer, { summary: "Pushed", proof: [{ pushed: "HEAD" }] });
  expect((await done()).map(({ summary }) => summary)).toContain("Made late");
});

test("a push is found before or after the report, by address, from a script, and under someone else's commit", async () => {
  const { rig, builder, report, run, deliver, established } = await start();
  const first = await commitAs(rig, builder, { early: "" });
  await run("git init -q --bare ../backup && git push -q ../backup HEAD:feature");
  await report(builder, { proof: [{ commit: first }] });
  expect(await established()).toEqual(["untested, pushed to backup/feature"]);

  await deliver("scripted");
  rig.write("../ship.sh", "git push -q origin main");
  await run("sh ../ship.sh");
  expect(await established()).toEqual(Array(2).fill("untested, pushed to origin/main"));

  await deliver("buried");
  const onTop = "cd ../remote && git update-ref refs/heads/main $(git commit-tree main^{tree} -p main -m Theirs)";
  await run(`git push -q origin main && (${onTop})`);
  expect((await established()).at(-1)).toBe("untested, pushed to origin/main");
  expect(await rig.git("rev-parse", "origin/main"), "no ref of the member's moves").toBe(
    await rig.git("rev-parse", "HEAD"),
  );
});

test("a push into this very repository is none, and one under a bot's commit on a branch that we lack is found", async () => {
  const { rig, builder, report, run, deliver, established } = await start();
  await run("git switch -qc step");
  const commit = await deliver("a");
  await run("git push -q . step:main");
  expect(await report(builder, { proof: [{ pushed: commit }] })).toBe("failed");

  const bot = "cd ../remote && git update-ref refs/heads/pr $(git commit-tree pr^{tree} -p pr -m Bot)";
  await run(`git push -q origin HEAD:pr && (${bot})`);
  await run("git push -q origin HEAD:another");
  expect([await established(), (await rig.log({ kind: "pushed" })).length]).toEqual([
    ["untested, pushed to origin/pr"],
    1,
  ]);
});

test("a push that the remote refused, and a forged record of one, are no push", async () => {
  const { rig, builder, report, done, run, deliver } = await start();
  const commit = await deliver("a");
  await rig.git("-C", "../remote", "config", "receive.hideRefs", "refs/heads/main");
  await run("git push orign main");
  await run("git push origin main; git update-ref refs/remotes/origin/main HEAD");
  expect(await report(builder, { proof: [{ pushed: commit }] })).toBe("failed");
  await rig.model.heard(builder, "is on no remote");
  expect(await done()).toMatchObject([{ verified: true, pushed: false }]);
});

/** A remote on loopback that wants a password. */
async function startLockedRemote() {
  const requests = [];
  const server = createServer(({ url }, response) => {
    requests.push(url);
    response.writeHead(401, { "www-authenticate": 'Basic realm="git"' }).end();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  return { url: `http://127.0.0.1:${server.address().port}/shop.git`, requests };
}

test("a remote that wants a password prompts nobody, blames nobody, and leaves the push unknown", async () => {
  const { rig, builder, report, deliver, established } = await start();
  const [{ url, requests }, askpass] = [await startLockedRemote(), join(rig.root, "askpass")];
  writeFileSync(askpass, '#!/bin/sh\ntouch "$0.asked"\n', { mode: 0o755 });
  await rig.git("config", "core.askPass", askpass);
  await rig.git("config", "http.proxy", "");
  const commit = await deliver("a");
  await rig.git("push", "-q", "origin", "main");
  await rig.git("remote", "set-url", "origin", url);
  expect(await report(builder, { proof: [{ pushed: commit }] })).toBe("holds");
  expect([await established(), requests.length > 0, existsSync(`${askpass}.asked`)]).toEqual([
    ["untested, push not confirmed"],
    true,
    false,
  ]);

  await rig.git("remote", "set-url", "origin", "../remote");
  await rig.act("carry_on");
  await rig.settle();
  expect(await established()).toEqual(["untested, pushed to origin/main"]);
});

test("an address that the gate kept a member from is not contacted", async () => {
  const { rig, run, deliver } = await start({});
  const { url, requests } = await startLockedRemote();
  await rig.git("config", "http.proxy", "");
  await deliver("a");
  await run(`git push ${url} main`);
  expect([(await rig.status()).questions.length, requests]).toEqual([1, []]);
});
