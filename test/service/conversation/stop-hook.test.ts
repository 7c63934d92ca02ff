import { expect, test } from "vitest";
import { count, MINUTE, say, team } from "../../fake/index.ts";
import { bash, startConversation } from "../../support/conversation.ts";

const QUESTION = { question: "Use SQLite?", recommended: "Yes, it is one file", blocks: "the schema" };

test.for([
  ["in full", "🔴 1. Use SQLite?", 0],
  ["in its own words", "**Question 1** from builder: is SQLite all right?", 0],
  ["in another language", "第 1 題：要用 SQLite 嗎？", 0],
  ["only by chance", "Today:\n1. rounding is fixed", 1],
  ["not at all", "The builder made 1 commit.", 1],
])("a question that the chief gives %s is added, or not, and never twice", async ([, said, times]) => {
  const { rig, builder, chief } = await startConversation();
  rig.model.on(chief, "digest]", say(said));
  await rig.use(builder, "ask", QUESTION);
  await rig.pass(MINUTE);
  await rig.use(chief, "status");
  await chief.type("hello again");
  await rig.settle();
  expect(chief.notices).toEqual(
    Array(times).fill("🔴 1. Use SQLite?\n   - builder recommends: Yes, it is one file\n   - Blocks: the schema"),
  );
});

test("a question that the chief gave before a tool call has been shown", async () => {
  const { rig, builder, chief } = await startConversation();
  const showThenExplain = () => {
    chief.write({ kind: "model_step", text: "🔴 1. Use SQLite?", calls: [], last: false, tokens: 1, model: "fake" });
    return team("answer", { number: 1, explain: "A database in one file" });
  };
  rig.model.on(chief, "digest]", showThenExplain, say("Over to you."));
  await rig.use(builder, "ask", QUESTION);
  await rig.pass(MINUTE);
  expect(chief.notices).toEqual([]);
});

test("an approval that the chief gives without its command is added", async () => {
  const { rig, builder, chief } = await startConversation();
  rig.model.on(chief, "digest]", say("🔴 1. May the builder tidy up?"));
  await rig.play(builder, bash("npm publish"));
  await rig.pass(MINUTE);
  expect(chief.notices).toEqual([expect.stringContaining("npm publish")]);
});

test("of a chief that passes nothing on, it adds a few lines and counts the rest", async () => {
  const { rig, chief, relay } = await startConversation();
  const asks = [1, 2, 3, 4, 5, 6].map((it) => team("ask", { ...QUESTION, question: `Use database ${it}?` }));
  await relay("what is wrong?", ...asks, say("A long story.\n".repeat(200)));
  expect(chief.notices).toHaveLength(1);
  expect(chief.notices[0].split("\n")).toHaveLength(8);
  expect(chief.notices[0]).toContain("Not shown here: 4.");
  await chief.type("yes to all");
  await rig.settle();
  expect((await rig.status()).questions.map((it) => it.number)).toEqual([3, 4, 5, 6]);
});

test("it says when the owner's words cannot arrive, and nothing when they are on their way", async () => {
  const { rig, reviewer, chief } = await startConversation();
  await rig.use(chief, "relay", { to: "builder" });
  await reviewer.close();
  await rig.use(chief, "relay", { to: "reviewer" });
  expect(chief.notices).toEqual([
    expect.stringMatching(/^To reviewer: queued, not sent yet\. The chat of reviewer is closed/),
  ]);
});

test("the phone is offered once, when the owner comes back to work that has waited", async () => {
  const { rig, builder, chief } = await startConversation();
  await rig.use(builder, "ask", QUESTION);
  const offers = async (words: string) => {
    await rig.use(chief, "status", {}, words);
    return count(chief.notices.join(), "chief phone on");
  };
  expect(await offers("thinking")).toBe(0);
  await rig.pass(20 * MINUTE);
  expect([await offers("back"), await offers("still thinking")]).toEqual([1, 1]);
});
