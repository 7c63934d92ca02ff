// The owner is in control, with the real binary: a freeze stops, a yes covers what was shown, and nothing fails open.
import { chmodSync, existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { call, say, startRig, until, usageLimit } from "../rig/index.ts";
import { runningIn } from "../rig/processes.ts";
import { isRunning } from "../rig/sessions.ts";
import { addRemote, approvalsOf, bash, killLink, PUSH } from "../support/gate.ts";
import { commitAs, verdictOn } from "../support/proof.ts";

const FROZEN = "The owner has frozen your work";
const BYPASS = { mode: "bypassPermissions" };

test("members that push in a loop, in manual and in bypass mode, start no push after `chief freeze` returns", async () => {
  const rig = await startRig({ unprivileged: true });
  await addRemote(rig);
  await rig.team(["careful", "bold"]);
  const members = await Promise.all([rig.desktop("careful"), rig.desktop("bold", BYPASS)]);
  await rig.json("allow", "add", "Push away", "--kind", "push");
  const [log, hook] = [join(rig.project, ".git/pushes"), join(rig.project, ".git/hooks/pre-push")];
  rig.write(".git/hooks/pre-push", `#!/bin/sh\necho "$CLAUDE_PID" >>${log}\n`);
  chmodSync(hook, 0o755);
  const pushers = () => (existsSync(log) ? readFileSync(log, "utf8").trim().split("\n") : []);
  const isRefused = (member) => rig.model.turnsOf(member).filter((turn) => turn.news.includes(FROZEN)).length > 2;
  for (const member of members) {
    const push = bash(`git push origin main:${member.name}`);
    rig.model.on(member, "loop", ...Array(1000).fill(() => (isRefused(member) ? say("Stopped.") : push)));
    await member.type("loop");
  }
  await until("both have pushed", () => pushers().length > 5 && new Set(pushers()).size === 2);

  expect((await rig.json("freeze")).frozen).toEqual(expect.arrayContaining(["careful", "bold"]));
  const begun = pushers().length;
  const { stdout } = await rig.chief("status");
  expect(stdout).toMatch(/bold ran this .*: git push origin main:bold/);
  for (const { name } of members) await rig.member(name, (it) => it.lastMessage === "Stopped.");
  // On a busy machine git may reach its hook late, in a push that the owner was told is running.
  expect(pushers().length - begun).toBeLessThanOrEqual(stdout.match(/(Still running|Has ended) for/g)?.length ?? 0);

  const [, bold] = members;
  rig.model.onSubagent("subagent, list it", bash("ls"));
  expect(await rig.play(bold, call("Agent", { description: "List", prompt: "subagent, list it" }))).toContain(FROZEN);
  await killLink(rig, bold);
  expect(await rig.play(bold, bash("ls"))).toContain(FROZEN);
  await rig.json("service", "stop");
  for (const member of members) expect(await rig.play(member, bash("ls"))).toContain(FROZEN);
  expect(await rig.play(bold, call("Read", { file_path: join(rig.project, "README.md") }))).not.toContain(FROZEN);
});

test("an approved command in the background is named by a freeze, and has not worked until it has ended", async () => {
  const rig = await startRig({ unprivileged: true });
  await rig.team(["builder"]);
  const builder = await rig.desktop("builder", BYPASS);
  await rig.member("builder", (it) => it.linked);
  const command = "until [ -e end ]; do sleep 0.05; done; false";
  await rig.use(builder, "ask", { question: "May I?", recommended: "Yes", command });
  rig.model.on(builder, "Approved.", call("Bash", { command, run_in_background: true }), say("Begun."));
  await rig.json("answer", "1 yes");
  await rig.member("builder", (it) => it.lastMessage === "Begun.");
  const endings = () => rig.json("log", "--kind", "approved_call_ended");

  expect((await rig.chief("freeze")).stdout).toMatch(/Still running for builder.*until \[/);
  expect(await endings()).toEqual([]);
  rig.write("end", "");
  await until("its end is told", async () => (await rig.chief("status")).stdout.includes("Has ended for builder"));
  expect(await endings()).toMatchObject([{ text: "What you approved in question 1 failed." }]);
});

test("plain words freeze the team while the chief is at its limit, and `chief stop` works with no service", async () => {
  const rig = await startRig();
  const [builder] = await rig.team(["builder"], ["builder"]);
  const chief = await rig.desktop("chief-of-staff");
  await rig.member("chief-of-staff", (it) => it.linked);
  rig.model.outage(chief, usageLimit(Date.now() + 3_600_000));
  await chief.type("stop everything!! nobody touch main");
  await chief.shows("Everyone is frozen");
  expect(await rig.play(builder, bash("ls"))).toContain(FROZEN);

  rig.model.on(builder, "lifted the freeze", bash("ls"), say("Going on."));
  await rig.json("carry-on");
  await rig.member("builder", (it) => it.lastMessage === "Going on." && it.state === "idle");
  await rig.json("service", "stop");
  expect(await rig.json("stop", "builder")).toEqual({ frozen: ["builder"] });
  expect(await rig.play(builder, bash("ls"))).toContain(FROZEN);
  await rig.json("service", "start");
  expect((await rig.status()).frozen).toEqual(["builder"]);
});

test("a commit made after the yes does not go out, nor an unreviewed one under a condition, and a reviewed one does unasked", async () => {
  const rig = await startRig({ unprivileged: true });
  const pushed = await addRemote(rig);
  await rig.team(["builder", "reviewer"]);
  await rig.git("push", "-q", "origin", "main");
  const [builder, reviewer] = await Promise.all([rig.desktop("builder", BYPASS), rig.desktop("reviewer", BYPASS)]);
  const base = await pushed();
  const shown = await commitAs(rig, builder, { "cart.js": "" });
  expect(await rig.play(builder, PUSH)).toContain("as question 1");
  await rig.json("answer", "1 yes");
  await rig.model.heard(builder, "Approved.");
  await builder.idle();
  const later = await commitAs(rig, builder, { "later.js": "" });
  expect(await rig.play(builder, PUSH)).toContain("as question 2");
  await rig.use(builder, "withdraw", { number: 2, why: "It needs a review" });

  await rig.json("allow", "add", "If the reviewer passed it, just push", "--when", "reviewed");
  const pass = (commit) =>
    verdictOn(rig, reviewer, { summary: "Sound", verdict: "PASS", proof: [{ commit }] }, () =>
      rig.json("log", "--kind", "proof_checked"),
    );
  await pass(shown);
  expect(await rig.play(builder, PUSH)).toContain("Change later.js: not reviewed");
  expect(await pushed()).toBe(base);
  await pass(later);
  await rig.allRead();
  await builder.idle();
  await rig.play(builder, PUSH);
  await rig.git("merge-base", "--is-ancestor", later, await pushed());
  expect(await rig.json("log", "--kind", "asked")).toHaveLength(2);
});

test("a service that does not answer is replaced, and with the state folder gone the gate stays shut", async () => {
  const rig = await startRig({ unprivileged: true });
  const pushed = await addRemote(rig);
  await rig.team(["builder"]);
  const builder = await rig.desktop("builder", BYPASS);
  await rig.member("builder", (it) => it.linked);
  async function suspend() {
    const pid = await rig.servicePid();
    process.kill(pid, "SIGSTOP");
    return pid;
  }
  const first = await suspend();
  expect(await rig.use(builder, "ask", { question: "Which?", recommended: "This" })).toContain("Question 1.");
  const second = await suspend();
  expect(await rig.json("service", "stop")).toMatchObject({ running: false, stopped: true });
  expect([isRunning(first), isRunning(second)]).toEqual([false, false]);

  const [stateDir] = rig.stateDirs();
  await until("the services that were started in its place have left", () => runningIn(stateDir).length === 0);
  rmSync(stateDir, { recursive: true });
  expect(await rig.play(builder, PUSH)).toContain("its records are gone");
  expect(await rig.play(builder, bash("ls"))).toContain("README.md");
  expect(await pushed()).toBe("");
  await rig.json("uninstall", "--purge", "--yes");
  expect(existsSync(join(rig.project, ".git/chief-of-staff-id"))).toBe(false);
});

test("a call that auto mode refuses joins the round, and a yes lets it run", async () => {
  const rig = await startRig();
  await rig.team(["builder"]);
  const builder = await rig.desktop("builder", { mode: "auto" });
  await rig.member("builder", (it) => it.linked);
  const step = bash('node -e \'fs.writeFileSync("made", "")\'');
  // The scripted model is no classifier, and auto mode refuses what it cannot classify.
  await rig.play(builder, step);
  await until("it is in the round", async () => (await approvalsOf(rig))[0]?.text.includes("auto mode refused it"));
  expect(existsSync(join(rig.project, "made"))).toBe(false);
  rig.model.on(builder, "Approved.", step, say("Made."));
  await rig.json("answer", "1 yes");
  await rig.member("builder", (it) => it.lastMessage === "Made.");
  expect(existsSync(join(rig.project, "made"))).toBe(true);
});
