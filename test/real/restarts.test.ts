import { expect, test } from "vitest";
import { call, count, heldStep, say, startRig, team, until } from "../rig/index.ts";
import { isRunning } from "../rig/sessions.ts";

const ORIGINAL = "You build the shop's checkout page, one small step at a time.";
const WORKER_LINE = "Take everything meant for the owner";
const ASKED = "You are about to be restarted";

const stepOf = async (rig) => (await rig.status()).restarts[0]?.step ?? "none";
const reaches = (rig, step) => until(`the restart is at ${step}`, async () => (await stepOf(rig)) === step);
const briefOf = async (rig, session) =>
  /\[Restart S\d+ of.*\[End of S\d+\]/s.exec((await rig.model.heard(session, "[End of S")).news)[0];

async function given(rig, session, prompt = ORIGINAL) {
  await session.type(prompt);
  await rig.member(session.name, (it) => it.lastMessage && it.state === "idle");
}

test("by the owner: held by the member's own uncommitted work, then a task, through a killed service at each step", async () => {
  const rig = await startRig();
  await rig.team(["builder", "reviewer"]);
  await rig.set({ restartAtTokens: "20k" });
  const [old, reviewer] = await Promise.all(
    ["builder", "reviewer"].map((name) => rig.desktop(name, { args: ["--allowedTools", "Bash"] })),
  );
  await given(rig, old);
  expect(await rig.member("builder")).toMatchObject({
    restart: { due: true, reason: "its context is past the charter's line" },
  });
  expect(await rig.alerted("builder is due for a restart")).toContain("a restart is due");
  expect(await rig.use(old, "report", { summary: "Step 1" })).toMatch(/holds 21050 tokens.*Hand over now/);
  await rig.use(old, "ask", { question: "Which currency?", recommended: "Euro" });
  await rig.play(reviewer, call("Bash", { command: "echo mine > theirs.txt" }));
  await rig.play(old, call("Bash", { command: "echo half > cart.txt" }));

  const handover = `${ORIGINAL}\nThe cart is half done. SECRET-PLAN: totals next.`;
  const held = heldStep();
  rig.model.on(old, ASKED, held.step, say("Handed over."));
  expect(await rig.json("restart", "builder")).toMatchObject({ step: "handing_over" });
  await rig.model.heard(old, ASKED);
  await rig.killService();
  held.release(team("handover", { prompt: handover }));

  expect((await rig.model.heard(old, "Your restart is held")).news).toContain("not committed: cart.txt.");
  await rig.pageShows("Restart of builder: held by uncommitted work. Not committed: cart.txt.");
  await rig.killService();
  await rig.commit({ "cart.txt": "half\n" });
  await reaches(rig, "by_owner");
  await rig.killService();
  const task = (await rig.status()).questions.find((it) => it.kind === "task");
  expect(task.text).toContain(`In a terminal: cd ${rig.project} && claude --name builder --model claude-`);
  expect(task.text).toContain("/rename builder_old1");
  expect(task.prompt).toContain("SECRET-PLAN");
  expect((await rig.chief("restart", "builder", "--prompt")).stdout).toBe(`${task.prompt}\n`);
  await rig.pageShows("Restart builder:");
  expect(rig.read("docs/status.md")).not.toContain("SECRET-PLAN");

  expect(await rig.json("tell", "builder", "said during the change")).toMatchObject({ state: "queued" });
  await rig.play(reviewer, call("SendMessage", { to: "builder", summary: "Note", message: "sent during the change" }));
  const oldTurns = rig.model.turnsOf(old).length;
  const fresh = await rig.desktop("builder");
  await rig.killService();
  const brief = await briefOf(rig, fresh);
  expect([ORIGINAL, WORKER_LINE, "SECRET-PLAN", "1. Which currency?"].map((text) => count(brief, text))).toEqual([
    1, 1, 1, 1,
  ]);
  await reaches(rig, "none");
  await rig.allRead();
  const { all } = rig.model.turnsOf(fresh).at(-1);
  expect(["[End of S1]", "said during the change", "sent during the change"].map((text) => count(all, text))).toEqual([
    1, 1, 1,
  ]);
  expect((await rig.status()).questions.map((it) => it.number)).toEqual([1]);
  expect(rig.model.turnsOf(old)).toHaveLength(oldTurns);

  await rig.problem("The old session of builder, now builder_old1, is still running");
  await old.type("hello?");
  await until("the old session has given up the name", () => old.record().name === "builder_old1");
});

test("/clear in the same window is a restart too, and the brief does not grow over the generations", async () => {
  const rig = await startRig();
  await rig.team(["builder"]);
  const builder = await rig.tui("builder");
  await given(rig, builder);
  let brief = "Nothing to add.";
  for (const generation of [1, 2, 3]) {
    await rig.use(
      builder,
      "handover",
      { prompt: `Generation ${generation}.\n${brief.split("## Where")[0]}` },
      `wrap up ${generation}`,
    );
    await reaches(rig, "by_owner");
    expect((await rig.member("builder")).restart).toEqual({ due: true, reason: "it says so itself" });
    const before = builder.id();
    await builder.type("/clear");
    await until("there is a new conversation", () => builder.id() !== before);
    brief = await briefOf(rig, builder);
    expect([ORIGINAL, WORKER_LINE, "taking over from"].map((text) => count(brief, text))).toEqual([1, 1, 1]);
    await reaches(rig, "none");
    await builder.idle();
  }
  expect(await rig.status()).toMatchObject({ questions: [], problems: [] });
});

test("by the chief: a background session is replaced in kind, through a killed service at each step", async () => {
  const rig = await startRig({ unprivileged: true });
  await rig.team(["builder"], [], "--restarts", "chief");
  const old = await rig.background("builder", {
    mode: "acceptEdits",
    args: ["--model", "haiku", "--disallowedTools", "WebFetch"],
  });
  await rig.member("builder", (it) => it.linked);
  const held = heldStep();
  rig.model.on(old, ASKED, team("handover", { prompt: "Totals are next." }), held.step);
  await rig.json("restart", "builder");
  await reaches(rig, "stopping");
  await rig.killService();
  expect([await stepOf(rig), isRunning(old.pid)]).toEqual(["stopping", true]);
  await rig.chief("tell", "builder", "said during the change");
  held.release(say("Handed over."));

  await until("the old one is on its way out", async () => (await stepOf(rig)) !== "stopping");
  await rig.killService();
  const { session, model } = await rig.member("builder", (it) => it.session.id !== old.id() && it.lastMessage);
  await rig.killService();
  await reaches(rig, "none");
  await rig.allRead();

  const fresh = { id: () => session.id, name: "builder" };
  const { all } = rig.model.turnsOf(fresh).at(-1);
  expect(["Totals are next.", "said during the change"].map((text) => count(all, text))).toEqual([1, 1]);
  expect([session.folder, model]).toEqual([rig.project, expect.stringContaining("haiku")]);
  const { stdout } = await rig.run("claude", ["agents", "--json"]);
  expect(JSON.parse(stdout).filter((it) => it.pid)).toMatchObject([{ name: "builder", sessionId: session.id }]);
  const job = JSON.parse((await rig.run("cat", [`${rig.config}/jobs/${session.id.slice(0, 8)}/state.json`])).stdout);
  expect(job.respawnFlags.join(" ")).toMatch(
    /(?=.*--permission-mode acceptEdits)(?=.*--disallowed-?[tT]ools WebFetch)/,
  );
  expect([job.intent, (await rig.status()).questions]).toEqual(["", []]);
});

test("the chief never ends a terminal session, and in the desktop app does the restart with the app's tools", async () => {
  const rig = await startRig();
  const [reviewer, chief] = await rig.team(
    ["builder", "reviewer"],
    ["reviewer", "chief-of-staff"],
    "--restarts",
    "chief",
  );
  const builder = await rig.tui("builder");
  await rig.use(builder, "handover", { prompt: "Totals are next." });
  await reaches(rig, "by_owner");
  expect((await rig.status()).questions[0].text).toContain("This one is by hand");
  await rig.json("answer", "1 no");
  expect([await stepOf(rig), isRunning(builder.pid)]).toEqual(["none", true]);

  await rig.allRead();
  await chief.idle();
  rig.model.on(reviewer, ASKED, team("handover", { prompt: "Step 2 is unreviewed." }));
  expect(await rig.use(chief, "restart", { name: "reviewer" })).toContain("writing its hand-over");
  const [line] = /\[Restart S\d+ of reviewer\]/.exec((await rig.model.heard(chief, "`start_session`")).news);
  // What the app's own tools would do.
  await reviewer.close();
  const fresh = await rig.desktop(null);
  await fresh.type(line);
  expect(await briefOf(rig, fresh)).toContain("Step 2 is unreviewed.");
  await rig.member("reviewer", (it) => it.session.id === fresh.id() && it.session.name === "reviewer");
  await reaches(rig, "none");
});

test("a crashed worker is replaced from facts, once the owner overrides its uncommitted work", async () => {
  const rig = await startRig();
  const [old] = await rig.team(["builder"], ["builder"]);
  await given(rig, old);
  rig.model.on(old, "use euros", call("Read", { file_path: `${rig.project}/README.md` }), heldStep().step);
  await rig.chief("tell", "builder", "use euros everywhere");
  await rig.allRead();
  rig.write("cart.txt", "half");
  await old.crash();

  await reaches(rig, "held");
  expect((await rig.status()).questions).toMatchObject([
    { kind: "approval", text: expect.stringContaining("cart.txt") },
  ]);
  await rig.json("answer", "1 yes");
  expect((await rig.status()).questions).toMatchObject([
    { kind: "task", text: expect.stringContaining(`claude --resume ${old.id()}`) },
  ]);

  const brief = await briefOf(rig, await rig.desktop("builder"));
  expect(brief).toMatch(
    /checkout page.*Built from facts.*W2: use euros everywhere.*Noted\..*branch main.*Not committed: cart\.txt/s,
  );
  await until("the task has closed", async () => (await rig.status()).questions.length === 0);
});

test("a chief replaced in the middle of a round has its notes, the questions and the owner's words", async () => {
  const rig = await startRig();
  const [builder, old] = await rig.team(["builder"], ["builder", "chief-of-staff"]);
  await rig.use(
    old,
    "plan",
    { notes: "The owner hates Fridays.", next: [{ who: "builder", what: "totals" }] },
    "never ship on a Friday",
  );
  for (const question of ["Which currency?", "Dark mode?"])
    await rig.use(builder, "ask", { question, recommended: "Yes" });
  await rig.model.heard(old, "🔴 2.");
  await old.type("1 yes");
  await rig.model.heard(builder, "The owner says: 1 yes");
  await rig.model.heard(old, "builder replies");
  await rig.allRead();
  await old.idle();
  await old.crash();

  const chief = await rig.desktop("chief-of-staff");
  await chief.type(/```\n(.*)\n```/.exec(rig.read("docs/chief-of-staff.md"))[1]);
  const { all } = await rig.model.heard(chief, "Begin by showing me the status page");
  expect(all).toMatch(/- builder: .*The owner hates Fridays\..*never ship on a Friday.*2\. Dark mode\?/s);
  await chief.type("2 yes");
  await rig.model.heard(builder, "The owner says: 2 yes");
  await rig.pageShows("builder: totals");
});

test("the chief replaces a crashed terminal session only if it can give the new one the same restrictions", async () => {
  const rig = await startRig({ unprivileged: true });
  await rig.team(["builder", "reviewer"], [], "--restarts", "chief");
  const sessions = [
    await rig.tui("builder", { mode: "plan" }),
    await rig.tui("reviewer", { args: ["--disallowedTools", "Bash"] }),
  ];
  rig.expectSupervisor();
  for (const session of sessions) {
    rig.model.on(session, ORIGINAL, call("Read", { file_path: `${rig.project}/README.md` }), heldStep().step);
    await rig.chief("tell", session.name, ORIGINAL);
    await rig.allRead();
    await session.crash();
  }

  const { session } = await rig.member("builder", (it) => it.session.kind === "background" && it.lastMessage);
  expect(await briefOf(rig, { id: () => session.id, name: "builder" })).toContain(`started with\n\n${ORIGINAL}`);
  expect((await rig.run("cat", [`${rig.config}/jobs/${session.id.slice(0, 8)}/state.json`])).stdout).toMatch(
    /--permission-mode",\s*"plan"/,
  );
  expect((await rig.status()).questions).toMatchObject([
    { text: expect.stringMatching(/^Restart reviewer.*by hand/s) },
  ]);
});

test("a chief that hands over tells the owner in its own chat how to start the next", async () => {
  const rig = await startRig();
  const [chief] = await rig.team(["builder"], ["chief-of-staff"]);
  await rig.use(chief, "handover", { prompt: "The owner likes short answers." });
  expect((await rig.model.heard(chief, "🔴 1. Restart chief-of-staff")).news).toMatch(/<details>.*short answers/s);
});
