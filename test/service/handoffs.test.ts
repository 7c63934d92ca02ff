import { expect, test } from "vitest";
import { MINUTE, startInProcess } from "../fake/index.ts";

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
