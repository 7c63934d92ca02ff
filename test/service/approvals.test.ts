// What an approval shows and covers, conditions on a permission, and the one yes.
import { join } from "node:path";
import { expect, test } from "vitest";
import { MINUTE, SECOND, say, startInProcess, team } from "../fake/index.ts";
import { addRemote, approvalsOf, bash, PUSH } from "../support/gate.ts";
import { commitAs, teamThatReports } from "../support/proof.ts";

async function start(settings = {}) {
  const rig = await startInProcess();
  const pushed = await addRemote(rig);
  await rig.git("push", "-q", "origin", "main");
  const { sessions, report } = await teamThatReports(rig, ["builder", "reviewer"], "true", settings);
  const [builder, reviewer, chief] = [...sessions, await rig.open("chief-of-staff")];
  const pass = (commit) => report(reviewer, { verdict: "PASS", proof: [{ commit }] });
  const ask = (input) => rig.use(builder, "ask", { recommended: "yes", ...input });
  const answer = (text) => rig.answer(text).then(rig.settle);
  return { rig, builder, reviewer, chief, pushed, report, pass, ask, answer, base: await pushed() };
}

test("a yes covers the commits that were shown, and afterwards the question says how the command went", async () => {
  const { rig, builder, reviewer, pushed, report, answer, base } = await start();
  const cart = await commitAs(rig, builder, { "cart.js": "" });
  await report(builder, { proof: [{ commit: cart }, { check: "test" }] });
  const pushHead = bash("git push origin HEAD");
  await rig.play(builder, pushHead);
  expect((await approvalsOf(rig))[0].text).toContain(
    `It would push 1 commit to main on origin. It overwrites nothing.\n- Change cart.js (by builder, not reviewed, tested)`,
  );
  await answer("1 yes");
  const notes = await commitAs(rig, reviewer, { "notes.md": "" });
  expect(await rig.play(builder, pushHead)).toMatch(/more than the owner was shown.*question 2/);
  expect((await approvalsOf(rig))[0].text).toMatch(/2 commits.*\n.*notes.md \(by reviewer/);

  await commitAs(rig, reviewer, { "more.md": "" });
  expect(await rig.play(builder, pushHead)).toContain("question 3");
  await expect(rig.answer("2 yes")).rejects.toThrow("would now do more than it showed");
  expect(await pushed()).toBe(base);

  await answer("3 yes");
  await rig.git("reset", "-q", "--hard", notes);
  await rig.play(builder, pushHead);
  expect(await pushed()).toBe(notes);
  expect(await rig.text("log", { limit: 5 })).toContain("What you approved in question 3 worked");
});

test("a push whose commits are made by the same command is sent back, and none of it runs", async () => {
  const { rig, builder, base } = await start();
  expect(await rig.play(builder, bash("git commit --allow-empty -m x && git push origin main"))).toContain("by itself");
  expect([await approvalsOf(rig), await rig.git("rev-parse", "HEAD")]).toEqual([[], base]);
});

test("a yes to a delete covers the files that were shown", async () => {
  const { rig, builder, answer } = await start();
  rig.write("drafts/a.md", "mine");
  await rig.play(builder, bash("rm -r drafts"));
  expect((await approvalsOf(rig))[0].text).toContain("Git could not bring back:\n- drafts/a.md");
  await answer("1 yes");
  rig.write("drafts/b.md", "mine too");
  expect(await rig.play(builder, bash("rm -r drafts"))).toContain("question 2");
});

test("conditions hold for every commit, and the member hears what is missing before the owner does", async () => {
  const { rig, builder, pushed, report, pass, ask, base } = await start();
  await expect(rig.json("allow", { sentence: "x", when: "liked" })).rejects.toThrow("reviewed and tested");
  await expect(rig.json("allow", { sentence: "x", when: "tested", kind: "deploy" })).rejects.toThrow("of a push");
  expect(await rig.json("allow", { sentence: "Just push", when: "tested,reviewed" })).toEqual([
    { number: 1, sentence: "Just push", scope: { kind: "push", when: ["reviewed", "tested"] } },
  ]);
  await rig.settle();
  await rig.git("add", "docs/chief-of-staff.md");
  await rig.git("commit", "-qm", "The charter");
  const [first, second] = [await commitAs(rig, builder, { a: "" }), await commitAs(rig, builder, { b: "" })];
  await report(builder, { proof: [{ commit: second }, { check: "test" }] });
  await pass(second);
  const told = await rig.play(builder, PUSH);
  expect(told.match(/^- .*/gm)).toEqual([`- ${first.slice(0, 10)} Change a: not reviewed, not tested`]);
  expect([await pushed(), await approvalsOf(rig)]).toEqual([base, []]);

  await rig.pass(MINUTE);
  expect(await ask({ question: "It is urgent", command: "git push origin main" })).toContain("Question 1.");
  expect(await report(builder, { proof: [{ commit: first }, { check: "test" }] })).toBe("holds");
  await pass(first);
  await rig.play(builder, PUSH);
  expect([await pushed(), await approvalsOf(rig)]).toEqual([second, []]);
});

/** A push has been held back for two old commits of the builder's, of which it has reported the `last`. */
async function heldBack(when: string, before = async (_rig) => {}) {
  const started = await start();
  const { rig, builder, report } = started;
  await rig.json("allow", { sentence: "Just push", when });
  await before(rig);
  const [first, last] = [await commitAs(rig, builder, { b: "" }), await commitAs(rig, builder, { c: "" })];
  await report(builder, { proof: [{ commit: last }] });
  await rig.pass(MINUTE);
  const claim = (commit, more = {}) => report(builder, { proof: [{ commit }], ...more });
  expect([await claim(first), await claim(last)]).toEqual(["failed", "failed"]);
  return { ...started, first, last, claim, told: await rig.play(builder, PUSH) };
}

test("an old commit that a condition has held back can be reported for review, once", async () => {
  const { first, last, claim } = await heldBack("reviewed");
  expect([await claim(first), await claim(last, { next: "reviewer" })]).toEqual(["holds", "holds"]);
  expect(await claim(first)).toBe("failed");
});

test("a commit that was held back proves no later job once it has what it lacked, or has gone out", async () => {
  const { rig, builder, first, last, claim, pass, ask, answer, pushed } = await heldBack("reviewed");
  await pass(last);
  expect(await claim(last)).toBe("failed");
  await ask({ question: "It is urgent", command: "git push origin main" });
  await answer("1 yes");
  await rig.play(builder, PUSH);
  await rig.settle();
  expect([await pushed(), await claim(first)]).toEqual([last, "failed"]);
});

test("being held back makes nobody the author of the owner's commit, and the member is told to ask", async () => {
  const { first, claim, told } = await heldBack("reviewed", (rig) => rig.commit({ a: "" }));
  expect(told.match(/^- .*author unknown: `ask`/gm)).toEqual([expect.stringContaining(" Work: not reviewed")]);
  expect(await claim(`${first}^`)).toBe("failed");
});

test("the proof that a condition asked for still counts when we have to check it again", async () => {
  const { rig, builder, first, last, report, pushed } = await heldBack("tested");
  await rig.set({ prepare: "false" });
  for (const commit of [first, last]) await report(builder, { proof: [{ commit }, { check: "test" }] });
  expect((await rig.status()).done).toMatchObject([{ tested: false }, { tested: false }]);
  await rig.set({ prepare: "true" });
  await rig.act("carry_on");
  await rig.settle();
  await rig.play(builder, PUSH);
  expect(await pushed()).toBe(last);
});

test('the first push offers "always if reviewed", and its condition holds for that push too', async () => {
  const { rig, builder, pushed, pass, answer, base } = await start();
  const commit = await commitAs(rig, builder, { a: "" });
  await rig.play(builder, PUSH);
  expect((await approvalsOf(rig))[0].recommended).toContain('"1 always if reviewed"');
  await answer("1 always if reviewed");
  expect(await rig.play(builder, PUSH)).toContain("not reviewed");
  expect(await pushed()).toBe(base);
  await pass(commit);
  await rig.play(builder, PUSH);
  expect(await pushed()).toBe(commit);

  await rig.play(builder, bash("npm publish"));
  await expect(rig.answer("2 always if reviewed")).rejects.toThrow('Type "2 yes"');
});

test('revoking "always" ends its unused grant, and a member\'s permissions leave with it', async () => {
  const { rig, builder, answer } = await start();
  await rig.play(builder, PUSH);
  await answer("1 always");
  await rig.act("revoke", { value: "1" });
  expect(await rig.play(builder, PUSH)).toContain("question 2");

  await rig.json("allow", { sentence: "Publish", name: "reviewer", kind: "publish" });
  await rig.json("allow", { sentence: "Install", kind: "install" });
  await rig.act("remove_member", { name: "reviewer" });
  expect(await rig.json("permissions", {})).toMatchObject([{ sentence: "Install" }]);
});

test("an approval closes, and says why, when its session is being replaced or its target has exited", async () => {
  const { rig, builder, chief } = await start();
  await rig.play(builder, PUSH);
  await rig.use(builder, "handover", { prompt: "Go on" });
  await rig.pass(5 * SECOND);
  await expect(rig.answer("1 yes")).rejects.toThrow("is being replaced");
  await rig.act("cancel_restart", { name: "builder" });
  await rig.model.heard(builder, "A restart closed question 1");

  const guest = await rig.open("guest");
  await rig.play(chief, team("act", { action: "bind", name: "reviewer", session: "guest" }), "use the other one");
  const [{ number }] = await approvalsOf(rig);
  await guest.close();
  await rig.settle();
  await rig.play(chief, team("status"), `${number} yes`);
  expect(chief.notices.join()).toContain("is no longer running");
  expect((await rig.member("reviewer", () => true)).session.name).toBe("reviewer");
});

test("`ask` with a command is its approval, in the folder where the member stands", async () => {
  const { rig, builder, pushed, ask, answer } = await start();
  const commit = await commitAs(rig, builder, { a: "" });
  builder.folder = join(rig.project, "docs");
  expect(await ask({ question: "May I run `git push origin main`?" })).toContain("Nothing was asked");
  expect(await ask({ question: "The cart is done.\nShip it?", command: "git push origin main" })).toContain(
    "Question 1.",
  );
  expect((await approvalsOf(rig))[0].text).toMatch(
    /push 1 commit.*In the words of builder: The cart is done. Ship it/s,
  );
  await answer("1 yes");
  await rig.play(builder, PUSH);
  expect(await pushed()).toBe(commit);

  const aboutDocs = { question: "Should the README mention `npm publish`?" };
  expect([await ask(aboutDocs), await ask(aboutDocs)].join()).toMatch(/^Nothing was asked.*Question 2\./);
  expect(await ask({ question: "Please run `npm publish`", kind: "task" })).toContain("Question 3.");
});

test("a yes with more words is told the truth at once, and one plain yes then finishes both", async () => {
  const { rig, builder, chief, pushed } = await start();
  const commit = await commitAs(rig, builder, { a: "" });
  await rig.play(builder, PUSH);
  const words = "1 yes. and stop asking me about pushes, if the reviewer passed it just push";
  const proposed = await rig.play(chief, team("act", { action: "allow", kind: "push", when: "reviewed" }), words);
  expect(chief.notices[0]).toContain("Question 1 is not approved yet");
  expect(rig.model.turnsOf(chief).at(-1).all).not.toContain("the service records");
  expect(proposed).toContain("if every commit that would go out is reviewed");
  expect(proposed).toContain("now approves 1, 2");

  rig.model.on(builder, "Approved.", PUSH, say("Pushed."));
  await chief.type("yes");
  await rig.member("builder", (it) => it.lastMessage === "Pushed.");
  expect(await pushed()).toBe(commit);
  expect(await rig.json("permissions", {})).toMatchObject([
    { sentence: words.replace("1 yes. ", ""), scope: { when: ["reviewed"] } },
  ]);
});

test("a yes at the end of other sentences is told the truth too", async () => {
  const { rig, builder, chief } = await start();
  await rig.play(builder, PUSH);
  await rig.play(chief, team("plan"), "both obviously. fix them now. 1 yes");
  expect(chief.notices).toEqual([expect.stringContaining("Question 1 is not approved yet")]);
  expect(await rig.use(chief, "read", { id: "Q1" }, "yes")).toContain("[Question 1 is answered: approved]");
});

test("only the very next message in that chat can be the plain yes", async () => {
  const { rig, builder, reviewer, chief } = await start();
  await rig.play(builder, PUSH);
  for (const [session, text] of [
    [chief, "1 yes and tell me when it is out"],
    [reviewer, "yes"],
    [chief, "how is the review going?"],
    [chief, "yes"],
  ])
    await rig.play(session, team("status"), text);
  expect(await approvalsOf(rig)).toHaveLength(1);

  await rig.play(builder, PUSH);
  for (const text of ["yes, and then tag it", "yes"]) await rig.play(builder, team("status"), text);
  expect([builder.notices.join(), await approvalsOf(rig)]).toEqual([expect.stringContaining("not approved yet"), []]);
});

test("through the chief, a rule or a tighter gate takes effect at once", async () => {
  const { rig, chief } = await start();
  await rig.play(chief, team("act", { action: "allow" }), "no new dependencies");
  await rig.play(chief, team("act", { action: "set", setting: "gatedCommands", value: "shipit *" }), "gate shipit");
  expect(await approvalsOf(rig)).toEqual([]);
  expect(await rig.text("permissions", {})).toMatch(/no new dependencies.*rests on the models/);
  await rig.play(chief, team("act", { action: "set", setting: "gatedCommands", value: "other *" }), "not shipit");
  expect(await approvalsOf(rig)).toHaveLength(1);
});

test("with alerts of risk off, a risky question that blocks work still alerts, and a flood is an incident", async () => {
  const { rig, ask } = await start({ notifyRisk: false });
  await ask({ question: "Drop the table?", risk: true, blocks: "the migration" });
  await rig.pass(3 * MINUTE);
  await rig.alerted("Drop the table?");
  for (let count = 2; count < 10; count++) await ask({ question: `Colour ${count}?` });
  expect((await rig.status()).problems).toEqual([]);
  await ask({ question: "Publish?", command: "npm publish" });
  await rig.problem("chief freeze builder");
});

test.each([
  ["a change of mind", "1 yes, actually no", "yes"],
  ["a condition that code could enforce", "1 always if reviewed, and tell me", "yes"],
  ["a mere acknowledgement", "1 yes but later", "ok thanks"],
  ["a long wait", "1 yes but later", "yes", ({ rig }) => rig.pass(11 * MINUTE)],
  ["another question", "1 yes but later", "yes", ({ ask }) => ask({ question: "Blue?" })],
])("a second yes does not grant after %s, and the owner is told what would", async (_, first, second, between) => {
  const started = await start();
  const { rig, builder, chief } = started;
  await rig.play(builder, PUSH);
  await rig.play(chief, team("status"), first);
  await between?.(started);
  await rig.play(chief, team("status"), second);
  expect([await approvalsOf(rig), chief.notices.join()]).toMatchObject([
    [{ number: 1 }],
    expect.stringContaining('Type "1 yes"'),
  ]);
});

test("tested takes every check of the charter", async () => {
  const { rig, builder, report } = await start();
  await rig.act("set_check", { name: "lint", value: "true" });
  await rig.json("allow", { sentence: "Push", when: "tested" });
  await report(builder, { proof: [{ commit: await commitAs(rig, builder, { a: "" }) }, { check: "lint" }] });
  expect(await rig.play(builder, PUSH)).toContain("Change a: not tested");
});
