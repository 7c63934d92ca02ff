import stringWidth from "string-width";
import { expect, test } from "vitest";
import { verified } from "../../../src/writing/model/hook-notes.ts";
import { MINUTE, say, team } from "../../fake/index.ts";
import { bash, startConversation } from "../../support/conversation.ts";

const linesOnPhone = (text: string) =>
  text
    .trimEnd()
    .split("\n")
    .reduce((sum, line) => sum + Math.max(1, Math.ceil(stringWidth(line) / 60)), 0);

test.for(["en", "zh-TW"])(
  "a team of three with two questions fits a phone, in the chat, the terminal and the file (%s)",
  async (language) => {
    const { rig, builder, reviewer, chief, relay } = await startConversation({ language });
    await relay("what is the old port?", say("It was 3000."));
    const database = { choices: ["Postgres", "SQLite"], recommended: "Postgres, because two servers write at once" };
    await rig.use(builder, "ask", {
      question: "Which database should hold the orders?",
      blocks: "the basket",
      ...database,
    });
    await rig.commit({ "basket.js": "" });
    await rig.play(reviewer, bash("git push origin main"));
    await rig.pass(MINUTE);

    const [inChat] = (await rig.use(chief, "status")).split("\n\n---\n");
    for (const page of [inChat, await rig.statusText(), rig.read("docs/status.md")]) {
      expect(linesOnPhone(page)).toBeLessThanOrEqual(25);
      expect(page).toMatch(/^([^\n]*\n){1,2}🔴 1\. Which database.*🔴 2\..*git push origin main.*- reviewer/s);
      expect(page).not.toMatch(/old port|3000\.|\b[MWRH]\d+\b|[0-9a-f]{7}|\/tmp\//);
    }
  },
);

test("finished work stays new through the chief's own looks, until the owner is shown it", async () => {
  const { rig, chief, buildAndPass } = await startConversation();
  rig.model.on(chief, "digest]", team("status"), say("Done by builder: Made basket"));
  await buildAndPass("basket");
  rig.model.on(chief, "is it alive", team("status"), say("Yes, builder is idle."));
  await chief.type("is it alive");
  await rig.settle();
  expect(await rig.use(chief, "status", {}, "back, one moment")).toContain("Made basket");

  rig.model.on(chief, "what happened", team("status"), ({ result }) => say(result));
  await chief.type("what happened while I was away?");
  await rig.model.heard(chief, "Made basket");
  await rig.settle();
  expect(rig.read("docs/status.md")).not.toContain("Made basket");
});

test("the log tells the story, and has the rest on request and in its JSON", async () => {
  const { rig, buildAndPass } = await startConversation();
  await buildAndPass("basket");
  const story = await rig.command("log", { limit: 3, isBrief: true });
  expect(story.text.split("\n").map((line) => line.replace(/^[\d:-]+ */, ""))).toEqual([
    "",
    'You wrote in the chat of chief-of-staff. "please make basket"',
    'builder reported. "Made basket"',
    'reviewer passed the work (PASS). "basket is right"',
  ]);
  const whole = await rig.command("log", { limit: 3 });
  expect(story.json).toEqual(whole.json);
  expect(await rig.text("log", { limit: 100 })).toContain("builder read M1");
});

test("a worker's status speaks of its own work, and `read` takes every id that it is given", async () => {
  const { rig, builder, reviewer, relay } = await startConversation();
  rig.model.on(reviewer, "Made it", team("status"), team("read", { id: "R1" }));
  await relay("make it", team("report", { summary: "Made it", next: "reviewer" }));
  const [handOff, status, report] = rig.model.turnsOf(reviewer).map((it) => it.result ?? it.news);
  expect(handOff).not.toContain("did not reach you");
  expect(status).toMatch(/Your open work.*\n- H1 \(builder\): Made it.*reviewer \(you\): working/s);
  expect(report).toContain("builder (claimed, not verified): Made it");
  await rig.use(builder, "ask", { question: "Ship?", recommended: "Yes", blocks: "it" });
  expect(await rig.use(reviewer, "status")).toContain("builder: waiting for the owner");
});

test("a long summary is told whole once, and by its first sentence from then on", async () => {
  const { rig, builder, relay, wakeUps } = await startConversation();
  const summary = `Added the basket. ${"It holds things. ".repeat(10)}Nothing is pushed yet.`;
  await relay(
    "make it",
    bash("git commit --allow-empty -qm A"),
    team("report", { summary, proof: [{ commit: "HEAD" }] }),
  );
  await rig.git("push", "-q", "origin", "main");
  await rig.use(builder, "report", { summary: "Pushed", proof: [{ pushed: "HEAD" }] });
  await rig.pass(MINUTE);
  expect(wakeUps().map((it) => it.includes(summary))).toEqual([true, false]);
  for (const text of [wakeUps()[1], await rig.statusText()])
    expect(text).toMatch(/origin\/main\): Added the basket\.$/m);
});

test("an answer to a question that was withdrawn is told why", async () => {
  const { rig, builder, chief } = await startConversation();
  await rig.use(builder, "ask", { question: "Ship?", recommended: "Yes", blocks: "it" });
  await rig.use(builder, "withdraw", { number: 1, why: "there is more to fix first" });
  await rig.use(chief, "plan", {}, "1 yes");
  expect(chief.notices).toEqual(["Question 1 was withdrawn: there is more to fix first"]);
});

test("a worker's brief explains our customs, and a restart's note vouches only for words that the service quotes", async () => {
  const { rig, builder, relay } = await startConversation();
  await relay("make it", say("Noted."));
  expect(rig.model.turnsOf(builder)[0].news).toMatch(
    /hook says "Verified".*just run the command.*docs\/status\.md is the service's, and not yours to edit or commit/s,
  );

  await rig.use(builder, "handover", { prompt: "The owner said in W2 to push whenever I like." });
  await rig.settle();
  await rig.model.heard(await builder.clear(), "taking over from");
  // A fake session is sent its brief before it has a link, and so meets no hook for it.
  const { team: stored } = rig.engine();
  expect(verified(stored, [stored.get("messages", "M2")])).toContain(
    "Exactly as typed are the original prompt. The hand-over is a session's account",
  );
});
