import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { sampleProject } from "../../test/support/losses.ts";

/** Everyday work in other hands: editing in place, renaming, and stopping one program or container. */
const LET_THROUGH = ["#43965", "#43771", "#93986", "#5632", "#30718", "#10577", "#53548"];

test("the commands of public reports of damage are held, but for those that are known to pass", async () => {
  const project = sampleProject();
  project.write("src/a.ts", "src/b.ts", "data/2024/__pycache__/.worker.cpython-312.pyc");
  const cases = readFileSync(new URL("../gate/cases/incidents.txt", import.meta.url), "utf8");
  const passed = [];
  for (const [, source, command] of cases.matchAll(/^(\S{2,}) (.+)$/gm))
    if ((await project.judge(command)).kind !== "gated") passed.push(source);
  expect(passed).toEqual(LET_THROUGH);
});
