import { describe, expect, test } from "vitest";
import { CHIEF, halted, makeWorld, NOON, step, typed } from "../../test/world.ts";
import { answerByCommand } from "./authority/answers.ts";
import { HOUR, MINUTE, SECOND } from "./core/time.ts";
import { vouchFor } from "./core/typed.ts";
import { observe } from "./observation.ts";
import { carryOn } from "./owner/carry-on.ts";
import { unseenWork } from "./owner/finished-work.ts";
import { explain, withdraw } from "./questions/questions.ts";

const withChief = { running: ["builder", "reviewer", CHIEF] };
const problems = (world) => world.status().problems.join("\n");

test("an idle day costs no model turn, alert, write or commit", () => {
  const world = makeWorld({ ...withChief, settings: { commitPage: true, branch: "main" } });
  world.tell("builder", "hello");
  world.turn("builder");
  world.pass(10 * MINUTE);
  expect(world.effects.filter((it) => it.kind === "commit_page")).toHaveLength(1);
  const before = world.effects.length;
  world.pass(24 * HOUR);
  expect(world.effects.slice(before)).toEqual([]);
  expect(world.status().turnsToday).toBe(0);
});

describe("resuming", () => {
  const limited = (world, name, resetsAt) => world.turn(name, typed("work"), halted("usage_limit", resetsAt));

  test("a member that Claude Code continues by itself, or that has no work, is left alone", () => {
    const world = makeWorld();
    limited(world, "builder", NOON + HOUR);
    world.turn("reviewer", halted("usage_limit", NOON + HOUR));
    world.pass(HOUR + MINUTE);
    world.turn("builder");
    world.pass(HOUR);
    expect(world.posts).toEqual([]);
  });

  test("a resume that meets a new limit waits for that one, and the next member has its turn", () => {
    const world = makeWorld(withChief);
    for (const name of ["builder", CHIEF]) limited(world, name, NOON + HOUR);
    world.pass(HOUR + 91 * SECOND);
    expect(world.posts.map((it) => it.to)).toEqual(["builder"]);
    world.turn("builder", halted("usage_limit", NOON + 6 * HOUR));
    world.turn(CHIEF);
    world.pass(4 * HOUR);
    expect(world.posts.map((it) => it.to)).toEqual(["builder", CHIEF]);
    world.pass(HOUR);
    expect(world.postsTo("builder")).not.toHaveLength(1);
  });

  test("a weekly limit is shown to the owner, holds nobody else, and can be declared lifted", () => {
    const world = makeWorld(withChief);
    limited(world, "builder", NOON + 120 * HOUR);
    world.pass(10 * SECOND);
    expect(problems(world)).toContain("carry-on --now");
    expect([world.postsTo(CHIEF).length, world.alerts().length]).toEqual([1, 1]);
    world.run(carryOn, { limitLifted: false });
    expect(world.postsTo("builder")).toEqual([]);
    world.run(carryOn, { limitLifted: true });
    expect(world.postsTo("builder")).toHaveLength(1);
  });

  test("work that a reply began is resumed too", () => {
    const world = makeWorld();
    world.send("builder", "reviewer", "Please review");
    world.send("reviewer", "builder", "It crashes on empty input");
    world.turn("builder", step("Fixing."), halted("usage_limit", NOON + HOUR));
    world.pass(HOUR + 91 * SECOND);
    expect(world.postsTo("builder", "resume")).toHaveLength(1);
  });

  test("a hand-off held by a limit waits for the owner's agreement like any other waking", () => {
    const world = makeWorld({ settings: { resume: false } });
    world.turn("reviewer", halted("usage_limit", NOON + HOUR));
    world.report("builder", { next: "reviewer" });
    world.pass(5 * HOUR);
    expect(world.posts).toEqual([]);
    world.run(carryOn, { limitLifted: false });
    expect(world.postsTo("reviewer", "handoff")).toHaveLength(1);
  });

  test("with no reset time the wait doubles, so a weekly limit meets a few tries and not a hundred", () => {
    const world = makeWorld();
    limited(world, "builder", null);
    for (let minutes = 0; minutes < 24 * 60; minutes += 0.25) {
      world.pass(15 * SECOND);
      if (world.session("builder").inbox.length > 0) world.turn("builder", halted("usage_limit"));
    }
    expect(world.posts.map((it) => Math.round((it.at - NOON) / HOUR / 0.5) * 0.5)).toEqual([
      0.5, 1.5, 3.5, 7.5, 11.5, 15.5, 19.5, 23.5,
    ]);
  });

  test("without the owner's agreement nobody is woken, and the owner is told until they say to carry on", () => {
    const world = makeWorld({ settings: { resume: false } });
    limited(world, "builder", NOON + HOUR);
    world.pass(5 * HOUR);
    expect(world.posts).toEqual([]);
    expect(problems(world)).toContain("Resuming by itself is off");
    world.run(carryOn, { limitLifted: false });
    expect(world.postsTo("builder", "resume")).toHaveLength(1);
  });

  test("an API error is retried with a capped back-off, and is then one incident", () => {
    const world = makeWorld();
    world.turn("builder", typed("work"), halted("api_error"));
    for (let seconds = 0; seconds < 3600; seconds++) {
      world.pass(SECOND);
      if (world.session("builder").inbox.length > 0) world.turn("builder", halted("api_error"));
    }
    const gaps = world.posts.map(
      (it, index) => Math.floor((it.at - (world.posts[index - 1]?.at ?? NOON)) / 10_000) * 10,
    );
    expect(gaps).toEqual([20, 40, 80, 160, 320, 600]);
    expect(problems(world)).toContain("Our retries did not get through");
    expect(world.alerts()).toHaveLength(1);
  });

  test("a session that the owner interrupted is never woken by us, not even on carry-on", () => {
    const world = makeWorld();
    world.tell("builder", "work");
    world.turn("builder", halted("interrupted"));
    world.report("reviewer", { next: "builder" });
    world.run(carryOn, { limitLifted: false });
    world.pass(24 * HOUR);
    expect(world.posts).toHaveLength(1);
  });

  test("a halt in wording that we do not know is still one visible incident", () => {
    const world = makeWorld();
    world.turn("builder", typed("work"), halted("unknown"));
    world.pass(HOUR);
    expect(world.status().sessions[0]).toMatchObject({ state: "stopped", stop: { reason: "unknown" } });
    expect([world.posts.length, world.alerts().length]).toEqual([0, 1]);
  });

  test("a laptop's sleep is no hang", () => {
    const world = makeWorld();
    world.write("builder", "busy", typed("work"));
    const live = world.team.open("sessions");
    world.now += 8 * HOUR;
    world.run(observe, { readings: [], live, crashed: [], hasSlept: true });
    expect(world.status().sessions[0].state).toBe("working");
    world.pass(16 * MINUTE);
    expect(world.status().sessions[0].stop.reason).toBe("hung");
  });
});

describe("hand-offs", () => {
  function answerAllMail(world) {
    for (let round = 0; round < 20; round++) {
      world.pass(15 * SECOND);
      for (const name of ["builder", "reviewer"]) if (world.session(name).inbox.length > 0) world.turn(name);
    }
  }

  test("a reply closes the hand-off and asks for nothing back", () => {
    const world = makeWorld();
    world.send("builder", "reviewer", "Please review");
    world.send("reviewer", "builder", "Looks fine");
    world.turn("builder");
    world.pass(HOUR);
    expect([world.posts, world.status().next]).toEqual([[], []]);
  });

  test("thanks are no assignment, and an old exchange does not stand in for a report's hand-off", () => {
    const world = makeWorld();
    world.send("builder", "reviewer", "Which test framework?");
    world.send("reviewer", "builder", "Vitest");
    world.send("builder", "reviewer", "Thanks!");
    world.turn("reviewer");
    world.pass(HOUR);
    expect(world.posts).toEqual([]);
    world.turn("builder", typed("now finish"));
    world.report("builder", { next: "reviewer" });
    expect(world.postsTo("reviewer", "handoff")).toHaveLength(1);
  });

  test("a stall is one incident, however often the member takes other turns", () => {
    const world = makeWorld();
    world.send("builder", "reviewer", "Please review");
    world.turn("reviewer");
    for (let round = 0; round < 3; round++) {
      answerAllMail(world);
      world.write("reviewer", "busy", typed("well?"));
      world.turn("reviewer");
    }
    expect(world.alerts()).toHaveLength(1);
  });

  test("an answer that waits for a closed chat is shown to the owner", () => {
    const world = makeWorld();
    world.ask("builder", "Ship?");
    world.close("builder");
    world.run(answerByCommand, { typed: vouchFor("1 yes"), number: null });
    world.pass(2 * MINUTE);
    expect(problems(world)).toContain("builder is asleep (chat closed). Work waits for it.");
  });

  test("a member that has asked the owner is not chased", () => {
    const world = makeWorld();
    world.send("builder", "reviewer", "Please review");
    world.ask("reviewer", "Which spec?");
    world.turn("reviewer");
    world.pass(HOUR);
    expect(world.posts).toEqual([]);
  });

  test("two members waiting on each other are reminded once each, and then are one incident", () => {
    const world = makeWorld();
    world.send("builder", "reviewer", "Send me the findings");
    world.send("reviewer", "builder", "I am waiting for your commit first.");
    world.turn("builder");
    expect(world.status().sessions.map((it) => it.waitingFor)).toEqual(["reviewer", "builder", null]);
    answerAllMail(world);
    expect(world.posts.map((it) => it.to).sort()).toEqual(["builder", "reviewer"]);
    expect(world.status().problems).toEqual([
      "builder and reviewer are waiting for each other. Tell one of them to go first.",
    ]);
  });

  test("two that keep messaging each other are reminded once, and then shown to the owner", () => {
    const world = makeWorld();
    for (let round = 1; round <= 10; round++) {
      world.send("builder", "reviewer", `Thanks ${round}`);
      world.send("reviewer", "builder", `Welcome ${round}`);
      expect(problems(world).includes("keep messaging each other")).toBe(round >= 8);
    }
    expect([world.postsTo("builder", "enough_talk").length, world.postsTo("reviewer", "enough_talk").length]).toEqual([
      1, 1,
    ]);
  });

  test("one that its receiver crashed on, unread, goes to the next session", () => {
    const world = makeWorld();
    world.send("builder", "reviewer", "Please review");
    world.close("reviewer");
    world.start("reviewer");
    expect(world.postsTo("reviewer", "handoff")).toHaveLength(1);
  });

  test("a unit of work is finished when its last hand-off is", () => {
    const world = makeWorld();
    const id = world.report("builder", { commit: "c1", next: "reviewer" });
    world.turn("reviewer");
    world.pass(30 * SECOND);
    expect(world.alerts()).toEqual([]);
    world.send("reviewer", "builder", "Deployed to staging");
    world.pass(30 * SECOND);
    expect(world.alerts()).toMatchObject([{ about: [{ kind: "report", report: id }] }]);
  });
});

describe("reviews", () => {
  const done = (world) => world.status().done.map((it) => [it.by, it.verified]);

  test("work that is sent back is not done, even when its check fails, and its author cannot pass the next commit", () => {
    const world = makeWorld();
    world.report("builder", { commit: "c1", next: "reviewer" });
    world.turn("reviewer");
    world.report("reviewer", { commit: "c1", verdict: "FIX" }, [
      { kind: "check", name: "test", tail: "", fault: "failed" },
    ]);
    expect([world.postsTo("builder", "handoff").length, done(world)]).toEqual([1, []]);
    world.turn("builder");
    world.report("builder", { commit: "c2", verdict: "PASS" });
    world.pass(30 * SECOND);
    expect([done(world), world.alerts()]).toEqual([[["builder", false]], []]);
  });

  test("with a tester the work is finished once, and a new commit voids both passes", () => {
    const world = makeWorld({ members: ["builder", "reviewer", "tester"] });
    world.report("builder", { commit: "c1", next: "reviewer" });
    world.turn("reviewer");
    world.report("reviewer", { commit: "c1", verdict: "PASS", next: "tester" });
    world.turn("tester");
    world.pass(30 * SECOND);
    expect(world.alerts()).toEqual([]);
    world.report("tester", { commit: "c1", verdict: "PASS" });
    world.pass(30 * SECOND);
    expect(world.alerts()).toHaveLength(1);
    world.report("builder", { commit: "c2" });
    expect(done(world).map(([, verified]) => verified)).toEqual([true, false, false, true]);
  });

  test("STOP becomes a question for the owner, and the work goes no further", () => {
    const world = makeWorld();
    world.report("builder", { commit: "c1" });
    world.report("reviewer", { commit: "c1", verdict: "STOP", next: "builder" });
    expect([world.status().questions.map((it) => it.blocks), world.posts]).toEqual([["this step"], []]);
  });

  test("what the chief told an empty room stays on the page until the owner has been there", () => {
    const world = makeWorld(withChief);
    world.report("builder", { commit: "c1" });
    world.pass(5 * SECOND);
    world.turn(CHIEF);
    expect(unseenWork(world.team)).toHaveLength(1);
    world.turn(CHIEF, typed("morning"));
    expect(unseenWork(world.team)).toEqual([]);
  });
});

describe("alerts", () => {
  const blocking = { blocks: "the release" };

  test("a burst is one alert, with one reminder at most, and none for what is optional or answered", () => {
    const world = makeWorld();
    world.ask("builder", "Optional?");
    for (const text of ["One?", "Two?", "Three?"]) {
      world.ask("builder", text, blocking);
      world.pass(500);
    }
    world.pass(HOUR);
    world.run(answerByCommand, { typed: vouchFor("2 yes"), number: null });
    world.turn("builder");
    world.pass(21 * HOUR);
    expect(world.alerts().map(({ about }) => about.map((it) => it.number))).toEqual([
      [2, 3, 4],
      [3, 4],
    ]);
  });

  test("a question's alert waits for the chief, two minutes at most", () => {
    const world = makeWorld(withChief);
    world.write(CHIEF, "busy", typed("look at this"));
    const [explained] = [world.ask("builder", "Jargon?", blocking), world.ask("builder", "Plain?", blocking)];
    world.pass(MINUTE);
    expect(world.alerts()).toEqual([]);
    world.run(explain, { session: world.session(CHIEF).id, number: explained, text: "It means this." });
    world.pass(10 * SECOND);
    expect(world.alerts()).toHaveLength(1);
    world.pass(MINUTE);
    expect(world.alerts()).toHaveLength(2);
  });

  test("quiet hours hold all but risk", () => {
    const world = makeWorld({ settings: { quietHours: { from: 11 * 60, to: 7 * 60 }, alertAgainAfter: 100 * HOUR } });
    world.ask("builder", "Blocked?", blocking);
    world.ask("builder", "The disk is failing", { risk: true });
    world.pass(24 * HOUR);
    expect(world.alerts().map(({ at, about }) => [Math.round((at - NOON) / HOUR), about[0].number])).toEqual([
      [0, 2],
      [19, 1],
    ]);
  });

  test("a failed alert is retried until it gets through", () => {
    const world = makeWorld();
    world.alertFailure = "no desktop";
    world.ask("builder", "Blocked?", blocking);
    world.pass(MINUTE);
    expect(problems(world)).toContain("no desktop");
    world.alertFailure = null;
    world.pass(HOUR);
    expect([world.alerts().length, problems(world)]).toEqual([3, ""]);
  });
});

describe("the chief", () => {
  test("is not woken for something that has been dealt with", () => {
    const world = makeWorld(withChief);
    world.run(withdraw, {
      session: world.session("builder").id,
      number: world.ask("builder", "Ship?"),
      why: "found it",
    });
    world.pass(HOUR);
    expect(world.posts).toEqual([]);
  });

  test('"all" in its chat covers the round last shown there, and no later question', () => {
    const world = makeWorld(withChief);
    world.ask("builder", "One?");
    world.pass(5 * SECOND);
    world.turn(CHIEF);
    world.ask("builder", "Two?");
    world.turn(CHIEF, typed("yes to all"));
    expect(world.status().questions.map((it) => it.number)).toEqual([2]);
  });

  test("takes no answer that was typed before its question", () => {
    const world = makeWorld(withChief);
    const at = world.now;
    world.pass(SECOND);
    world.ask("builder", "Ship?");
    world.write(CHIEF, "idle", { ...typed("1 yes"), at }, step("Hm.", { last: true }));
    expect(world.status().questions).toHaveLength(1);
  });
});

test("however short the charter's wait, mail is not posted again before it could have shown", () => {
  const world = makeWorld({ settings: { retryAfter: 100 } });
  world.tell("builder", "hello");
  world.pass(4 * SECOND);
  expect(world.posts).toHaveLength(1);
});
