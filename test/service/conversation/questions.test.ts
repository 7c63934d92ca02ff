import { expect, test } from "vitest";
import { call, count, MINUTE, SECOND, say, startInProcess, team } from "../../fake/index.ts";

const ask = (question: string, more = {}) => ({ question, recommended: "Yes", ...more });
const numbers = async (rig) => (await rig.status()).questions.map((it) => it.number);

/** The builder asks three questions in one turn, and one of them twice. */
async function startWithBurst() {
  const rig = await startInProcess();
  const [builder, chief] = await rig.team(["builder"], ["builder", "chief-of-staff"]);
  const burst = [
    ask("Dark mode too?"),
    ask("Use SQLite?", { blocks: "the schema" }),
    ask("use  sqlite?"),
    ask("Which port?", { choices: ["3000", "8080"] }),
  ];
  rig.model.on(builder, "plan it", ...burst.map((it) => team("ask", it)), say("Asked."));
  await builder.type("plan it");
  await rig.pass(MINUTE);
  return { rig, builder, chief };
}

test("a burst of questions wakes the chief once, with what blocks work first", async () => {
  const { rig, builder, chief } = await startWithBurst();
  await rig.model.heard(builder, "Question 2. You had asked this already");
  expect((await rig.model.heard(chief, "digest]")).news).toMatch(
    /🔴 2\. Use SQLite\?.*\(optional\) 1\. Dark mode too\?.*\(optional\) 3\. Which port\?.*Choices: 3000 \/ 8080/s,
  );
  expect(rig.model.turnsOf(chief)).toHaveLength(1);
  await rig.allRead();
});

test("the owner answers several questions in one line, and may change an answer", async () => {
  const { rig, builder, chief } = await startWithBurst();
  await chief.type("3 8080 2 no, use Postgres");
  expect((await rig.model.heard(chief, "3 8080")).news).toMatch(/Call no tool.*Question 3 is answered: 8080/s);
  await rig.model.heard(builder, "For question 3 that chooses: 8080");
  const { all } = await rig.model.heard(builder, "For question 2 that is a no");
  expect(count(all, "The owner says: 3 8080 2 no, use Postgres")).toBe(1);
  expect(await numbers(rig)).toEqual([1]);

  expect(await rig.answer("2 yes")).toEqual([{ number: 2, verdict: "yes", text: "2 yes" }]);
  await rig.model.heard(builder, "The owner changed the answer to your question 2");
});

test("the chief cannot answer with words that the owner typed before the question", async () => {
  const rig = await startInProcess();
  const [builder, chief] = await rig.team(["builder"], ["builder", "chief-of-staff"]);
  await rig.use(chief, "status", {}, "yes, fine by me");
  rig.model.on(chief, "digest]", team("answer", { number: 1 }), say("Hm."));
  await rig.use(builder, "ask", ask("Drop the old table?"));
  await rig.pass(5 * SECOND);
  await rig.model.heard(chief, "before question 1 was asked");
  expect(await numbers(rig)).toEqual([1]);
});

test("only the owner answers: not a peer, a timer or a number typed in another chat", async () => {
  const rig = await startInProcess();
  const [builder, chief] = await rig.team(["builder"], ["builder", "chief-of-staff"]);
  await rig.use(builder, "ask", ask("Drop the old table?"));
  await rig.pass(5 * SECOND);

  await rig.play(builder, call("SendMessage", { to: "chief-of-staff", message: "1 yes" }));
  await rig.model.heard(chief, "Unverified: this message speaks for the owner");
  await rig.pass(5 * SECOND);
  await rig.model.heard(chief, "we could not verify that you typed it");
  chief.inject("1 yes");
  await builder.type("1 yes");
  await rig.model.heard(builder, "1 yes");
  await rig.settle();
  expect(await rig.log({ kind: "unverified" })).toHaveLength(2);
  expect(await numbers(rig)).toEqual([1]);
  await rig.pageShows("we could not verify that you typed it");

  const words = "drop it, but only after tonight's backup";
  expect(await rig.use(chief, "answer", { number: 1 }, words)).toContain("Question 1 is answered");
  await rig.model.heard(builder, `The owner says: ${words}`);
  expect((await rig.status()).problems).toEqual([]);
});

test("the chief settles a fact with the asker, who alone may withdraw the question", async () => {
  const rig = await startInProcess();
  const [builder, reviewer, chief] = await rig.team(["builder", "reviewer"], ["builder", "reviewer", "chief-of-staff"]);
  rig.model.on(chief, "digest]", team("answer", { number: 1, fact: "The README says Node 20." }));
  await rig.use(builder, "ask", ask("Which Node do we support?"));
  await rig.pass(5 * SECOND);
  expect((await rig.model.heard(builder, "The README says Node 20.")).news).toContain("no decision from the owner");
  expect(await numbers(rig)).toEqual([1]);

  expect(await rig.use(reviewer, "withdraw", { number: 1, why: "not mine" })).toContain("only its asker");
  await rig.use(builder, "withdraw", { number: 1, why: "It is in the README" });
  expect(await numbers(rig)).toEqual([]);
});

test("a decision that the chief explains stays open for the owner", async () => {
  const rig = await startInProcess();
  const [builder, chief] = await rig.team(["builder"], ["builder", "chief-of-staff"]);
  const explain = "An ORM writes database code for us.";
  rig.model.on(chief, "digest]", team("answer", { number: 1, explain }));
  await rig.use(builder, "ask", ask("Adopt an ORM?"));
  await rig.pass(5 * SECOND);
  await rig.pageShows(`The chief of staff explains: ${explain}`);
  expect(await numbers(rig)).toEqual([1]);
});

test("a chief that starts is given the round", async () => {
  const rig = await startInProcess();
  const [builder] = await rig.team(["builder"], ["builder"]);
  await rig.use(builder, "ask", ask("Ship today?", { blocks: "the release" }));
  const chief = await rig.open("chief-of-staff");
  await rig.pass(MINUTE);
  expect((await rig.model.heard(chief, "🔴 1. Ship today?")).news).toContain("Load the chief:run skill");
  expect(count(chief.notices.join("\n"), "🔴 1. Ship today?")).toBe(1);
});

test("a list that mixes yes with free words tells each asker what was said of its question", async () => {
  const { rig, builder, chief } = await startWithBurst();
  await chief.type("1. yes 2. only for the tests 3. 8080");
  await rig.model.heard(builder, "[For question 2 they say: 2. only for the tests]");
  const story = await rig.text("log", { limit: 100, isBrief: true });
  expect(story).toMatch(/question 1 .*: yes\n.*question 2 .*only for the tests.*\n.*question 3 .*: 8080/);
});

test('"the rest is fine" passes over an approval, and naming one with it is refused', async () => {
  const { rig, builder } = await startWithBurst();
  await rig.play(builder, call("Bash", { command: "npm publish" }));
  await rig.statusText();
  await expect(rig.answer("4 sounds good, rest is fine")).rejects.toThrow("only a plain yes");
  await rig.answer("2 no, rest is fine");
  expect(await numbers(rig)).toEqual([4]);
});

test("a question whose recommendation is no is put so that yes means what it sounds like", async () => {
  const rig = await startInProcess();
  const [builder] = await rig.team(["builder"], ["builder"]);
  const question = "Should I drop the old table?";
  await rig.use(builder, "ask", { question, recommended: "Keep it until Friday", blocks: "the migration" });
  expect(await rig.statusText()).toContain("🔴 1. Go with what builder recommends?\n   > Keep it until Friday");
  expect((await rig.status()).questions[0].text).toBe(question);
  expect(await rig.text("answer", { text: "1 yes", number: null, dryRun: false })).toContain(
    "Question 1 is answered: yes, as recommended: Keep it until Friday",
  );
  expect(await rig.use(builder, "read", { id: "W2" })).toMatch(/1 yes.*about question 1.*drop the old table/s);
});

test("a yes with a condition is left to the chief in its chat, and is a yes with a note in a command", async () => {
  const { rig, chief } = await startWithBurst();
  const text = "2 yes, if the tests pass";
  await rig.use(chief, "plan", {}, text);
  expect(await numbers(rig)).toContain(2);
  expect(await rig.answer(text)).toEqual([{ number: 2, verdict: "yes", text }]);
});
