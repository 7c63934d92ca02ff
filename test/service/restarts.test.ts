import { join } from "node:path";
import { expect, test } from "vitest";
import { call, count, heldStep, MINUTE, SECOND, say, startInProcess, team, until } from "../fake/index.ts";
import { ASKED, briefOf, ORIGINAL, putToWork, reaches, stepOf } from "../support/restarts.ts";

const WORKER_LINE = "The owner does not watch this chat";

const countsIn = (text: string, ...parts: string[]) => parts.map((part) => count(text, part));

test("a member whose context is past the line is due for a restart, and is told to hand over", async () => {
  const rig = await startInProcess();
  const [builder] = await rig.team(["builder"], ["builder"]);
  builder.tokens = 310_000;
  await putToWork(rig, builder);
  expect(await rig.member("builder")).toMatchObject({
    restart: { due: true, reason: "its context is past the charter's line" },
  });
  await rig.pass(5 * SECOND);
  expect(await rig.alerted("builder is due for a restart")).toContain("a restart is due");
  expect(await rig.use(builder, "report", { summary: "Step 1" })).toMatch(/holds 310000 tokens.*Hand over now/);
});

test("by the owner: held by the member's own uncommitted work, then a task, through a killed service at each step", async () => {
  const rig = await startInProcess();
  const [old, reviewer] = await rig.team(["builder", "reviewer"], ["builder", "reviewer"]);
  await putToWork(rig, old);
  await rig.use(old, "ask", { question: "Which currency?", recommended: "Euro" });
  await rig.play(reviewer, call("Bash", { command: "echo mine > theirs.txt" }));
  await rig.play(old, call("Bash", { command: "echo half > cart.txt" }));

  const held = heldStep();
  rig.model.on(old, ASKED, held.step, say("Handed over."));
  expect(await rig.json("restart", { name: "builder", force: false })).toMatchObject({ step: "handing_over" });
  await rig.model.heard(old, ASKED);
  await rig.restartService();
  held.release(team("handover", { prompt: `${ORIGINAL}\nThe cart is half done. SECRET-PLAN: totals next.` }));

  expect((await rig.model.heard(old, "Your restart is held")).news).toContain("not committed: cart.txt.");
  await rig.pageShows("Restart of builder: held by uncommitted work. Not committed: cart.txt.");
  await rig.restartService();
  await rig.commit({ "cart.txt": "half\n" });
  await rig.pass(30 * SECOND);
  await reaches(rig, "by_owner");
  await rig.restartService();
  const task = (await rig.status()).questions.find((it) => it.kind === "task");
  expect(task.text).toContain(`In a terminal: cd ${rig.project} && claude --name builder --model `);
  expect(task.text).toContain("/chief:join builder");
  expect(task.prompt).toContain("SECRET-PLAN");
  await rig.pageShows("Restart builder:");
  expect(rig.read("docs/status.md")).not.toContain("SECRET-PLAN");

  expect(await rig.tell("builder", "said during the change")).toMatchObject({ state: "queued" });
  await rig.play(reviewer, call("SendMessage", { to: "builder", message: "sent during the change" }));
  const oldTurns = rig.model.turnsOf(old).length;
  const fresh = await rig.open("builder");
  await rig.restartService();
  await rig.pass(30 * SECOND);
  const brief = await briefOf(rig, fresh);
  expect(countsIn(brief, ORIGINAL, WORKER_LINE, "SECRET-PLAN", "1. Which currency?")).toEqual([1, 1, 1, 1]);
  await reaches(rig, "none");
  await rig.allRead();
  const { all } = rig.model.turnsOf(fresh).at(-1);
  expect(countsIn(all, "[End of S1]", "said during the change", "sent during the change")).toEqual([1, 1, 1]);
  expect((await rig.status()).questions.map((it) => it.number)).toEqual([1]);
  expect(rig.model.turnsOf(old)).toHaveLength(oldTurns);
});

test("clearing the chat is a restart too, and the brief does not grow over the generations", async () => {
  const rig = await startInProcess();
  await rig.team(["builder"]);
  let builder = await rig.open("builder", { kind: "terminal" });
  await putToWork(rig, builder);
  let brief = "Nothing to add.";
  for (const generation of [1, 2, 3]) {
    await rig.use(builder, "handover", { prompt: `Generation ${generation}.\n${brief.split("## Where")[0]}` });
    await reaches(rig, "by_owner");
    expect((await rig.member("builder")).restart).toEqual({ due: true, reason: "it says so itself" });
    builder = await builder.clear();
    brief = await briefOf(rig, builder);
    expect(countsIn(brief, ORIGINAL, WORKER_LINE, "taking over from")).toEqual([1, 1, 1]);
    await reaches(rig, "none");
    await builder.idle();
  }
  expect(await rig.status()).toMatchObject({ questions: [], problems: [] });
});

test("by the chief: a background session is replaced once its turn is over, through a killed service at each step", async () => {
  const rig = await startInProcess();
  await rig.team(["builder"], [], { restarts: "chief" });
  const old = await rig.open("builder", { kind: "background" });
  const held = heldStep();
  rig.model.on(old, ASKED, team("handover", { prompt: "Totals are next." }), held.step);
  await rig.json("restart", { name: "builder", force: false });
  await reaches(rig, "stopping");
  await rig.restartService();
  await rig.pass(30 * SECOND);
  expect([await stepOf(rig), old.isRunning]).toEqual(["stopping", true]);
  await rig.tell("builder", "said during the change");
  held.release(say("Handed over."));

  await until("the old one has been stopped", () => !old.isRunning);
  await rig.restartService();
  const fresh = await until("a new one has started", () => rig.session("builder") !== old && rig.session("builder"));
  await rig.restartService();
  await rig.pass(30 * SECOND);
  await reaches(rig, "none");
  await rig.allRead();
  expect(rig.session("builder")).toBe(fresh);
  expect(countsIn(rig.model.turnsOf(fresh).at(-1).all, "Totals are next.", "said during the change")).toEqual([1, 1]);
  expect((await rig.status()).questions).toEqual([]);
});

test("a terminal session is never ended: it loses its seat to one in the background, and the owner is told once", async () => {
  const rig = await startInProcess();
  const [chief] = await rig.team(["builder"], ["chief-of-staff"], { restarts: "chief" });
  const old = await rig.open("builder", { kind: "terminal" });
  await rig.use(old, "handover", { prompt: "Totals are next." });
  await rig.pass(5 * MINUTE);
  const fresh = rig.session("builder");
  expect(await briefOf(rig, fresh)).toContain("Totals are next.");
  expect([old.isRunning, (await rig.member("builder")).session.id]).toEqual([true, fresh.id()]);
  const told = `carries on in the background. To look in: \`claude attach ${fresh.id().slice(0, 8)}\``;
  expect(countsIn(rig.model.turnsOf(chief).at(-1).all, told)).toEqual([1]);
  expect(rig.alerts()).toEqual([expect.stringContaining(told)]);
});

test("in the desktop app the chief does the restart with the app's tools", async () => {
  const rig = await startInProcess();
  const [reviewer, chief] = await rig.team(["reviewer"], ["reviewer", "chief-of-staff"], { restarts: "chief" });
  rig.model.on(reviewer, ASKED, team("handover", { prompt: "Step 2 is unreviewed." }));
  expect(await rig.use(chief, "restart", { name: "reviewer" })).toContain("writing its hand-over");
  const [line] = /\[Restart S\d+ of reviewer\]/.exec((await rig.model.heard(chief, "`start_session`")).news);

  // What the app's own tools would do.
  await reviewer.close();
  const fresh = await rig.open("project-7");
  fresh.inject(`Background (from the session that started this one):\nA restart.\n\nTask:\n${line}`, "task");
  expect(await briefOf(rig, fresh)).toContain("Step 2 is unreviewed.");
  await rig.member("reviewer", (it) => it.session.id === fresh.id() && it.session.name === "reviewer");
  await reaches(rig, "none");
});

test("a crashed worker is replaced from facts, once the owner overrides its uncommitted work", async () => {
  const rig = await startInProcess();
  const [old] = await rig.team(["builder"], ["builder"]);
  await putToWork(rig, old);
  rig.model.on(old, "use euros", call("Read", { file_path: `${rig.project}/README.md` }), heldStep().step);
  await rig.tell("builder", "use euros everywhere");
  await rig.allRead();
  rig.write("cart.txt", "half");
  await old.crash();

  await reaches(rig, "held");
  expect((await rig.status()).questions).toMatchObject([
    { kind: "approval", text: expect.stringContaining("cart.txt") },
  ]);
  await rig.answer("1 yes");
  expect((await rig.status()).questions).toMatchObject([
    { kind: "task", text: expect.stringContaining(`claude --resume ${old.id()}`) },
  ]);

  expect(await briefOf(rig, await rig.open("builder"))).toMatch(
    /checkout page.*Built from facts.*W2: use euros everywhere.*Noted\..*branch main.*Not committed: cart\.txt/s,
  );
  await rig.settle();
  expect((await rig.status()).questions).toEqual([]);
});

test("a chief replaced in the middle of a round has its notes, the questions and the owner's words", async () => {
  const rig = await startInProcess();
  const [builder, old] = await rig.team(["builder"], ["builder", "chief-of-staff"]);
  const plan = { notes: "The owner hates Fridays.", next: [{ who: "builder", what: "totals" }] };
  await rig.use(old, "plan", plan, "never ship on a Friday");
  for (const question of ["Which currency?", "Dark mode?"])
    await rig.use(builder, "ask", { question, recommended: "Yes", blocks: "totals" });
  await rig.pass(5 * SECOND);
  await rig.model.heard(old, "🔴 2.");
  await old.type("1 yes");
  await rig.model.heard(builder, "The owner says: 1 yes");
  await rig.pass(5 * SECOND);
  await rig.allRead();
  await old.crash();

  const chief = await rig.open("chief-of-staff");
  await chief.type(/```\n(.*)\n```/.exec(rig.read("docs/chief-of-staff.md"))[1]);
  const { all } = await rig.model.heard(chief, "Load the chief:run skill and follow it");
  expect(all).toMatch(/- builder: .*The owner hates Fridays\..*never ship on a Friday.*2\. Dark mode\?/s);
  await chief.type("2 yes");
  await rig.model.heard(builder, "The owner says: 2 yes");
  await rig.pageShows("builder: totals");
});

test("a chief that hands over tells the owner in its own chat how to start the next", async () => {
  const rig = await startInProcess();
  const [chief] = await rig.team(["builder"], ["chief-of-staff"]);
  await rig.use(chief, "handover", { prompt: "The owner likes short answers." });
  await rig.pass(5 * SECOND);
  expect((await rig.model.heard(chief, "🔴 1. Restart chief-of-staff")).news).toContain("claude --name chief-of-staff");
  expect((await rig.status()).questions[0].prompt).toContain("short answers");
});

test("a file that only looks like a review is work, and holds the restart", async () => {
  const rig = await startInProcess();
  const [builder] = await rig.team(["builder"], ["builder"], { commitPage: true });
  for (const path of ["content/reviews/camera.md", "review.md", ".chief/reviews/step.md"]) rig.write(path, "Text");
  await rig.use(builder, "handover", { prompt: "Go on" });
  await rig.settle();
  expect((await rig.status()).restarts).toMatchObject([
    { step: "held", uncommitted: ["content/reviews/camera.md", "review.md"] },
  ]);
});

test("a folder that git cannot look at is not taken for clean, and only force goes on", async () => {
  const rig = await startInProcess();
  const [builder] = await rig.team(["builder"], ["builder"]);
  rig.write(".git/index", "damaged");
  await rig.use(builder, "handover", { prompt: "Go on" });
  await rig.pass(10 * MINUTE);
  await rig.problem("could not be looked at. We have stopped trying");
  expect((await rig.status()).restarts).toMatchObject([{ step: "checking" }]);
  expect(await rig.json("restart", { name: "builder", force: true, cancel: false })).toMatchObject({
    step: "by_owner",
  });
});

test("a member whose worktree was removed is started again in the main checkout", async () => {
  const rig = await startInProcess();
  await rig.team(["builder"], [], { restarts: "chief" });
  await rig.git("worktree", "add", "-q", "../gone");
  const builder = await rig.open("builder", { kind: "background", folder: join(rig.root, "gone") });
  await rig.git("worktree", "remove", "../gone");
  await rig.use(builder, "handover", { prompt: "Totals are next." });
  await rig.pass(MINUTE);
  expect((await rig.model.heard(rig.session("builder"), "Totals are next.")).news).toContain(`Folder ${rig.project},`);
  expect(rig.session("builder").folder).toBe(rig.project);
});

test("when the chief lacks the app's tools, the member carries on in the background", async () => {
  const rig = await startInProcess();
  const [builder, chief] = await rig.team(["builder"], ["builder", "chief-of-staff"], { restarts: "chief" });
  rig.model.on(chief, "start_session", team("restart", { name: "builder", byHand: true }), ({ result }) => say(result));
  await rig.use(builder, "handover", { prompt: "Totals are next." });
  await rig.pass(MINUTE);
  expect(await briefOf(rig, rig.session("builder"))).toContain("Totals are next.");
  expect(await rig.status()).toMatchObject({ questions: [], restarts: [] });
  expect((await rig.member("builder")).session.kind).toBe("background");
});
