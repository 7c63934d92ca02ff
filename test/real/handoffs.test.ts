import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { call, count, heldStep, say, startRig, team, until } from "../rig/index.ts";

const message = (to: string, text: string) => call("SendMessage", { to, summary: "Hand-off", message: text });

test("direct hand-offs are followed to their receipt under the member's name, merged into one prompt or landing mid-turn", async () => {
  const rig = await startRig();
  const [builder] = await rig.team(["builder", "reviewer"], ["builder"]);
  const reviewer = await rig.desktop("project-9");
  await rig.json("team", "bind", "reviewer", "project-9");
  /** Keeps a session in a turn. Returns the function that gives it its next step. */
  async function keepBusy(session) {
    const { step, release } = heldStep();
    rig.model.on(session, "other job", step);
    await session.type("other job");
    await rig.model.heard(session, "other job");
    return release;
  }
  const releaseReviewer = await keepBusy(reviewer);

  rig.model.on(
    builder,
    "hand over",
    message("reviewer", "Please review step 1."),
    message("reviewer", "Please review step 2."),
    team("report", { summary: "Two steps", next: "reviewer" }),
  );
  await builder.type("hand over");
  await rig.member("builder", (it) => it.state === "waiting" && it.waitingFor === "reviewer");
  expect((await rig.status()).next).toContainEqual({ who: "reviewer", what: "for builder: Please review step 1." });
  rig.model.on(reviewer, "step 1", message("builder", "Looks fine."), say("Replied."));
  const releaseBuilder = await keepBusy(builder);
  releaseReviewer(say("Done."));

  expect((await rig.model.heard(reviewer, "step 1")).news).toContain("step 2");
  await rig.member("reviewer", (it) => it.lastMessage === "Replied.");
  releaseBuilder(call("Read", { file_path: join(rig.project, "README.md") }));
  await rig.model.heard(builder, "Looks fine.");
  await until("nobody owes anything", async () => (await rig.status()).next.length === 0);
  await rig.member("builder", (it) => it.state === "idle");
  expect(count(rig.model.turnsOf(reviewer).at(-1).all, "Please review step 1.")).toBe(1);
  const journal = await rig.json("log", "--kind", "message_");
  expect(journal.map((it) => it.text)).toEqual(["reviewer read H1.", "reviewer read H2.", "builder read H3."]);
});

test("a hand-off never goes to a stranger of the member's name, and one that Claude Code holds is shown to the owner", async () => {
  const rig = await startRig({ unprivileged: true });
  const other = join(rig.root, "other");
  mkdirSync(other);
  const [builder] = await rig.team(["builder", "reviewer", "tester"], ["builder"]);
  const [stranger, tester] = await Promise.all([
    rig.desktop("reviewer", { cwd: other }),
    rig.desktop("tester", { mode: "bypassPermissions" }),
  ]);
  await rig.play(builder, message("reviewer", "Step 2 is ready for review."));
  await rig.model.heard(builder, "delivers it once reviewer runs");
  const reviewer = await rig.desktop("reviewer");
  await rig.model.heard(reviewer, "Step 2 is ready for review.");
  await rig.allRead();

  // With both alive, the name alone would be ambiguous.
  await rig.play(builder, message("reviewer", "One more thing."));
  await rig.model.heard(reviewer, "One more thing.");
  expect(rig.model.turnsOf(stranger)).toEqual([]);

  await rig.set({ retryAfter: "0.5 s" });
  await rig.member("tester", (it) => it.linked);
  await rig.play(builder, message("tester", "Please test."));
  await rig.problem("A message from builder has not reached tester");
  expect(rig.model.turnsOf(tester)).toEqual([]);
  expect((await rig.status()).unread).toEqual([]);
});
