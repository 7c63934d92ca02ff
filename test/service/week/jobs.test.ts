import { expect, test } from "vitest";
import { count, HOUR, MINUTE, say, team } from "../../fake/index.ts";
import { bash, startConversation } from "../../support/conversation.ts";

const LIST = "Each reviewed and pushed, in this order: 1. a discount 2. a json flag";
const states = async (rig) => (await rig.json("jobs")).map(({ text, state }) => `${text}: ${state}`);

/** The builder makes one commit for the job, and pushes it once it has passed. */
function script({ rig, builder, reviewer }, job: string, name: string, cue = `Job ${job}.`) {
  const proof = [{ commit: "HEAD" }];
  const commit = bash(`touch ${name} && git add ${name} && git commit -qm "Add ${name}"`);
  rig.model.on(builder, cue, commit, team("report", { summary: `Made ${name}`, proof, job }));
  rig.model.on(reviewer, `Made ${name}`, team("report", { summary: `${name} is right`, verdict: "PASS", proof }));
  rig.model.on(builder, `${name} is right`, bash("git push -q origin main"));
}

test("a list in the chat becomes jobs in the owner's words, which end reviewed and pushed", async () => {
  const conversation = await startConversation();
  const { rig, builder, reviewer, chief, wakeUps } = conversation;
  await rig.json("allow", { sentence: "push if reviewed", when: "reviewed" });
  script(conversation, "J1", "discount");
  script(conversation, "J2", "flag");
  const message = `${LIST}\n\nBetween you and me, the builder is slow.`;
  const reply = await rig.use(chief, "job", { to: "builder", excerpt: LIST, inOrder: true }, message);
  expect(reply).toMatch(/2 jobs for builder, each after.*J1: a discount\n- J2: a json flag.*Left out.*is slow.*lid/s);
  await rig.pass(HOUR);

  expect(await states(rig)).toEqual(["a json flag: done", "a discount: done"]);
  expect(await rig.git("log", "--format=%s", "-2", "origin/main")).toBe("Add flag\nAdd discount");
  const [first] = rig.model.turnsOf(builder);
  expect(first.news).toMatch(
    /The owner says: a discount\n.*The owner says: Each reviewed and pushed, in this order:\n.*Verified/s,
  );
  expect(first.news).not.toContain("json flag");
  expect(await rig.use(builder, "read", { id: /the list (W\d+)/.exec(first.news)[1] })).toContain(LIST);
  expect(await rig.use(builder, "read", { id: "W3" })).not.toContain("is slow");
  expect(rig.model.turnsOf(builder).at(-1).all).not.toContain("is slow");
  expect(rig.model.turnsOf(reviewer)[0].news).toMatch(/This is for job J1.*a discount/);
  expect(count(wakeUps().join(), "All 2 jobs are done")).toBe(1);
  expect((await rig.status()).roadmap).toEqual([
    { stage: "Jobs", items: ["a discount", "a json flag"].map((what) => ({ what, state: "done" })) },
  ]);
});

test("what the chief leaves out stays out, and an item is one job however it is cited", async () => {
  const { rig, builder, chief } = await startConversation();
  const job = (excerpt) => team("job", { to: "builder", excerpt });
  rig.model.on(chief, "I doubt", job("1. a cart\n3. a logo"), job("3. a logo"), job("2. a flag\n3. a logo"));
  await chief.type("I doubt the builder, so give it only these:\n1. a cart\n2. a flag\n3. a logo");
  await rig.settle();
  expect(await states(rig)).toEqual(["a cart: working", "a logo: queued", "a flag: queued"]);
  expect(rig.model.turnsOf(builder)[0].all).not.toContain("doubt");
  expect(chief.notices.join()).toMatch(/Left out.*I doubt the builder/);
});

test("the chief queues no finished job again, and old words only while the owner is there", async () => {
  const { rig, builder, chief } = await startConversation();
  rig.model.on(builder, "Job J1.", team("report", { summary: "Sent", job: "J1" }));
  await rig.use(chief, "job", { to: "builder" }, "Email the customers");
  expect(await rig.use(chief, "job", { to: "builder", words: "W2" }, "Thanks")).toContain("already");
  await chief.type("Should we drop the orders some day?");
  await rig.pass(2 * HOUR);
  rig.model.on(chief, "a timer", team("job", { to: "builder" }));
  chief.inject("a timer");
  await rig.settle();
  expect(await states(rig)).toEqual(["Email the customers: done"]);
  expect(await rig.use(chief, "job", { to: "builder", words: "W4" }, "Yes, do that")).toContain("J2: Should we drop");
});

test("a change that is not committed does not finish a job", async () => {
  const { rig, builder } = await startConversation();
  const edited = team("report", { summary: "Edited", job: "J1", proof: [{ file: "README.md" }] });
  rig.model.on(builder, "Job J1.", bash("echo more >> README.md"), edited);
  await rig.json("addJob", { to: "builder", text: "the README" });
  await rig.settle();
  expect(await states(rig)).toEqual(["the README: working"]);
  expect(rig.model.turnsOf(builder).at(-1).result).toContain("README.md is not committed");
});

test("the chief changes the list only on the owner's word, and a worker not at all", async () => {
  const { rig, builder, chief } = await startConversation();
  await rig.act("pause");
  await rig.json("addJob", { to: "builder", text: "one\ntwo", isList: true });
  expect(await rig.use(builder, "job", { action: "drop", id: "J1" })).toContain("chief");
  expect(await rig.use(chief, "job", { id: "J2", position: 1 })).toMatch(/J2 .*two\n- J1 .*one/);
  await rig.pass(2 * HOUR);
  rig.model.on(chief, "a timer", team("job", { action: "drop", id: "J1" }));
  chief.inject("a timer");
  await rig.settle();
  expect(await states(rig)).toEqual(["two: queued", "one: queued"]);
  await expect(rig.command("dropJobs", { ids: ["J1"] }, { isChildOfSession: true })).rejects.toThrow(
    "speaks for the owner",
  );
});

test("the list outlasts the service and its member's session, and the page follows it", async () => {
  const { rig, builder } = await startConversation();
  rig.model.on(builder, "Job J1.", say("Thinking about it."));
  const text = "one\ntwo\nthree\nfour\nfive";
  await rig.json("addJob", { to: "builder", text, isList: true });
  await rig.settle();
  expect(await rig.statusText()).toMatch(/Next\n- builder: J2 \(queued\): two\n.*four\n- builder: 1 more after that/s);
  await rig.restartService();
  const cleared = await builder.clear();
  rig.model.on(cleared, "Job J1 is not finished", team("report", { summary: "Nothing was needed", job: "J1" }));
  await rig.pass(1.5 * MINUTE);
  expect((await states(rig)).filter((it) => !it.endsWith("queued"))).toEqual(["two: working", "one: done"]);
});

test("the computer is kept awake for just as long as work is open, unless the owner says otherwise", async () => {
  const { rig } = await startConversation();
  expect(rig.isKeptAwake).toBe(false);
  expect(await rig.text("addJob", { to: "builder", text: "one" })).toContain("Closing its lid");
  expect(rig.isKeptAwake).toBe(true);
  await rig.set({ stayAwake: "no" });
  expect(rig.isKeptAwake).toBe(false);
  await rig.set({ stayAwake: "yes" });
  expect(await rig.text("addJob", { to: "builder", text: "two" })).not.toContain("lid");
  await rig.json("dropJobs", { ids: ["J1", "J2"] });
  expect(rig.isKeptAwake).toBe(false);
});

test("a job's reviewer is shown all of its commits, and one PASS lets them out", async () => {
  const conversation = await startConversation();
  const { rig, builder, reviewer, wakeUps } = conversation;
  await rig.json("allow", { sentence: "push if reviewed", when: "reviewed" });
  const step = team("report", { summary: "Half way", proof: [{ commit: "HEAD" }], job: "none" });
  rig.model.on(builder, "Job J1.", bash("touch half && git add half && git commit -qm Half"), step);
  await rig.json("addJob", { to: "builder", text: "a cart" });
  await rig.settle();
  const half = await rig.git("rev-parse", "--short=10", "HEAD");
  script(conversation, "J1", "cart", "J1 is not finished");
  await rig.pass(10 * MINUTE);
  expect(rig.model.turnsOf(reviewer)[0].news).toContain(`earlier commits come with it: ${half}.`);
  expect(await rig.git("log", "--format=%s", "-2", "origin/main")).toBe("Add cart\nHalf");
  expect(wakeUps().join()).not.toContain("Half way");
});
