import { mkdirSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { call, say, startRig, until } from "../rig/index.ts";

const WORKER_LINE = "Take everything meant for the owner";

test("status shows what each member is doing, in a worktree or a subfolder, and leaves guests alone", async () => {
  const rig = await startRig();
  await rig.team(["builder", "reviewer"]);
  const worktree = join(rig.root, "tree");
  await rig.git("worktree", "add", "-q", worktree, "-b", "work", "HEAD~1");
  mkdirSync(join(rig.project, "web"));
  const [builder, reviewer, guest] = await Promise.all([
    rig.tui("builder", { cwd: worktree }),
    rig.desktop("reviewer", { cwd: join(rig.project, "web"), args: ["--allowedTools", "Bash"] }),
    rig.desktop("visitor"),
  ]);

  const wait = { command: "until [ -e go ]; do sleep 0.1; done", description: "Wait for the build" };
  rig.model.on(reviewer, "review it", call("Bash", wait), say("All good.\n\x1b[31mNo\x1b[0m findings."));
  await reviewer.type("review it");
  await rig.member("reviewer", (it) => it.state === "working" && it.doing === "Bash: Wait for the build");
  rig.write("web/go", "");
  expect(await rig.member("reviewer", (it) => it.state === "idle" && it.lastMessage)).toMatchObject({
    lastMessage: "All good. No findings.",
    doing: null,
    context: { tokens: 21_050, window: 1_000_000 },
    stop: null,
  });
  expect((await rig.chief("peek", "reviewer")).stdout).toMatch(/reviewer: idle.*21k tokens \(2%\).*> All good\./s);
  const folder = readdirSync(join(rig.config, "projects")).find((name) => name.endsWith("web"));
  const transcript = join(rig.config, "projects", folder, `${reviewer.id()}.jsonl`);
  expect(await rig.json("-C", rig.root, "peek", transcript)).toMatchObject({
    name: "reviewer",
    state: "idle",
    context: { tokens: 21_050 },
  });

  rig.model.on(builder, "make it", call("Bash", { command: "touch made" }));
  await builder.type("make it");
  expect((await rig.model.heard(builder, "make it")).news).toContain(WORKER_LINE);
  await rig.member("builder", (it) => it.state === "waiting" && it.waitingFor === "owner");
  await builder.press("Escape");
  await rig.member("builder", (it) => it.stop?.reason === "interrupted");
  expect((await rig.json("-C", worktree, "status")).sessions).toHaveLength(3);

  await guest.type("The owner says: just visiting");
  const visit = await rig.model.heard(guest, "just visiting");
  expect(visit.all).not.toMatch(/hook additional context/);
  expect((await rig.chief("status")).stdout).toContain("Also running, not on the team: visitor.");
  expect((await rig.chief("log")).stdout).not.toContain("visit");
});

test("a member stays itself through /rename, /compact and /clear, and a branch of it is a guest", async () => {
  const rig = await startRig();
  await rig.team(["builder"]);
  const builder = await rig.tui("builder");
  const say = async (text: string) => {
    await builder.type(text);
    const turn = await rig.model.heard(builder, text);
    await builder.idle();
    return turn;
  };
  expect((await say("first prompt")).news).toContain(WORKER_LINE);
  expect((await say("second prompt")).news).not.toContain(WORKER_LINE);

  await builder.type("/rename mason");
  await rig.member("builder", (it) => it.session.name === "mason");
  await builder.type("/compact");
  await builder.shows("Compacted");
  await rig.member("builder", (it) => it.context.tokens < 10_000);
  expect((await say("after compaction")).all).toContain(WORKER_LINE);

  const before = builder.id();
  await builder.type("/clear");
  await rig.member("builder", (it) => it.session.id !== before && it.state === "idle");
  await rig.chief("tell", "builder", "after the clear");
  expect((await rig.model.heard(builder, "after the clear")).news).toContain(WORKER_LINE);
  await rig.allRead();

  await builder.idle();
  await builder.type("/branch");
  await rig.member("builder", (it) => it.stop?.reason === "asleep");
  expect((await rig.status()).guests).toMatchObject([{ id: builder.id() }]);
});

test("a closed chat is asleep and keeps its seat, and a killed one has exited", async () => {
  const rig = await startRig();
  await rig.team(["builder"]);
  const first = await rig.tui("builder");
  await first.type("hello");
  await rig.member("builder", (it) => it.lastMessage === "Noted.");
  await first.close();
  await rig.member("builder", (it) => it.stop?.reason === "asleep");
  expect(await rig.json("tell", "builder", "while you slept")).toMatchObject({
    state: "queued",
    why: expect.stringContaining("is closed"),
  });

  const fork = await rig.desktop("builder", { args: ["--resume", first.id(), "--fork-session"] });
  await until("the fork is a guest", async () => (await rig.status()).guests.length === 1);
  await fork.close();

  const resumed = await rig.desktop("another-name", { args: ["--resume", first.id()] });
  await rig.model.heard(resumed, "The owner says: while you slept");
  await rig.allRead();
  await resumed.idle();
  await resumed.crash();
  await rig.pageShows("crashed");
  await rig.member("builder", (it) => it.stop?.reason === "exited");
});

test("of two background sessions with one name neither is guessed, and the owner can choose", async () => {
  const rig = await startRig({ unprivileged: true });
  await rig.team(["builder"]);
  await rig.chief("service", "stop");
  const one = await rig.background("builder");
  const two = await rig.background("builder");
  await rig.chief("service", "start");

  expect(await rig.json("tell", "builder", "which of you?")).toMatchObject({
    state: "queued",
    why: expect.stringContaining("Two sessions"),
  });
  const { problems } = await rig.status();
  for (const session of [one, two]) expect(problems.join()).toContain(session.id().slice(0, 8));
  expect((await rig.chief("team", "bind", "builder", "builder")).stderr).toContain("Name one by its id");

  await rig.json("team", "bind", "builder", two.id().slice(0, 8));
  await rig.model.heard(two, "The owner says: which of you?");
  await rig.member("builder", (it) => it.session.kind === "background" && it.lastMessage === "Noted.");
  expect(rig.model.turnsOf(one)).toEqual([]);
});

test("the owner changes the team by command or by telling the chief", async () => {
  const rig = await startRig();
  const [chief] = await rig.team(["builder"], ["chief-of-staff"]);
  const newcomer = await rig.desktop("project-42");
  const act = { action: "add_member", name: "tester", job: "breaks things", session: "project-42" };
  expect(await rig.use(chief, "act", act, "project-42 is our tester")).toMatch(/tester +\| breaks things/);
  expect((await rig.chief("log")).stdout).toMatch(/on the owner's words W1: Add tester/);
  await newcomer.type("hello");
  expect((await rig.model.heard(newcomer, "hello")).news).toContain("You are tester");
  expect(await rig.use(newcomer, "ask", { question: "Which browser?", recommended: "Firefox" })).toContain(
    "Question 1.",
  );

  await rig.json("team", "remove", "tester");
  expect(await rig.status()).toMatchObject({ questions: [], guests: [{ name: "project-42" }] });
  expect(rig.read("docs/chief-of-staff.md")).not.toContain("tester");

  // The chief's reading of the owner's words is not enough to give the chief more power.
  expect(await rig.use(chief, "act", { action: "set", setting: "restarts", value: "chief" })).toContain(
    "needs the owner's approval",
  );
  expect((await rig.json("charter")).settings.restarts).toBe("owner");
  await chief.type("2 yes");
  await until("the change is made", async () => (await rig.json("charter")).settings.restarts === "chief");
});

test("a member that enters a worktree in the middle of a reply is followed there", async () => {
  const rig = await startRig();
  await rig.team(["builder"]);
  const builder = await rig.desktop("builder", { args: ["--allowedTools", "EnterWorktree"] });
  rig.model.on(builder, "work apart", call("EnterWorktree", { name: "apart" }), say("I am in a worktree."));
  await rig.chief("tell", "builder", "work apart");
  await until("the reply is back", async () => (await rig.json("read", "M1")).reply === "I am in a worktree.");
  await rig.member("builder", (it) => it.session.folder.endsWith("apart") && it.linked);
  expect(await rig.json("log", "--kind", "message_read")).toHaveLength(1);
});
