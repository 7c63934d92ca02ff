import { expect, test } from "vitest";
import { count, say, startRig, team, until } from "../../rig/index.ts";
import { installFromGit, installPacked } from "../../rig/packages.ts";

const WORDS = "tell the builder: hold the release until the reviewer passes it. what is ready?";
const REPLY = "Holding the release.\n\nTwo things are ready | one is not: <b>the changelog</b>, 更新日誌.";
const QUESTION = {
  question: "Shall I tag 2.0 once it passes?",
  recommended: "Yes, tag it the same day",
  blocks: "the 2.0 release",
};

test.for([
  ["tui", "the packed package", installPacked],
  ["desktop", "a git URL", installFromGit],
] as const)("the main job, with %s sessions, installed from %s", async ([kind, , install]) => {
  const rig = await startRig({ installed: false });
  await install(rig);
  const { model } = rig;
  let [builder, reviewer] = await Promise.all([rig[kind]("builder"), rig[kind]("reviewer")]);

  const setup = await rig.chief("init", "--yes");
  expect(setup).toMatchObject({ code: 0, stderr: "" });
  expect(setup.stdout).toContain("claude --name chief-of-staff --model sonnet");
  expect([model.turnsOf(builder), model.turnsOf(reviewer)]).toEqual([[], []]);

  if (kind === "tui") {
    expect(setup.stdout).not.toMatch(/not linked|not running/);
  } else {
    // A chat that was open during setup does not load the plugin, and setup says so.
    expect(setup.stdout).toMatch(/builder is not linked.*Close its chat and open it again/);
    await builder.type("hello");
    await model.heard(builder, "hello");
    await builder.idle();
    await builder.close();
    builder = await rig.desktop(null, { args: ["--resume", builder.id()] });
    await rig.member("builder", (it) => it.linked);
  }

  const chief = await rig[kind]("chief-of-staff", { args: ["--model", "sonnet"] });
  model.on(chief, WORDS, team("relay", { to: "builder" }), say("Passed to builder."));
  model.on(builder, WORDS, team("ask", QUESTION), say(REPLY));
  await chief.type(WORDS);

  const woken = await model.heard(builder, WORDS);
  expect(woken.all).toContain("You are builder");
  expect(woken.news).toContain(`The owner says: ${WORDS}\n`);
  expect(woken.news).toMatch(
    /Verified: M\d+ holds the owner's own words \(W\d+, typed by the owner in the chat of chief-of-staff/,
  );
  expect(woken.tools.map((tool) => tool.name)).toContain("mcp__plugin_chief_team__ask");
  await model.heard(chief, "To builder: ");

  await model.heard(chief, REPLY);
  const asked = await model.heard(chief, `🔴 1. ${QUESTION.question}`);
  expect(asked.news).toContain(`builder recommends: ${QUESTION.recommended}`);
  expect(asked.news).toContain(`Blocks: ${QUESTION.blocks}`);
  // This chief only ever says "Noted.", so it is our hook that puts both before the owner.
  await chief.shows(`🔴 1. ${QUESTION.question}`);
  await chief.shows("Two things are ready | one is not");

  expect((await rig.chief("status")).stdout).toMatch(
    /🔴 1\. Shall I tag 2\.0.*recommends: Yes, tag it.*Blocks: the 2\.0 release/s,
  );
  expect((await rig.status()).questions).toMatchObject([
    {
      number: 1,
      kind: "decision",
      from: "builder",
      text: QUESTION.question,
      recommended: QUESTION.recommended,
      blocks: QUESTION.blocks,
    },
  ]);
  await rig.member("builder", (it) => it.state === "waiting" && it.waitingFor === "owner");
  await rig.pageShows(`🔴 1. ${QUESTION.question}`);

  await chief.type("1 yes");
  const answered = await model.heard(builder, "The owner says: 1 yes");
  expect(answered.news).toContain(`You asked: ${QUESTION.question}`);
  expect(answered.news).toContain(`You recommended: ${QUESTION.recommended}`);
  expect(count(answered.all, WORDS)).toBe(1);

  await rig.pageShows("Nothing needs you.");
  await until("nothing is left open", async () => {
    const { questions, unread } = await rig.status();
    return questions.length + unread.length === 0;
  });
  expect(model.turnsOf(reviewer)).toEqual([]);
});
