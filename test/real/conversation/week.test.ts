import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { call, heldStep, say, startRig, team, until } from "../../rig/index.ts";

const bash = (command: string) => call("Bash", { command });
const NAMES = ["cart", "discount", "receipt"];

test("init, start and three jobs end as three reviewed commits on the remote, through a killed builder", async () => {
  const rig = await startRig({ unprivileged: true });
  rig.expectSupervisor();
  // The owner's own Claude Code settings, which started members take over.
  const permissions = { defaultMode: "default", allow: ["Bash"] };
  writeFileSync(join(rig.config, "settings.json"), JSON.stringify({ permissions }));
  await rig.git("clone", "-q", "--bare", ".", "../remote.git");
  await rig.git("remote", "add", "origin", "../remote.git");

  await rig.init(["builder", "reviewer"]);
  await rig.chief("start");
  await rig.chief("allow", "add", "Push what has passed review", "--when", "reviewed");
  const [builder, reviewer] = await Promise.all(
    ["builder", "reviewer"].map(async (name) => {
      const { session } = await rig.member(name, (it) => it.linked);
      return { id: () => session.id, name };
    }),
  );

  const proof = [{ commit: "HEAD" }];
  const build = (name) => [
    bash(`touch ${name} && git add ${name} && git commit -qm "Add the ${name}"`),
    team("report", { summary: `The ${name} is made`, proof }),
    say("Reported."),
  ];
  rig.model.on(builder, "Job J1.", ...build("cart"));
  rig.model.on(builder, "Job J2.", bash("touch discount"), heldStep().step);
  rig.model.on(builder, "automatically restarted", ...build("discount"));
  rig.model.on(builder, "Job J3.", ...build("receipt"));
  for (const name of NAMES) {
    const verdict = team("report", { summary: `The ${name} is right`, verdict: "PASS", proof });
    rig.model.on(reviewer, `The ${name} is made`, verdict);
    rig.model.on(builder, `The ${name} is right`, bash("git push -q origin main"), say("Pushed."));
    await rig.chief("job", "add", "builder", `add the ${name}`);
  }

  await until("the builder is in the middle of its second job", () => rig.read("discount") === "", 60_000);
  const agents = JSON.parse((await rig.run("claude", ["agents", "--json"])).stdout);
  process.kill(agents.find(({ name }) => name === "builder").pid, "SIGKILL");

  const pushed = () => rig.git("-C", "../remote.git", "log", "--format=%s", "-3", "main");
  await until("the last job is pushed", async () => (await pushed()).startsWith("Add the receipt"), 90_000);
  expect((await pushed()).split("\n").reverse()).toEqual(NAMES.map((name) => `Add the ${name}`));
  await rig.alerted("All 3 jobs are done");
  const { done, questions, problems } = await rig.status();
  expect(done).toMatchObject(NAMES.map(() => ({ by: "builder", reviewed: true, pushed: true })));
  expect([questions, problems]).toEqual([[], []]);

  expect((await rig.json("job", "list")).map(({ state }) => state)).toEqual(["done", "done", "done"]);
  expect((await rig.json("cost", "--since", "1h")).jobs.map(({ id, usd }) => [id, usd > 0]).sort()).toEqual([
    ["J1", true],
    ["J2", true],
    ["J3", true],
  ]);
  expect((await rig.chief("recap")).stdout).toMatch(
    /^.*3 finished and pushed \(add the receipt;.*\n.*\nNothing needs you\.\n$/,
  );
}, 180_000);

test("in plan mode, the team's own tools open no dialog", async () => {
  const rig = await startRig({ unprivileged: true });
  rig.expectSupervisor();
  await rig.init(["builder"]);
  await rig.chief("start", "builder", "--mode", "plan");
  const { session } = await rig.member("builder", (it) => it.linked);
  rig.model.on({ id: () => session.id, name: "builder" }, "Job J1.", team("report", { summary: "A plan", job: "J1" }));
  await rig.chief("job", "add", "builder", "plan the cart");
  await until("the job is done", async () => (await rig.json("job", "list"))[0].state === "done");
  expect((await rig.status()).questions).toEqual([]);
});
