import { expect, test } from "vitest";
import { injected, makeWorld, step } from "../../../test/support/world.ts";
import { HOUR, MINUTE } from "../core/time.ts";

/** The reviewer has work from the builder, starts `text` in the background and ends its turn. */
function leftRunning(text) {
  const world = makeWorld();
  world.send("builder", "reviewer", "Please review");
  const command = { text, folder: "/project", shell: "bash" };
  const calls = [{ id: "c1", doing: "Bash", print: "p", waits: false, edits: [], send: null, command }];
  const results = [{ call: "c1", print: "r", sent: null, task: "b1" }];
  world.turn("reviewer", step("", { calls }), { kind: "results", results });
  return world;
}
const reviewer = (world) => world.status().sessions.find((it) => it.name === "reviewer");
const standing = (world) => [reviewer(world).state, world.postsTo("reviewer", "reminder").length > 0];

test.each([
  "npm test",
  "python train.py --out dev",
  "npx vite build",
  "npm run build:dev-docs",
  "gh pr checks --watch",
  "pytest tests/serve",
  "npm run dev & npx playwright test",
  "tail -f build.log | grep -m1 done",
])("a member that waits for %j is working, and is left alone", (command) => {
  const world = leftRunning(command);
  world.pass(HOUR);
  expect([...standing(world), reviewer(world).doing, world.problems()]).toEqual(["working", false, command, ""]);
});

test.each([
  "npm run dev",
  "cd web && pnpm dev > log 2>&1",
  "python3 -m http.server 8000",
  "npx vite",
  "tsc --watch",
  "cargo watch -x test",
  "docker compose up",
  "npm test -- --watch",
])("%j never ends, so it does not hide that a member is idle", (command) => {
  const world = leftRunning(command);
  world.pass(2 * MINUTE);
  expect(standing(world)).toEqual(["idle", true]);
});

test.each([
  ["has run for hours", (world) => world.pass(2 * HOUR)],
  ["has ended", (world) => world.turn("reviewer", { ...injected(""), commands: [{ id: "b1", hasFinished: false }] })],
  [
    "died with its process",
    (world) => {
      world.close("reviewer");
      world.start("reviewer", { resume: true });
    },
  ],
])("a member is idle once its command %s", (_, happen) => {
  const world = leftRunning("./run.sh");
  happen(world);
  world.pass(2 * MINUTE);
  expect(standing(world)).toEqual(["idle", true]);
});
