import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { call, count, say, startRig, team, until } from "../rig/index.ts";

const message = (to: string, text: string) => call("SendMessage", { to, summary: "Hand-off", message: text });

test("a direct hand-off is followed to its receipt under the member's name, and never repeated", async () => {
  const rig = await startRig();
  const [builder] = await rig.team(["builder", "reviewer"], ["builder"]);
  await rig.set({ retryAfter: "0.1 s" });
  const reviewer = await rig.desktop("project-9", { args: ["--allowedTools", "Bash"] });
  await rig.json("team", "bind", "reviewer", "project-9");
  const wait = call("Bash", { command: "until [ -e go ]; do sleep 0.1; done" });
  rig.model.on(reviewer, "earlier job", wait, message("builder", "Looks fine."), say("Replied."));
  await reviewer.type("earlier job");
  await rig.member("reviewer", (it) => it.doing);

  rig.model.on(
    builder,
    "hand over",
    message("reviewer", "Please review step 1."),
    team("report", { summary: "Step 1", next: "reviewer" }),
  );
  await builder.type("hand over");
  await rig.member("builder", (it) => it.state === "waiting" && it.waitingFor === "reviewer");
  expect((await rig.status()).next).toContainEqual({ who: "reviewer", what: "for builder: Please review step 1." });
  rig.write("go", "");

  await rig.model.heard(builder, "Looks fine.");
  await until("nobody owes anything", async () => (await rig.status()).next.length === 0);
  await rig.member("builder", (it) => it.state === "idle");
  expect(count(rig.model.turnsOf(reviewer).at(-1).all, "Please review step 1.")).toBe(1);
  expect(await rig.json("log", "--kind", "message_queued")).toEqual([]);
});

test("a hand-off to a dead reviewer arrives exactly once after it restarts, and never at a stranger of that name", async () => {
  const rig = await startRig();
  const [builder, dead] = await rig.team(["builder", "reviewer"], ["builder", "reviewer"]);
  await dead.crash();
  mkdirSync(join(rig.root, "other"));
  const stranger = await rig.desktop("reviewer", { cwd: join(rig.root, "other") });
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
  await rig.killService();

  const reviewer = await rig.desktop("reviewer");
  await rig.model.heard(reviewer, text);
  await rig.allRead();
  await rig.pageShows("delivered a hand-off that reviewer had not received");
  expect(count(rig.model.turnsOf(reviewer).at(-1).all, text)).toBe(1);

  // With both alive, the name alone would be ambiguous.
  await rig.play(builder, message("reviewer", "One more thing."));
  await rig.model.heard(reviewer, "One more thing.");
  expect(rig.model.turnsOf(stranger)).toEqual([]);
});

test("a hand-off that Claude Code holds is shown to the owner, not resent", async () => {
  const rig = await startRig({ unprivileged: true });
  const [builder] = await rig.team(["builder", "reviewer"], ["builder"]);
  await rig.set({ retryAfter: "0.5 s" });
  const reviewer = await rig.desktop("reviewer", { mode: "bypassPermissions" });
  await rig.member("reviewer", (it) => it.linked);
  await rig.play(builder, message("reviewer", "Please review."));
  await rig.problem("A message from builder has not reached reviewer");
  expect(rig.model.turnsOf(reviewer)).toEqual([]);
  expect((await rig.status()).unread).toEqual([]);
});
