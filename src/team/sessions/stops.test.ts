import { expect, test } from "vitest";
import { halted, makeWorld, typed } from "../../../test/support/world.ts";
import { describeCondition } from "../../writing/owner/sessions.ts";
import { HOUR, MINUTE, SECOND } from "../core/time.ts";
import { observe } from "../observation.ts";
import { memberView } from "../owner/status.ts";

test("a halt in wording that we do not know is still one visible incident", () => {
  const world = makeWorld();
  world.turn("builder", typed("work"), halted("unknown"));
  world.pass(HOUR);
  expect(world.status().sessions[0]).toMatchObject({ state: "stopped", stop: { reason: "unknown" } });
  expect([world.posts.length, world.alerts().length]).toEqual([0, 1]);
});

test("a stop says why, in the status and in the journal", () => {
  const world = makeWorld();
  world.turn("builder", typed("work"), { ...halted("unknown"), why: "Refused sk-ant-api03-abcdefghijklmnop" });
  for (const language of ["en", "zh-TW"])
    expect(describeCondition(memberView(world.team, "builder").condition, language)).toContain("Refused ••••");
  expect(world.events.find((it) => it.kind === "session_halted").why).toContain("Refused");
});

test("a rejected request is tried once more, and then a restart is due until the model answers", () => {
  const world = makeWorld();
  const rejected = { ...halted("api_error"), wasRejected: true };
  const restart = () => [world.status().sessions[0].restart.due, world.team.open("restarts").map((it) => it.step)];
  world.turn("builder", typed("work"), rejected);
  world.pass(21 * SECOND);
  expect(restart()).toEqual([false, []]);
  world.turn("builder", rejected);
  world.pass(HOUR);
  expect([restart(), world.postsTo("builder").length]).toEqual([[true, ["by_owner"]], 1]);
  expect(world.events.findLast((it) => it.kind === "session_halted").reason).toBe("bad_request");
  expect(world.problems()).not.toContain("carry-on");
  world.turn("builder", typed("I have rewound you"));
  expect(restart()).toEqual([false, []]);
});

test("a laptop's sleep is no hang", () => {
  const world = makeWorld();
  world.write("builder", "busy", typed("work"));
  const live = world.team.open("sessions");
  world.now += 8 * HOUR;
  world.run(observe, { readings: [], unreadable: [], live, crashed: [], hasSlept: true });
  expect(world.status().sessions[0].state).toBe("working");
  world.pass(16 * MINUTE);
  expect(world.status().sessions[0].stop.reason).toBe("hung");
});
