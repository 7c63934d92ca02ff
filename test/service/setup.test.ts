import { expect, test } from "vitest";
import { startInProcess } from "../fake/index.ts";

test("a status page that is not ours is never overwritten, and ours takes another name", async () => {
  const rig = await startInProcess();
  rig.write("docs/status.md", "# Our own status\n");
  await rig.team(["builder"]);
  expect(await rig.text("handOver", { waitForLinks: false })).toContain("the status page is docs/team-status.md");
  await rig.tell("builder", "hello");
  await rig.settle();
  expect(rig.read("docs/team-status.md")).toContain("hello");
  expect(rig.read("docs/status.md")).toBe("# Our own status\n");
});
