import { expect, test } from "vitest";
import { DAY, HOUR, MINUTE, say, team } from "../../fake/index.ts";
import { bash, startConversation } from "../../support/conversation.ts";

/** The tokens of one reply of a fake session's. */
const REPLY = 100_000;
const replies = ({ tokens }) => tokens.input / REPLY;
const byName = (spends) => Object.fromEntries(spends.map((it) => [it.name ?? it.id, replies(it)]));

/** At one in the morning, with nothing spent that day. */
async function startOnAFreshDay(settings = {}) {
  const conversation = await startConversation(settings);
  const { rig } = conversation;
  rig.jump(new Date(rig.now()).setHours(25, 0, 0, 0) - rig.now());
  await rig.settle();
  return conversation;
}

test("spending is counted by member, job and day, with what our wake-ups cost", async () => {
  const { rig, builder, reviewer } = await startOnAFreshDay();
  const proof = [{ commit: "HEAD" }];
  rig.model.on(
    builder,
    "Job J1.",
    bash("touch a && git add a && git commit -qm A"),
    team("report", { summary: "Made", proof }),
  );
  rig.model.on(reviewer, "Made", team("report", { summary: "Right", verdict: "PASS", proof }));
  await rig.json("addJob", { to: "builder", text: "make it" });
  await rig.pass(10 * MINUTE);
  await rig.tell("builder", "thanks");
  await rig.restartService();
  await rig.settle();

  const cost = await rig.json("cost");
  expect(byName(cost.members)).toEqual({ builder: 5, reviewer: 2, "chief-of-staff": 1 });
  expect([byName(cost.jobs), replies(cost.wakeUps)]).toEqual([{ J1: 6 }, 1]);
  expect(cost.total).toEqual({ tokens: { input: 800_000, output: 0, cacheRead: 0, cacheWrite: 0 }, usd: 2.4 });
  expect((await rig.status()).spentToday).toEqual(cost.total);
  expect(await rig.text("cost")).toMatch(
    /^Today: about \$2\.40 for 800K tokens\..*J1 \(make it\): about \$1\.80.*subscription/s,
  );
  expect(replies((await rig.json("cost", { since: 0 })).total)).toBe(9);
  rig.jump(DAY);
  expect((await rig.json("cost")).total.usd).toBe(0);
});

test("a model with no price is unknown, until the owner gives it one", async () => {
  const { rig, builder } = await startOnAFreshDay();
  await rig.set({ dailyBudget: "$20" });
  builder.billed = { ...builder.billed, model: "acme-large-2" };
  await rig.tell("builder", "hello");
  await rig.settle();
  expect((await rig.json("cost")).total.usd).toBeNull();
  expect(await rig.text("cost")).toContain("builder: unknown for 100K tokens");
  await rig.problem("No price is known for acme-large-2");
  await rig.set({ prices: "acme: 1/1/1/1; acme-large: 10/1/1/1" });
  expect((await rig.json("cost")).total.usd).toBe(1);
});

test("the budget warns at 80%, stops all but the chief at 100%, and lets go with the next day", async () => {
  const { rig, builder, reviewer, chief } = await startOnAFreshDay();
  await rig.set({ dailyBudget: "$1.40" });
  const steps = [1, 2, 3, 4].map((step) => bash(`echo ${step} >> steps`));
  rig.model.on(builder, "Job J1.", ...steps.slice(0, 3));
  rig.model.on(builder, "One more", steps[3]);
  rig.model.on(builder, "budget allows work again", steps[3]);
  await rig.json("addJob", { to: "builder", text: "count" });
  await rig.settle();
  await rig.tell("builder", "One more");
  await rig.pass(MINUTE);
  expect(rig.read("steps")).toBe("1\n2\n3\n");
  expect(rig.alerts().join()).toMatch(/daily budget of \$1\.40 is used up/);
  expect((await rig.log({ kind: "budget" })).map(({ text }) => text.slice(0, 9))).toEqual(["80% of th", "The daily"]);

  const job = await rig.json("addJob", { to: "reviewer", text: "later" });
  expect(await rig.tell("reviewer", "hello")).toMatchObject({ why: expect.stringContaining("budget is used up") });
  const before = rig.model.turns.length;
  rig.jump(HOUR);
  await rig.pass(5 * MINUTE);
  expect([rig.model.turns.length, job.state]).toEqual([before, "queued"]);
  expect(await rig.use(chief, "status", { view: "cost" })).toContain("of the daily budget of $1.40");

  await rig.set({ dailyBudget: "$1.45" });
  rig.jump(DAY);
  await rig.settle();
  expect(rig.read("steps")).toBe("1\n2\n3\n4\n");
  expect(rig.model.turnsOf(reviewer)[0].news).toContain("hello");
});

test("only the owner's word lifts the budget, and a yes that had to wait is still good", async () => {
  const { rig, builder, chief } = await startOnAFreshDay();
  await rig.play(builder, bash("git push -q origin main"));
  await rig.set({ dailyBudget: "100k tokens" });
  await rig.answer("1 yes");
  rig.jump(2 * HOUR);
  expect(await rig.use(chief, "act", { action: "carry_on" }, "how is it going")).toContain("needs your approval");
  expect(await rig.use(chief, "act", { action: "set", settings: { dailyBudget: "none" } })).toContain(
    "needs your approval",
  );
  rig.model.on(builder, "Approved", bash("git push -q origin main"));
  expect(await rig.use(chief, "act", { action: "carry_on" }, "carry on")).toContain("lifted for the rest of today");
  await rig.settle();
  expect(await rig.log({ kind: "grant_used" })).toHaveLength(1);
});

const WEEK = "I'm off for a week. $20 a day, a summary at 6, go with the recommendation after a day, and fewer updates";
const settings = { dailyBudget: "$20", recapAt: "18:00", assumeAfter: "1 day", updates: "blockers" };

test("four settings in one message take one confirmation, and only the one that widens waits for it", async () => {
  const { rig, chief } = await startConversation();
  const bad = { action: "set", settings: { ...settings, dailyBudget: "twenty" } };
  expect(await rig.use(chief, "act", bad, WEEK)).toMatch(/\$20 or 5M tokens.*twenty/);
  expect((await rig.json("charter")).settings.recapAt).toBeNull();

  const reply = await rig.use(chief, "act", { action: "set", settings }, WEEK);
  expect(reply).toMatch(
    /only when something needs you.*until the next day at \$20.*every day at 18:00.*🔴 1\..*has waited 1 day/s,
  );
  expect((await rig.json("charter")).settings).toMatchObject({ recapAt: "18:00", assumeAfter: null });
  await chief.type("1 yes");
  await rig.settle();
  expect((await rig.json("charter")).settings.assumeAfter).toBe(DAY);
});

test("what the chief proposes in several calls on one message is one question", async () => {
  const { rig, chief } = await startConversation();
  const set = (setting, value) => team("act", { action: "set", setting, value });
  rig.model.on(
    chief,
    WEEK,
    set("assumeAfter", "2 days"),
    set("restarts", "chief"),
    set("assumeAfter", "1 day"),
    say("Asked."),
  );
  await chief.type(WEEK);
  await rig.settle();
  const [{ number }, ...others] = (await rig.status()).questions;
  await rig.answer(`${number} yes`);
  expect(others).toEqual([]);
  expect((await rig.json("charter")).settings).toMatchObject({ assumeAfter: DAY, restarts: "chief" });
});

test("a clock that is set forward and back leaves the day's spending as it was", async () => {
  const { rig } = await startOnAFreshDay();
  await rig.tell("builder", "hello");
  await rig.settle();
  const { spentToday } = await rig.status();
  rig.jump(DAY);
  await rig.tell("builder", "again");
  await rig.settle();
  rig.jump(-DAY);
  await rig.set({ dailyBudget: `${REPLY} tokens` });
  expect([(await rig.status()).spentToday, replies(spentToday)]).toEqual([spentToday, 1]);
  await rig.problem("used up");
});

test("the recap is three lines by command, in the chat and on the desktop, where it costs no turn", async () => {
  const { rig, builder, chief } = await startOnAFreshDay();
  await rig.set({ recapAt: "01:02" });
  rig.model.on(builder, "Job J1.", team("report", { summary: "Looked", job: "J1" }));
  await rig.json("addJob", { to: "builder", text: "look into the cart" });
  await rig.pass(MINUTE);
  const before = rig.model.turns.length;
  await rig.pass(2 * MINUTE);
  const lines =
    /1 finished \(look into the cart, not verified\)\. Spent: about \$[\d.]+\nNothing is in progress or stuck\.\nNothing needs you\.$/;
  expect(rig.alerts().at(-1)).toMatch(lines);
  expect(rig.model.turns).toHaveLength(before);
  expect(await rig.text("recap")).toMatch(lines);
  expect(await rig.use(chief, "status", { view: "recap", since: "2h" })).toContain("1 finished (look into the cart");
  expect(await rig.use(chief, "status", { view: "recap", since: "a while" })).toContain("neither a date");
});
