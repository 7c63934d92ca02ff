import { expect, test } from "vitest";
import { call, count, longCall, MINUTE, say, startInProcess, team } from "../fake/index.ts";

const message = (to: string, text: string) => call("SendMessage", { to, message: text });

test("a hand-off to a busy member is never repeated, however long it waits", async () => {
  const rig = await startInProcess();
  const [builder, reviewer] = await rig.team(["builder", "reviewer"], ["builder", "reviewer"]);
  const job = longCall(call("Bash", { command: "true" }));
  rig.model.on(reviewer, "earlier job", job.step, message("builder", "Looks fine."));
  await reviewer.type("earlier job");
  await rig.member("reviewer", (it) => it.doing);
  await rig.play(builder, message("reviewer", "Please review step 1."));
  await rig.pass(10 * MINUTE);

  job.finish();
  await rig.model.heard(builder, "Looks fine.");
  await rig.pass(MINUTE);
  expect(count(rig.model.turnsOf(reviewer).at(-1).all, "Please review step 1.")).toBe(1);
  expect(await rig.log({ kind: "message_queued" })).toEqual([]);
});

test("a hand-off to a dead reviewer arrives exactly once after it restarts, and never at a stranger of that name", async () => {
  const rig = await startInProcess();
  const [builder, dead] = await rig.team(["builder", "reviewer"], ["builder", "reviewer"]);
  await rig.settle();
  await dead.crash();
  const stranger = await rig.open("reviewer", { isElsewhere: true });
  const text = "Step 2 is ready for review.";
  const steps = [
    message("reviewer", text),
    message("reviewer", text),
    team("report", { summary: text, next: "reviewer" }),
    say("Handed on."),
  ];
  rig.model.on(builder, "hand over", ...steps);
  await builder.type("hand over");
  await rig.model.heard(builder, "delivers it once reviewer runs");
  await rig.member("builder", (it) => it.waitingFor === "reviewer" && it.lastMessage === "Handed on.");
  expect((await rig.status()).unread).toMatchObject([{ from: "builder", to: "reviewer", state: "queued" }]);
  await rig.restartService();

  const reviewer = await rig.open("reviewer");
  await rig.model.heard(reviewer, text);
  await rig.allRead();
  expect(await rig.text("log", { limit: 100, isBrief: true })).toContain("a hand-off that it had not received");
  await rig.settle();
  expect(count(rig.model.turnsOf(reviewer).at(-1).all, text)).toBe(1);
  expect(rig.model.turnsOf(stranger)).toEqual([]);
});

test("a report's next member is told by us, reminded once when it goes idle, and then shown to the owner", async () => {
  const rig = await startInProcess();
  const [builder, reviewer] = await rig.team(["builder", "reviewer"], ["builder", "reviewer"]);
  await rig.use(builder, "report", { summary: "The parser is ready", next: "reviewer" });
  expect((await rig.model.heard(reviewer, "The parser is ready")).news).toContain("builder hands this to you");
  await rig.pass(2 * MINUTE);
  await rig.model.heard(reviewer, "This is the only reminder");
  await rig.problem("reviewer went idle on work from builder");
  expect(await rig.alerted("reviewer went idle")).toContain("work waits for you");
  expect(await rig.statusText()).not.toContain("Nothing needs you");
  expect(rig.model.turnsOf(reviewer)).toHaveLength(2);

  expect(await rig.act("dismiss", { name: "reviewer" })).toMatchObject({ problems: [], next: [], turnsToday: 2 });
});

test("the app is not asked to carry a message to a chat that runs in the background", async () => {
  const rig = await startInProcess();
  const [builder] = await rig.team(["builder", "reviewer"], ["builder"]);
  const reviewer = await rig.open("reviewer", { appChat: "local_2" });
  await rig.play(reviewer, call("Read", { file_path: `${rig.project}/README.md` }));
  await reviewer.close();
  await rig.act("start", { names: ["reviewer"] });
  await rig.member("reviewer", (it) => it.session.kind === "background");
  expect(await rig.play(builder, message("local_2", "Please review."))).toContain('`to` set to "reviewer"');
});
