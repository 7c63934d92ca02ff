import { expect, onTestFinished, test, vi } from "vitest";
import { kinds } from "../../src/team/core/state.ts";
import { vouchFor } from "../../src/team/core/typed.ts";
import { duties } from "../../src/team/duties.ts";
import { tell } from "../../src/team/mail/messages.ts";
import { comment } from "../../src/team/work/comments.ts";
import { call, count, halt, MINUTE, say, startInProcess } from "../fake/index.ts";
import { inDatabase } from "../support/stored.ts";

const PUSH = call("Bash", { command: "git push" });

/** A team with records of every kind, open and closed, that name each other. */
async function startBusyTeam() {
  const rig = await startInProcess({ expectsFaults: true });
  const running = ["builder", "reviewer", "tester", "chief-of-staff"];
  const [builder, reviewer] = await rig.team(["builder", "reviewer", "tester", "absent"], running);
  await rig.tell("builder", "build the basket");
  await rig.tell("absent", "for later");
  await rig.json("addJob", { to: "absent", text: "- one\n- two", inOrder: true });
  for (const question of ["Euros?", "Dark mode?"]) await rig.use(builder, "ask", { question, recommended: "Yes" });
  await rig.play(builder, PUSH);
  await rig.answer("1 yes 3 yes");
  await rig.play(builder, PUSH);
  const commit = await rig.commit({ "basket.txt": "done" });
  await rig.use(builder, "report", { summary: "The basket", proof: [{ commit }], next: "absent" });
  const line = { commit, path: "basket.txt", number: 1, isRemoved: false, code: "done" };
  rig.engine().run(comment, { line, source: "R1", presenter: "absent", typed: vouchFor("why?") });
  await rig.play(builder, call("SendMessage", { to: "tester", message: "Please test the basket" }));
  await rig.use(reviewer, "handover", { prompt: "Nothing is open." });
  await rig.pass(5000);
  return { rig, builder };
}

async function damage(rig, sql: string, ...values) {
  rig.stopService();
  const { changes } = inDatabase(rig.database(), (it) => it.prepare(sql).run(...values));
  expect(changes, "rows that were damaged").toBeGreaterThan(0);
  await rig.startService();
}

/** The first frame of the desk's live stream, which holds all that it shows. */
async function deskOf(rig) {
  const entered = await fetch(await rig.signIn(), { redirect: "manual" });
  const cookie = entered.headers.get("set-cookie").split(";")[0];
  const { body } = await fetch(new URL("../api/live", entered.url), { headers: { cookie } });
  let text = "";
  for await (const chunk of body.pipeThrough(new TextDecoderStream())) {
    text += chunk;
    if (text.includes("\n")) break;
  }
  return JSON.parse(/^data: (.*)/.exec(text)[1]);
}

/** Every view can be drawn, mail goes and is answered, and the gate is shut. */
async function expectTeamToRun(rig, builder) {
  await rig.statusText();
  await rig.log({ withStory: true });
  expect((await deskOf(rig)).status.members).toHaveLength(5);
  rig.model.on(builder, "still there?", say("Still here."));
  const { id } = await rig.tell("builder", "still there?");
  await rig.pass(MINUTE);
  expect(await rig.json("read", { id })).toMatchObject({
    state: "read",
    reply: expect.stringContaining("Still here."),
  });
  expect(await rig.play(builder, call("Bash", { command: "npm publish" }))).toContain("needs the owner's approval");
  await rig.pageShows("npm publish");
  expect((await rig.status()).problems.join()).not.toMatch(/duties|could not be (written|followed|sent)/);
}

test.for(kinds)("when all its %s are unreadable, the team runs on and the owner is told", async (kind) => {
  const { rig, builder } = await startBusyTeam();
  await damage(rig, "UPDATE records SET value = '{\"id\":' WHERE kind = ?", kind);
  await expectTeamToRun(rig, builder);
  // Nothing has needed these since.
  if (kind === "cards" || kind === "comments") return;
  expect((await rig.status()).problems).toContainEqual(expect.stringMatching(`\\(${kind} \\S+\\) could not be read`));
  const kept = inDatabase(rig.database(), (it) => it.prepare("SELECT value FROM set_aside").all());
  expect(kept).toContainEqual({ value: '{"id":' });
});

test("with every value but the charter unreadable, the team runs on and uses no number twice", async () => {
  const { rig, builder } = await startBusyTeam();
  await damage(rig, "UPDATE team_values SET value = '\"wrong\"' WHERE key <> 'charter'");
  await expectTeamToRun(rig, builder);
  expect(await rig.json("read", { id: "M1" })).toMatchObject({ text: expect.stringContaining("build the basket") });
  expect((await rig.status()).questions.map((it) => it.number).sort()).toEqual([2, 4, 5]);
  await rig.problem("(counters) could not be read");
});

test("a pause that cannot be read holds", async () => {
  const rig = await startInProcess({ expectsFaults: true });
  await rig.team(["builder"]);
  await rig.act("pause");
  await damage(rig, "UPDATE team_values SET value = 'tru' WHERE key = 'paused'");
  await rig.restartService();
  expect((await rig.status()).paused).toBe(true);
});

test("a faulty setting gets its default, and the owner is asked about the one in the file", async () => {
  const rig = await startInProcess({ expectsFaults: true });
  await rig.team(["builder"], [], { mark: "❓" });
  await damage(rig, "UPDATE team_values SET value = json_set(value, '$.settings.mark', 7) WHERE key = 'charter'");
  expect(await rig.status()).toMatchObject({
    problems: [expect.stringContaining("settings.mark")],
    questions: [{ kind: "approval", text: expect.stringContaining("❓") }],
  });
});

test.for(["members", "settings.gatedTools"])(
  "faulty %s stop the service, since a guess could open the gate",
  async (field) => {
    const rig = await startInProcess({ expectsFaults: true });
    await rig.team(["builder"]);
    const sql = `UPDATE team_values SET value = json_set(value, '$.${field}', 7) WHERE key = 'charter'`;
    await expect(damage(rig, sql)).rejects.toThrow(`The stored charter: ${field}`);
  },
);

test("a field that is missing gets its default at any depth, and nobody is troubled", async () => {
  const { rig, builder } = await startBusyTeam();
  await damage(
    rig,
    `UPDATE team_values SET value = json_remove(value, '$.done', '$.resends', '$.sharing', '$.settings.hangAfter')
     WHERE key IN ('lately', 'cost', 'desk', 'charter')`,
  );
  await damage(rig, "UPDATE records SET value = json_remove(value, '$.progress.trail', '$.arrivals', '$.triesFrom')");
  await expectTeamToRun(rig, builder);
  expect((await rig.json("charter")).settings.hangAfter).toBe(15 * MINUTE);
  expect(rig.serviceLog()).not.toContain("Set aside");
});

test.for([
  ["has a faulty field", "json_set(value, '$.progress', 7)", "progress: Invalid input"],
  ["is no JSON", "'{'", "It is not JSON"],
])("a member whose record %s keeps its seat, and so stays gated", async ([, value, cause]) => {
  const rig = await startInProcess({ expectsFaults: true });
  await rig.team(["builder"]);
  const builder = await rig.open("project-7");
  await rig.act("bind", { name: "builder", session: "project-7" });
  await damage(rig, `UPDATE records SET value = ${value} WHERE kind = 'sessions'`);
  expect(await rig.problem("could not be read whole")).toContain(cause);
  expect(await rig.play(builder, PUSH)).toContain("question 1");
});

test("mail whose words are lost is dropped, not sent empty, and the status says so", async () => {
  const rig = await startInProcess({ expectsFaults: true });
  await rig.team(["builder"]);
  for (const text of ["lost words", "sound words"]) await rig.tell("builder", text);
  await damage(rig, "DELETE FROM records WHERE id = 'W1'");
  const { news } = await rig.model.heard(await rig.open("builder"), "sound words");
  expect(await rig.statusText()).toContain("(words W1) could not be read");
  expect(count(news, "The owner says:")).toBe(1);
  expect(await rig.json("read", { id: "M1" })).toMatchObject({ state: "dropped" });

  await rig.act("carry_on");
  await rig.restartService();
  await rig.statusText();
  expect((await rig.status()).problems).toEqual([]);
});

test("a message whose tries cannot be read is not taken for one that was never sent", async () => {
  const rig = await startInProcess({ expectsFaults: true });
  const [builder] = await rig.team(["builder"], ["builder"]);
  rig.model.on(builder, "deploy once", halt("interrupted"));
  await rig.tell("builder", "deploy once");
  await rig.settle();
  await damage(rig, "UPDATE records SET value = json_set(value, '$.attempts', 7, '$.arrivedIn', 7) WHERE id = 'M1'");
  await rig.pass(MINUTE);
  expect(rig.model.turnsOf(builder)).toHaveLength(1);
  await rig.problem("(messages M1)");
});

test("a restart whose task is lost asks the owner again", async () => {
  const rig = await startInProcess({ expectsFaults: true });
  const [builder] = await rig.team(["builder"], ["builder"]);
  await rig.use(builder, "handover", { prompt: "Totals are next." });
  await rig.settle();
  await damage(rig, "UPDATE records SET value = '{' WHERE kind = 'questions'");
  expect((await rig.status()).questions).toMatchObject([{ number: 2, kind: "task" }]);
});

test("work whose facts are lost cannot be passed by its author, or by anyone", async () => {
  const rig = await startInProcess({ expectsFaults: true });
  const [builder, reviewer] = await rig.team(["builder", "reviewer"], ["builder", "reviewer"]);
  const proof = [{ commit: await rig.commit({ one: "1" }) }];
  await rig.use(builder, "report", { summary: "One", proof });
  await rig.settle();
  await damage(rig, "UPDATE records SET value = '{' WHERE kind = 'facts'");
  for (const session of [builder, reviewer])
    await rig.use(session, "report", { summary: "Fine", proof, verdict: "PASS" });
  await rig.settle();
  expect((await rig.status()).done.map((it) => it.reviewed)).toEqual([false, false, false]);
});

test("a post whose row in the outbox is lost still leaves", async () => {
  const rig = await startInProcess({ expectsFaults: true });
  const [builder] = await rig.team(["builder"], ["builder"]);
  await rig.settle();
  rig.engine().run(tell, { to: "builder", typed: vouchFor("hello") });
  await damage(rig, "UPDATE outbox SET value = '{'");
  await rig.allRead();
  expect(count(rig.model.turnsOf(builder).at(-1).all, "hello")).toBe(1);
});

test("an unreadable line of the journal or of the outbox is passed over", async () => {
  const rig = await startInProcess({ expectsFaults: true });
  await rig.team(["builder"]);
  await rig.tell("builder", "hello");
  const lines = await rig.log();
  await damage(rig, "UPDATE journal SET value = '[]' WHERE seq = 1");
  await damage(rig, `INSERT INTO outbox VALUES (NULL, '{"kind":"post"}')`);
  expect(await rig.log()).toEqual(lines.slice(1));
  expect((await rig.status()).problems.join()).toMatch(/\(outbox \d+\).*\(journal 1\)/);
});

test("a duty that throws changes nothing and is shown, the rest run, and it is back once it works", async () => {
  const rig = await startInProcess({ expectsFaults: true });
  const [builder] = await rig.team(["builder"], ["builder"]);
  const broken = vi.spyOn(duties, "followDialogs").mockImplementation((team) => {
    team.set({ paused: true });
    team.update("sessions", builder.id(), { member: null });
    team.journal({ kind: "paused", member: null });
    team.effects.push({ kind: "commit_docs" });
    throw new TypeError("no such thing");
  });
  onTestFinished(() => broken.mockRestore());
  await rig.tell("builder", "hello");
  await rig.model.heard(builder, "hello");
  await rig.pageShows("(followDialogs) is failing");
  expect(await rig.status()).toMatchObject({ paused: false, problems: [expect.stringContaining("no such thing")] });
  expect([await rig.log({ kind: "paused" }), count(rig.serviceLog(), "Set aside the duty")]).toEqual([[], 1]);

  broken.mockRestore();
  expect((await rig.status()).problems).toEqual([]);
});

test("a transcript that cannot be read is shown, holds up no other, and causes no mail to go twice", async () => {
  const rig = await startInProcess({ expectsFaults: true });
  const [builder, reviewer] = await rig.team(["builder", "reviewer"], ["builder", "reviewer"]);
  builder.readFailure = new Error("EISDIR: illegal operation");
  for (const { name } of [builder, reviewer]) await rig.tell(name, "hello");
  await rig.pass(10 * MINUTE);
  expect(await rig.status()).toMatchObject({
    unread: [{ to: "builder", state: "sent" }],
    problems: [expect.stringMatching(/^The transcript of builder cannot be read.*EISDIR/)],
  });
  expect(rig.model.turnsOf(builder)).toHaveLength(1);

  builder.readFailure = null;
  expect(await rig.status()).toMatchObject({ unread: [], problems: [] });
});

test("an entry of a transcript that throws is left out, and the entries after it count", async () => {
  const rig = await startInProcess({ expectsFaults: true });
  const [builder] = await rig.team(["builder"], ["builder"]);
  for (const text of ["Broken", "Broken too"]) builder.write({ kind: "model_step", text, calls: null });
  await rig.tell("builder", "hello");
  await rig.allRead();
  await rig.problem("Part of the transcript of builder could not be followed");
  expect(count(rig.serviceLog(), "Set aside the entry")).toBe(2);
  expect(await rig.act("carry_on")).toMatchObject({ problems: [] });
});
