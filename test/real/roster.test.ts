import { randomUUID } from "node:crypto";
import { mkdirSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { call, say, startRig, team, until } from "../rig/index.ts";

const WORKER_LINE = "The owner does not watch this chat";

test("status shows what a member is doing in a subfolder, and follows it into a worktree in the middle of a reply", async () => {
  const rig = await startRig();
  await rig.team(["reviewer"]);
  const cwd = join(rig.project, "web");
  mkdirSync(cwd);
  const reviewer = await rig.desktop("reviewer", { cwd, args: ["--allowedTools", "Bash", "EnterWorktree"] });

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

  rig.model.on(reviewer, "work apart", call("EnterWorktree", { name: "apart" }), say("I am in a worktree."));
  await rig.chief("tell", "reviewer", "work apart");
  await rig.member("reviewer", (it) => it.session.folder.endsWith("apart") && it.linked && it.state === "idle");
  await until("the reply is back", async () => (await rig.json("read", "M1")).reply === "I am in a worktree.");
  expect(await rig.json("log", "--kind", "message_read")).toHaveLength(1);
});

test("a guest in a worktree is left alone, and gets the brief and the tools once it is made a member", async () => {
  const rig = await startRig();
  await rig.team(["builder"]);
  const worktree = join(rig.root, "tree");
  await rig.git("worktree", "add", "-q", worktree, "-b", "work", "HEAD~1");
  const guest = await rig.desktop("visitor", { cwd: worktree });
  await guest.type("The owner says: just visiting");
  expect((await rig.model.heard(guest, "just visiting")).all).not.toMatch(/hook additional context/);
  await guest.idle();

  await rig.json("team", "add", "tester", "--session", "visitor");
  await guest.type("hello");
  expect((await rig.model.heard(guest, "hello")).news).toContain(WORKER_LINE);
  expect(await rig.use(guest, "ask", { question: "Which browser?", recommended: "Firefox" })).toContain("Question 1.");
  expect((await rig.json("-C", worktree, "status")).sessions).toHaveLength(3);
});

test("a chat in the app joins by the owner's command, and only what they type there is theirs", async () => {
  const rig = await startRig();
  const [builder] = await rig.team(["builder"], ["builder"]);
  await rig.use(builder, "ask", { question: "Ship on Friday?", recommended: "Yes" });
  const inApp = { env: { CLAUDE_CODE_HOST_SESSION_ID: `local_${randomUUID()}` } };
  const chat = await rig.desktop(null, inApp);
  const note = "<system-reminder>\nThis chat has a worktree of its own.\n</system-reminder>";

  rig.model.on(chat, "seeing to this command", team("status"), say("I am the chief."));
  await chat.type([note, "/chief:join"].map((text) => ({ type: "text", text })));
  await rig.model.heard(chat, "You are chief-of-staff");
  await chat.idle();
  await chat.type(`${note}\n\n1 no, Monday`);
  expect((await rig.model.heard(builder, "no, Monday")).news).not.toContain("worktree of its own");
  expect((await rig.member("chief-of-staff", (it) => it.session.name === "chief-of-staff")).session.id).toBe(chat.id());

  // The app's id for the chat is in Claude Code's record, and outlasts the session's own.
  await chat.close();
  const again = await rig.desktop(null, inApp);
  await rig.member("chief-of-staff", (it) => it.session.id === again.id());
});

test("a member stays itself through /rename, /compact, /clear and a resume, and a branch or a fork of it is a guest", async () => {
  const rig = await startRig();
  await rig.team(["builder"]);
  const builder = await rig.tui("builder");
  const prompt = async (text: string) => {
    await builder.type(text);
    const turn = await rig.model.heard(builder, text);
    await builder.idle();
    return turn;
  };
  expect((await prompt("first prompt")).news).toContain(WORKER_LINE);
  expect((await prompt("second prompt")).news).not.toContain(WORKER_LINE);

  await builder.type("/rename mason");
  await rig.member("builder", (it) => it.session.name === "mason");
  await builder.type("/compact");
  await builder.shows("Compacted");
  await rig.member("builder", (it) => it.context.tokens < 10_000);
  expect((await prompt("after compaction")).all).toContain(WORKER_LINE);

  const before = builder.id();
  await builder.type("/clear");
  const { session } = await rig.member("builder", (it) => it.session.id !== before && it.state === "idle");
  await rig.chief("tell", "builder", "after the clear");
  expect((await rig.model.heard(builder, "after the clear")).news).toContain(WORKER_LINE);
  await rig.allRead();

  await builder.idle();
  await builder.type("/branch");
  await rig.member("builder", (it) => it.stop?.reason === "asleep");
  expect((await rig.status()).guests).toMatchObject([{ id: builder.id() }]);
  expect(await rig.json("tell", "builder", "while you slept")).toMatchObject({
    state: "queued",
    why: expect.stringContaining("is closed"),
  });

  const fork = await rig.desktop("builder", { args: ["--resume", session.id, "--fork-session"] });
  await until("the fork is a guest", async () => (await rig.status()).guests.some((it) => it.id === fork.id()));
  await fork.close();

  const resumed = await rig.desktop("another-name", { args: ["--resume", session.id] });
  await rig.model.heard(resumed, "The owner says: while you slept");
  await rig.allRead();
  await resumed.idle();
  await resumed.crash();
  await rig.pageShows("crashed");
  await rig.member("builder", (it) => it.stop?.reason === "exited");
});
