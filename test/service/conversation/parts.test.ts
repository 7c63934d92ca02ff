import { expect, test } from "vitest";
import { count, MINUTE, say, team } from "../../fake/index.ts";
import { bash, startConversation } from "../../support/conversation.ts";

const ORDER = "get the builder to fix the rounding, then have it reviewed.";
const ASIDE = "between you and me I don't fully trust the builder";

test("a part goes verified and marked, the rest stays with the chief, and the owner sees what was left out", async () => {
  const { rig, builder, chief } = await startConversation();
  const result = await rig.use(chief, "relay", { to: "builder", excerpt: ORDER }, `${ORDER} ${ASIDE}`);
  const { news } = await rig.model.heard(builder, "rounding");
  expect(news).toContain(
    `The owner says: ${ORDER}\n[End of the owner's words, W3]\n\n[This is part of a longer message.`,
  );
  expect(news).toMatch(/Verified: M1 holds the owner's own words \(W3, whole sentences of a message/);
  expect(result).toContain(`Left out: "${ASIDE}"`);
  expect(chief.notices).toEqual([`builder gets only part of your message. Left out: "${ASIDE}"`]);

  for (const id of ["W1", "W2"])
    expect(await rig.use(builder, "read", { id })).toContain("was said to the chief of staff");
  await rig.use(builder, "status");
  await rig.json("restart", { name: "builder", force: false });
  await rig.pass(5 * MINUTE);
  const { prompt } = await rig.json("restartPrompt", { name: "builder" });
  expect([rig.model.turnsOf(builder).at(-1).all, prompt, rig.read("docs/status.md")].join()).not.toContain("trust");
});

test("anything but whole sentences is refused, with the sentences to choose from", async () => {
  const { rig, builder, chief } = await startConversation();
  const result = await rig.use(
    chief,
    "relay",
    { to: "builder", excerpt: "push to main." },
    "Do not push to main. Test it.",
  );
  expect(result).toContain("\n- Do not push to main.\n- Test it.");
  expect(rig.model.turnsOf(builder)).toEqual([]);
});

test("each member gets its own part, once", async () => {
  const { rig, builder, reviewer, chief } = await startConversation();
  const parts = { builder: "builder: add a flag.", reviewer: "reviewer: be strict" };
  const relays = [...Object.entries(parts), ["builder", parts.builder]].map(([to, excerpt]) =>
    team("relay", { to, excerpt }),
  );
  rig.model.on(chief, "add a flag", ...relays, say("The builder and the reviewer each got their part."));
  await chief.type(Object.values(parts).join(" "));
  await rig.pass(MINUTE);
  const seen = [builder, reviewer].map((it) => rig.model.turnsOf(it).at(-1).all);
  expect(seen.map((all) => [count(all, "add a flag"), count(all, "be strict")])).toEqual([
    [1, 0],
    [0, 1],
  ]);
  expect(chief.notices).toEqual([]);
});

test("a part answers a decision, but grants no approval and lifts no freeze", async () => {
  const { rig, builder, chief } = await startConversation();
  await rig.use(builder, "ask", { question: "Strings or numbers?", recommended: "Numbers", blocks: "the flag" });
  await rig.play(builder, bash("git push origin main"));
  const answer = (number, excerpt, words) => rig.use(chief, "answer", { number, excerpt }, words);
  expect(await answer(1, "strings are fine.", "strings are fine. how slow it is")).toContain(
    'answered: "strings are fine."',
  );
  expect(await answer(2, "2 yes", "I nearly typed this:\n2 yes\nbut hold off")).toContain("only a plain yes");

  await rig.act("freeze");
  await rig.use(chief, "act", { action: "carry_on", excerpt: "carry on." }, "carry on. but not before noon");
  expect(await rig.status()).toMatchObject({
    frozen: ["builder", "reviewer", "chief-of-staff"],
    questions: [{ number: 2 }, { number: 3 }],
  });
});

test("a rule keeps its one sentence, needs no second yes, and reaches every member and every replacement", async () => {
  const { rig, builder, reviewer, chief } = await startConversation();
  await builder.type("start");
  const rule = "never use any npm dependencies.";
  expect(await rig.use(chief, "act", { action: "allow" }, `${rule} ${ASIDE}`)).toContain("Give that as `excerpt`");
  const words = (await rig.log({ kind: "owner_spoke" })).at(-1).text.split(" ")[0];
  expect(await rig.use(chief, "act", { action: "allow", words, excerpt: rule })).toContain(
    `told to the members: ${rule}`,
  );
  expect([await rig.json("permissions", {}), (await rig.status()).questions]).toEqual([
    [{ number: 1, sentence: rule }],
    [],
  ]);

  await rig.restartService();
  for (const session of [builder, await reviewer.clear()]) {
    await session.type("next step");
    expect((await rig.model.heard(session, "next step")).news).toContain(
      `Keep to them in all your work:\n- ${rule}\n`.trim(),
    );
  }
});
