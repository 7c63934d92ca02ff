// What the desk reads of the past, over its routes: conversations, activity, a job's story, spending and the recap.
import { expect, test } from "vitest";
import { call, DAY, HOUR, halt, MINUTE, SECOND, say, startInProcess, team } from "../fake/index.ts";
import { signIn } from "../support/desk-requests.ts";

async function startTeam(members = ["builder"], running = members) {
  const rig = await startInProcess();
  const sessions = await rig.team(members, running);
  const desk = await signIn(rig);
  const turnsOf = async (member: string) =>
    (await desk.read(`conversation?member=${member}`)).items.toReversed().map((it) => [it.label, it.quote.text]);
  return { rig, model: rig.model, sessions, turnsOf, ...desk };
}

test("a conversation has both sides whole, whether they were written in the member's chat or sent to it", async () => {
  const { rig, model, sessions, turnsOf } = await startTeam(["builder"], ["builder", "chief-of-staff"]);
  const [builder, chief] = sessions;
  model.on(builder, "in its chat", say("First part.\n\nDO NOT deploy until then."));
  await builder.type("A word in its chat");
  await rig.settle();
  model.on(builder, "use tabs", say("Tabs\n\nit is, or spaces?"));
  model.on(chief, "use tabs", team("relay", { to: "builder" }), say("Passed on."));
  await chief.type("use tabs");
  await rig.settle();
  builder.hear("Look at this", "stranger");
  await rig.settle();
  expect(await turnsOf("builder")).toEqual([
    ["You, in the chat of builder", "A word in its chat"],
    ["builder", "First part.\n\nDO NOT deploy until then."],
    ["You, in the chat of chief-of-staff", "use tabs"],
    ["builder", "Tabs\n\nit is, or spaces?"],
  ]);
  expect(await turnsOf("chief-of-staff")).toEqual([
    ["You, in the chat of chief-of-staff", "use tabs"],
    ["chief-of-staff", "Passed on."],
  ]);
});

test("messages that were read together have one reply, and a long history comes a page at a time", async () => {
  const { rig, turnsOf, read } = await startTeam(["builder"], []);
  for (let count = 1; count <= 70; count++) await rig.tell("builder", `Point ${count}`);
  const first = await read("conversation?member=builder");
  const rest = await read(`conversation?member=builder&from=${first.next}`);
  expect([...first.items, ...rest.items].map((it) => it.quote.text)).toEqual(
    Array.from({ length: 70 }, (_, index) => `Point ${70 - index}`),
  );
  expect(rest.next).toBeNull();

  await rig.act("add_member", { name: "writer" });
  for (const text of ["One", "Two"]) await rig.tell("writer", text);
  await rig.open("writer");
  await rig.pass(5 * SECOND);
  expect((await turnsOf("writer")).map(([, text]) => text)).toEqual(["One", "Two", "Noted."]);
  expect((await read("activity?member=writer")).items.filter(({ text }) => text.includes("replied"))).toHaveLength(1);
});

test("a member's activity has what it received, and a reply whole", async () => {
  const { rig, model, sessions, read } = await startTeam(["builder", "reviewer"]);
  await rig.play(sessions[0], call("SendMessage", { to: "reviewer", message: "Please look at the basket." }));
  model.on(sessions[1], "Ready?", say("Nearly.\n\nDO NOT deploy until then."));
  await rig.tell("reviewer", "Ready?");
  await rig.settle();
  const quotes = (await read("activity?member=reviewer")).items.flatMap((it) => it.quote?.text ?? []);
  expect(quotes).toEqual(["Nearly.\n\nDO NOT deploy until then.", "Ready?", "Please look at the basket."]);
});

test("a job's story runs from the owner's words to the push, and has nothing of another job", async () => {
  const { rig, model, sessions, read } = await startTeam(["builder", "reviewer", "writer"]);
  const [builder, reviewer, writer] = sessions;
  await rig.git("init", "-q", "--bare", "../remote");
  const push = call("Bash", { command: "git push ../remote main" });
  const commit = call("Bash", { command: "echo 1 >cart && git add cart && git commit -qm Cart" });
  model.on(builder, "Job J1.", commit, team("report", { summary: "The cart", proof: [{ commit: "HEAD" }] }));
  model.on(reviewer, "The cart", team("report", { summary: "Sound", verdict: "PASS", proof: [{ commit: "HEAD" }] }));
  model.on(builder, "Sound", push);
  model.on(builder, "[Approved.", push, say("Pushed."));
  model.on(writer, "Job J2.", team("ask", { question: "Which tone?", recommended: "Plain", blocks: "all" }));
  await rig.json("addJob", { to: "builder", text: "Make a cart" });
  await rig.pass(10 * SECOND);
  await rig.json("addJob", { to: "writer", text: "Write the help" });
  await rig.settle();
  await rig.answer("1 yes");
  await rig.pass(10 * SECOND);

  const story = await read("jobs/J1");
  expect(story).toMatchObject({
    job: { state: "done" },
    words: { text: "Make a cart" },
    spent: expect.stringContaining("about $"),
  });
  expect(story.moments.map(({ text }) => text)).toEqual([
    "You gave builder the job J1.",
    "builder began J1.",
    "builder reported.",
    "We checked the report of builder, and its proof holds.",
    "reviewer passed the work (PASS).",
    "We checked the review by reviewer, and its PASS counts.",
    "builder finished J1.",
    "builder asked question 1.",
    "You answered question 1 in a terminal: approved",
    "builder used the approval of question 1.",
    "What you approved in question 1 worked.",
    "builder replied to you.",
    expect.stringContaining("The work of builder is on main at"),
  ]);
  expect(await read("jobs/J2")).toMatchObject({ job: { state: "blocked", card: 2 } });
  expect(await read("jobs")).toMatchObject({ items: [{ id: "J1" }], next: null });

  await rig.git("init", "-q", "--bare", "../mirror");
  await rig.play(writer, call("Bash", { command: "git push ../mirror main" }));
  expect((await read("jobs/J1")).moments.map(({ text }) => text)).toContain("writer asked question 3.");
});

test("spending is by day and member, and in tokens where a price is unknown and no budget says otherwise", async () => {
  const { rig, sessions, read } = await startTeam(["builder", "tester"]);
  async function turn(session) {
    session.inject("Go on");
    await rig.settle();
  }
  await turn(sessions[0]);
  rig.jump(6 * DAY);
  for (const session of [...sessions, sessions[1]]) await turn(session);
  const amounts = ({ days }) =>
    days.map(({ members }) => members.map(({ name, amount }) => `${name} ${amount}`).join());
  expect(amounts(await read("spending?weeksAgo=0"))).toEqual([
    "builder 0.3",
    "",
    "",
    "",
    "",
    "",
    "builder 0.3,tester 0.6",
  ]);

  rig.jump(DAY);
  sessions[1].billed = { ...sessions[1].billed, model: "unheard-of" };
  await turn(sessions[1]);
  const week = await read("spending?weeksAgo=0");
  expect(amounts(week).slice(-2)).toEqual(["builder 100000,tester 200000", "tester 100000"]);
  expect(week).toMatchObject({ hasEarlier: true, budget: null, caveat: expect.stringContaining("unheard-of") });
  expect(amounts(await read("spending?weeksAgo=1")).at(-1)).toBe("builder 0.3");
  await rig.set({ dailyBudget: "$20" });
  expect(await read("spending?weeksAgo=0")).toMatchObject({ budget: { amount: 20 }, days: { 5: { short: "$0.90" } } });
});

test("there is a recap after an absence in which work was done, until the owner puts it away", async () => {
  const { rig, model, sessions, read, send } = await startTeam();
  await send("here", { hasReadRecap: false });
  rig.jump(HOUR);
  await send("here", { hasReadRecap: false });
  model.on(sessions[0], "Go on", team("report", { summary: "The cart" }));
  rig.jump(10 * MINUTE);
  sessions[0].inject("Go on");
  await rig.settle();
  expect(await read("absence")).toEqual([]);

  rig.jump(HOUR);
  const recap = await read("absence");
  expect(recap).toEqual([
    expect.stringContaining("1 finished (The cart, not verified). Spent: about $0.60"),
    "Nothing is in progress or stuck.",
  ]);
  await send("here", { hasReadRecap: false });
  await rig.tell("builder", "I am back");
  expect((await read("absence"))[0]).toContain(recap[0].split(": ")[0]);
  await send("here", { hasReadRecap: true });
  expect(await read("absence")).toEqual([]);
});

test("carrying on says what it lifted and whom it woke, and no more", async () => {
  const { rig, model, sessions, send } = await startTeam(["builder", "absent"], ["builder"]);
  const carryOn = (limitLifted = false) => send("carryOn", { limitLifted, shown: ["paused"] });
  expect(await carryOn()).toEqual(["Nobody was woken."]);
  const reset = model.outage(sessions[0], halt("usage_limit", rig.now() + HOUR));
  await rig.tell("builder", "Build it");
  await rig.member("builder", (it) => it.stop?.reason === "usage_limit");
  await rig.act("pause");
  expect(await carryOn()).toEqual(["The pause is over. Nobody was woken.", expect.stringContaining("after the reset")]);
  reset();
  expect(await carryOn(true)).toEqual(["Woken: builder."]);

  await rig.act("freeze");
  await expect(carryOn()).rejects.toThrow("has changed since this page showed it");
  expect((await rig.status()).frozen).toContain("builder");
});
