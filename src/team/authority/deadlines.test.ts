import { expect, test } from "vitest";
import { inTurn } from "../../../test/support/jobs.ts";
import { CHIEF, makeWorld, typed, withChief } from "../../../test/support/world.ts";
import { fullText } from "../../writing/model/post.ts";
import { DAY, HOUR, MINUTE } from "../core/time.ts";
import { ownerActs } from "../owner/actions.ts";
import { park } from "../questions/cards.ts";
import { gateCall } from "./approvals.ts";

const settings = { assumeAfter: DAY };
const open = (world) => world.status().questions.map(({ number }) => number);

test("a decision takes its recommendation after the time, as assumed and not as the owner's words", () => {
  const world = makeWorld({ settings });
  world.addJobs("builder", "a discount");
  inTurn(world, "builder", () => world.ask("builder", "What kind?", { recommended: "A percentage", blocks: "it" }));
  world.pass(DAY - MINUTE);
  expect(open(world)).toEqual([1]);
  world.pass(MINUTE);
  const [{ letters }] = world.postsTo("builder", "assumed");
  expect(letters[0].from).toBe("service");
  expect(fullText(world.team, letters[0])).toMatch(/is assumed.*What kind\?.*A percentage.*job J1/s);
  expect(fullText(world.team, letters[0])).not.toContain("The owner says");
  expect([open(world), world.jobs().J1]).toEqual([[], "working"]);
});

test("the owner changes what was assumed with an ordinary answer", () => {
  const world = makeWorld({ ...withChief, settings });
  world.ask("builder", "Euros?");
  world.pass(DAY);
  world.turn(CHIEF, typed("1 no"));
  expect(world.postsTo("builder", "answer")[0].letters[0].content).toMatchObject({ verdict: "no", changed: true });
});

test("an approval, a task, a risk, a STOP and a parked question are never assumed", () => {
  const world = makeWorld({ settings });
  const acts = [{ kind: "push", effect: "push", words: ["git", "push"], exact: true }];
  const call = { tool: "Bash", text: "git push", folder: "/project", acts, isPlain: true, isBare: true };
  world.run(gateCall, { session: world.session("builder").id, call });
  world.ask("builder", "Sign in", { kind: "task" });
  world.ask("builder", "Wipe it?", { risk: true });
  world.ask("builder", "Any ideas?", { recommended: null });
  world.run(park, { number: world.ask("builder", "Later?"), isParked: true });
  world.report("builder", { commit: "c1" });
  world.report("reviewer", { commit: "c1", verdict: "STOP" });
  world.pass(7 * DAY);
  expect(open(world).sort()).toEqual([1, 2, 3, 4, 5, 6]);
});

test.for([
  ["it is not set", {}, () => {}],
  ["the team is frozen", settings, (world) => world.run(ownerActs, { kind: "freeze", name: null })],
])("nothing is assumed while %s", ([, given, act]) => {
  const world = makeWorld({ settings: given });
  world.ask("builder", "Euros?");
  act(world);
  world.pass(DAY + HOUR);
  expect(open(world)).toEqual([1]);
});
