import { expect, test } from "vitest";
import { call, count, HOUR, heldStep, longCall, MINUTE, SECOND, say, team } from "../../fake/index.ts";
import { bash, startConversation } from "../../support/conversation.ts";

const PUSHED = [
  bash("git push -q origin main"),
  team("report", { summary: "Pushed", proof: [{ pushed: "HEAD" }] }),
  say("Pushed."),
];
const ask = (question: string, more = {}) => team("ask", { question, recommended: "Yes", blocks: "the work", ...more });

test("a job that is built, reviewed and pushed wakes the chief once, with its notes and all that it needs", async () => {
  const { rig, buildAndPass, wakeUps } = await startConversation();
  await rig.json("allow", { sentence: "push if reviewed", when: "reviewed" });
  await buildAndPass("basket", { notes: ["Name the constant"], landing: PUSHED });
  await rig.pass(HOUR);
  expect(wakeUps()).toHaveLength(1);
  expect(wakeUps()[0]).toMatch(
    /---\n\nDone by builder \(untested, reviewed, pushed to origin\/main\): Made basket\n\n\(optional\) 1\. Have builder act.*Name the constant\n\nNothing needs you\./s,
  );
  expect(wakeUps()[0]).not.toMatch(/🔴|`status`|[0-9a-f]{10}|\/tmp\//);
});

test("finished work that waits for a push goes along with that question", async () => {
  const { rig, buildAndPass, wakeUps } = await startConversation();
  await buildAndPass("basket", { landing: [bash("git push -q origin main"), say("It is held.")] });
  await rig.pass(HOUR);
  expect(wakeUps()).toEqual([expect.stringMatching(/🔴 1\. May builder run this.*Done by builder/s)]);
});

test.for([
  ["an acknowledgement", "use tabs", [say("Got it, will do.")], 0],
  ["an answer", "use tabs", [say("The linter forbids tabs.")], 1],
  [
    "a warning after a hand-off",
    "use tabs",
    [call("SendMessage", { to: "reviewer", message: "Look" }), say("Careful: the key is in git.")],
    1,
  ],
  ["a short answer to a question", "is it ready?", [say("Sure.")], 1],
  ["waiting for its own question", "use tabs, ok?", [ask("Everywhere?"), say("Waiting for your answer.")], 0],
  [
    "progress that a hand-off carries",
    "use tabs",
    [call("SendMessage", { to: "reviewer", message: "Look" }), say("Sent on.")],
    0,
  ],
])("%s is passed on as a reply or not", async ([, words, steps, replies]) => {
  const { relay, wakeUps } = await startConversation();
  await relay(words, ...steps);
  expect(wakeUps().filter((it) => /---.*builder replies/s.test(it))).toHaveLength(replies);
});

test("a reply is what the member ends with, and nothing that only led up to a tool call", async () => {
  const { rig, builder, relay } = await startConversation();
  const narrate = (text: string) => () => {
    builder.write({ kind: "model_step", text, calls: [], last: false, tokens: 1, model: "fake" });
    return bash("true");
  };
  const findings = "Two things are wrong:\n- the port\n- the host";
  await relay("what is wrong?", narrate("Let me look."), narrate(findings), say("Both are fixed."));
  expect((await rig.status()).replies).toMatchObject([{ text: `${findings}\n\nBoth are fixed.` }]);
});

test.for([
  ["all", 2],
  ["finished", 1],
  ["blockers", 0],
])("with updates set to %s, a reviewed job wakes the chief %i times", async ([updates, times]) => {
  const { rig, reviewer, builder, relay, wakeUps } = await startConversation();
  await rig.set({ updates });
  const proof = [{ commit: "HEAD" }];
  const [reviewing, reading] = [heldStep(), heldStep()];
  rig.model.on(reviewer, "Made it", reviewing.step, say("Passed."));
  rig.model.on(builder, "It is right", reading.step);
  await relay(
    "make it",
    bash("touch a && git add a && git commit -qm A"),
    team("report", { summary: "Made it", proof, next: "reviewer" }),
    say("Sent on."),
  );
  reviewing.release(team("report", { summary: "It is right", verdict: "PASS", proof, next: "builder" }));
  await rig.pass(MINUTE / 2);
  reading.release(say("Merged."));
  await rig.pass(MINUTE / 2);
  expect(wakeUps()).toHaveLength(times);
});

test("what wakes nobody comes with the owner's next message, once", async () => {
  const { rig, builder, chief, buildAndPass, wakeUps } = await startConversation({ updates: "blockers" });
  await buildAndPass("basket");
  await rig.play(builder, ask("Dark mode too?", { blocks: null }));
  await rig.pass(MINUTE / 2);
  for (const words of ["morning", "anything else"]) await rig.play(chief, team("plan", {}), words);
  const { all } = rig.model.turnsOf(chief).at(-1);
  expect([wakeUps(), count(all, "Made basket"), count(all, "Dark mode too?")]).toEqual([[], 1, 1]);
  await rig.allRead();
});

test("the chief is not woken for a question that its own call raised", async () => {
  const { rig, chief, wakeUps } = await startConversation();
  expect(await rig.use(chief, "act", { action: "set", setting: "gate", value: "none" })).toContain("🔴 1.");
  await rig.pass(MINUTE);
  expect(wakeUps()).toEqual([]);
});

test("a new question brings the whole round, and other news only names what is open", async () => {
  const { relay, wakeUps } = await startConversation();
  await relay("plan it", ask("Use SQLite?"), say("Asked."));
  await relay("what is the port?", say("It is 8080."));
  await relay("go on", ask("Use tabs?"), say("Asked."));
  expect(wakeUps().map((it) => count(it, "Use SQLite?"))).toEqual([1, 0, 1]);
  expect(wakeUps()[1]).toContain("🔴 Still waiting for your answer: question 1.");
});

test('with 300 questions open, a wake-up and the status stay under 10 KB, and "all" covers only what they showed', async () => {
  const { rig, builder, chief, wakeUps } = await startConversation();
  const busy = longCall(call("Read", { file_path: "README.md" }));
  rig.model.on(chief, "wait here", busy.step);
  await chief.type("wait here");
  const questions = Array.from({ length: 300 }, (_, index) =>
    ask(`Question ${index + 1}: ${"問題 ".repeat(30)}end?`, index < 250 ? { blocks: null } : {}),
  );
  rig.model.on(builder, "ask away", ask("x".repeat(50_000)), ...questions);
  await builder.type("ask away");
  await rig.settle();
  rig.model.on(chief, "digest]", ({ news }) => say(news));
  busy.finish();
  await rig.pass(MINUTE);

  const [digest] = wakeUps();
  for (const text of [digest, await rig.use(chief, "status"), await rig.use(builder, "status")])
    expect(Buffer.byteLength(text)).toBeLessThan(10_000);
  expect(digest).toMatch(
    /---\n\n🔴 252\. Question 251: (問題 ){30}end\?.*more questions block work: 1, .*Not shown here: \d+\. All is in `chief status`/s,
  );
  const shown = [...(await rig.use(chief, "status")).matchAll(/^(?:🔴|\(optional\)) (\d+)\./gm)].length;
  await chief.type("yes to all");
  await rig.settle();
  expect([wakeUps().length, (await rig.status()).questions.length]).toEqual([1, 301 - shown]);
});

test("a yes to a reviewer's notes is work for the author, once, and a no wakes nobody", async () => {
  const { rig, builder, reviewer, chief, buildAndPass } = await startConversation();
  await buildAndPass("basket", { notes: ["Name the constant", "Test zero", "Sort the imports"] });
  const reviewersTurns = rig.model.turnsOf(reviewer).length;
  const words = "both obviously. fix them now";
  expect(await rig.use(chief, "answer", { number: 1, also: [2] }, words)).toContain(
    `Question 2 is answered: "${words}"`,
  );
  await chief.type("3 no");
  await rig.pass(10 * SECOND);
  const { all } = rig.model.turnsOf(builder).at(-1);
  expect([words, "Name the constant", "Test zero", "Sort the imports"].map((it) => count(all, it))).toEqual([
    1, 1, 1, 0,
  ]);
  expect(rig.model.turnsOf(reviewer)).toHaveLength(reviewersTurns);
});

test("a verdict reaches the author though the reviewer has written to it about something else, and outlives a compaction and a restart", async () => {
  const { rig, builder, reviewer, relay } = await startConversation();
  const proof = [{ commit: "HEAD" }];
  const chat = call("SendMessage", { to: "builder", message: "Starting on it, one moment" });
  rig.model.on(
    reviewer,
    "Made it",
    chat,
    team("report", { summary: "Looks right", verdict: "PASS", proof, next: "builder" }),
  );
  rig.model.on(builder, "Looks right", team("handover", { prompt: "Go on" }));
  await relay(
    "make it",
    bash("touch a && git add a && git commit -qm A"),
    team("report", { summary: "Made it", proof, next: "reviewer" }),
  );
  expect((await rig.model.heard(builder, "Looks right")).news).toContain("Verdict: PASS");
  const afterCompaction = await builder.compact();
  const { news } = await rig.model.heard(await builder.clear(), "taking over from");
  for (const text of [afterCompaction, news]) expect(text).toMatch(/\(reviewer\): \[PASS [0-9a-f]{10}\] Looks right/);
});

test("a question is not brought up again by the prompt that answers it", async () => {
  const { rig, builder, chief } = await startConversation({ updates: "blockers" });
  for (const question of [ask("Use SQLite?"), ask("Dark mode too?", { blocks: null })]) {
    await rig.play(builder, question);
    await rig.pass(MINUTE / 2);
  }
  await chief.type("1 yes");
  expect((await rig.model.heard(chief, "Question 1 is answered")).news).not.toContain("🔴");
});

test("a note that an earlier version asked about keeps the meaning that its yes had", async () => {
  const { rig, builder, buildAndPass } = await startConversation();
  await buildAndPass("basket", { notes: ["Name the constant"] });
  rig.engine().run((draft) => {
    const { body } = draft.get("questions", "1");
    draft.update("questions", "1", { body: { ...body, subject: { ...body.subject, asksToAct: false } } });
  }, null);
  expect(await rig.statusText()).toContain("Leave this note from reviewer for later?");
  await rig.answer("1 yes");
  await rig.pass(10 * SECOND);
  expect(rig.model.turnsOf(builder).at(-1).all).not.toContain("Name the constant");
});

test("a question that the owner was shown does not vanish without a word, nor wake anyone by going", async () => {
  const { rig, builder, chief, relay, wakeUps } = await startConversation();
  await relay("plan it", ask("Use SQLite?"), say("Asked."));
  await rig.use(builder, "withdraw", { number: 1, why: "the README says so" });
  await rig.pass(MINUTE);
  await chief.type("any news");
  await rig.model.heard(chief, "Question 1 was withdrawn: the README says so");
  expect(wakeUps()).toHaveLength(1);
});

test("of a commit that is amended and reported again in one turn, the reviewer gets only the new one", async () => {
  const { rig, reviewer, relay } = await startConversation();
  const report = (summary: string) => team("report", { summary, proof: [{ commit: "HEAD" }], next: "reviewer" });
  const amend = bash("touch b && git add b && git commit -q --amend --no-edit");
  await relay(
    "make it",
    bash("touch a && git add a && git commit -qm A"),
    report("First try"),
    amend,
    report("Second try"),
  );
  const { all } = rig.model.turnsOf(reviewer).at(-1);
  expect([count(all, "First try"), count(all, "Second try")]).toEqual([0, 1]);
});
