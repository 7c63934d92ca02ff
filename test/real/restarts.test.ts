import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { call, count, heldStep, say, startRig, team, until } from "../rig/index.ts";
import { isRunning } from "../rig/sessions.ts";
import { ASKED, briefOf, ORIGINAL, putToWork, reaches, stepOf } from "../support/restarts.ts";

/** What the supervisor keeps about a background session. */
const jobOf = (rig, session) =>
  JSON.parse(readFileSync(join(rig.config, "jobs", session.id.slice(0, 8), "state.json"), "utf8"));

test("by the owner: held by the member's own uncommitted work, then a task, and a new session has it all after a kill -9", async () => {
  const rig = await startRig();
  await rig.team(["builder"]);
  const old = await rig.desktop("builder", { args: ["--allowedTools", "Bash"] });
  await putToWork(rig, old);
  await rig.play(old, call("Bash", { command: "echo half > cart.txt" }));

  rig.model.on(old, ASKED, team("handover", { prompt: "Totals are next." }), say("Handed over."));
  rig.model.on(old, "Your restart is held", call("Bash", { command: "git add cart.txt && git commit -qm Cart" }));
  expect(await rig.json("restart", "builder")).toMatchObject({ step: "handing_over" });
  expect((await rig.model.heard(old, "Your restart is held")).news).toContain("not committed: cart.txt.");
  await reaches(rig, "by_owner");
  const [task] = (await rig.status()).questions;
  expect(task.text).toContain(`In a terminal: cd ${rig.project} && claude --name builder --model claude-`);
  expect((await rig.chief("restart", "builder", "--prompt")).stdout).toBe(`${task.prompt}\n`);
  await rig.killService();

  // The app names a new chat itself, and our hook renames it when the prompt is pasted.
  const fresh = await rig.desktop(null);
  await fresh.type(/\[Restart S\d+ of builder\]/.exec(task.prompt)[0]);
  const brief = await briefOf(rig, fresh);
  expect([count(brief, ORIGINAL), count(brief, "Totals are next.")]).toEqual([1, 1]);
  await reaches(rig, "none");
  // While the old session holds the name, Claude Code adds two words to it.
  await rig.member("builder", (it) => it.session.id === fresh.id() && it.session.name.startsWith("builder"));

  await rig.problem("The old session of builder, now builder_old1, is still running");
  await old.type("hello?");
  await until("the old session has given up the name", () => old.record().name === "builder_old1");
});

test("by the chief: a background session is replaced in kind, and the owner may seat another of the same name", async () => {
  const rig = await startRig({ unprivileged: true });
  await rig.team(["builder"], [], "--restarts", "chief");
  const old = await rig.background("builder", {
    mode: "acceptEdits",
    args: ["--model", "haiku", "--disallowedTools", "WebFetch"],
  });
  await rig.member("builder", (it) => it.linked);
  rig.model.on(old, ASKED, team("handover", { prompt: "Totals are next." }));
  await rig.json("restart", "builder");

  // The next service must find the session that this one may just have started, and not start a second.
  await until(
    "the old one has gone",
    async () => !["handing_over", "checking", "stopping"].includes(await stepOf(rig)),
  );
  await rig.killService();
  const { session, model } = await rig.member("builder", (it) => it.session.id !== old.id() && it.lastMessage);
  await reaches(rig, "none");
  expect(await briefOf(rig, { id: () => session.id, name: "builder" })).toContain("Totals are next.");
  expect([session.folder, model]).toEqual([rig.project, expect.stringContaining("haiku")]);
  const { stdout } = await rig.run("claude", ["agents", "--json"]);
  expect(JSON.parse(stdout).filter((it) => it.pid)).toMatchObject([{ name: "builder", sessionId: session.id }]);
  const job = jobOf(rig, session);
  expect(job.respawnFlags.join(" ")).toMatch(
    /(?=.*--permission-mode acceptEdits)(?=.*--disallowed-?[tT]ools WebFetch)/,
  );
  expect([job.intent, (await rig.status()).questions]).toEqual(["", []]);

  // Unlike terminal sessions, background ones may share a name.
  const namesake = await rig.background("builder");
  await rig.json("team", "bind", "builder", namesake.id().slice(0, 8));
  await rig.chief("tell", "builder", "which of you?");
  await rig.model.heard(namesake, "The owner says: which of you?");
  const isSeated = (it) => it.session.id === namesake.id() && it.session.kind === "background";
  await rig.member("builder", (it) => isSeated(it) && it.lastMessage === "Noted.");
  expect(rig.model.turnsOf({ id: () => session.id }).at(-1).all).not.toContain("which of you?");
});

test("a crashed terminal session carries on in the background only if it keeps its restrictions there", async () => {
  const rig = await startRig({ unprivileged: true });
  await rig.team(["builder", "reviewer"], [], "--restarts", "chief");
  const sessions = [
    await rig.tui("builder", { mode: "plan" }),
    await rig.tui("reviewer", { args: ["--disallowedTools", "Bash"] }),
  ];
  rig.expectSupervisor();
  await rig.set({ retryAfter: "1 s" });
  const id = sessions[0].id();
  for (const session of sessions) {
    rig.model.on(session, ORIGINAL, call("Read", { file_path: `${rig.project}/README.md` }), heldStep().step);
    await rig.chief("tell", session.name, ORIGINAL);
    await rig.allRead();
    await session.crash();
  }

  const { session } = await rig.member("builder", (it) => it.session.kind === "background");
  expect(session.id).toBe(id);
  expect(jobOf(rig, session).respawnFlags.join(" ")).toContain("--permission-mode plan");
  await until("the owner is asked", async () => (await rig.status()).questions.length > 0);
  expect((await rig.status()).questions).toMatchObject([
    { text: expect.stringMatching(/^Restart reviewer.*by hand/s) },
  ]);
});

test("from init to a team in the background, which is itself again after a kill and after a reboot", async () => {
  const rig = await startRig({ unprivileged: true });
  rig.expectSupervisor();
  const everyone = ["builder", "chief-of-staff"];
  const running = async () =>
    JSON.parse((await rig.run("claude", ["agents", "--json"])).stdout).filter((it) => it.pid && isRunning(it.pid));
  const namesOf = (sessions) => sessions.map((it) => it.name).sort();
  await rig.init(["builder"]);
  const { stdout } = await rig.chief("start", "--worktrees");
  expect(stdout).toMatch(/^Started in the background: builder, chief-of-staff\. .* your own `claude`/);
  const [{ session }, chief] = [await rig.member("builder", (it) => it.linked), await rig.member("chief-of-staff")];
  expect(stdout).toContain(`claude attach ${chief.session.id.slice(0, 8)}`);
  expect(session.folder).toBe(join(rig.project, ".chief/worktrees/builder"));
  const builder = { id: () => session.id, name: "builder" };
  expect(rig.model.turnsOf(builder)).toEqual([]);
  await rig.tell("builder", ORIGINAL);
  await rig.model.heard(builder, "You are builder");
  await rig.allRead();

  // The supervisor is waiting to respawn it just then, which is when a plain resume would start a copy.
  await rig.set({ retryAfter: "0.5 s" });
  process.kill((await running()).find((it) => it.name === "builder").pid, "SIGKILL");
  await rig.member("builder", (it) => it.state === "stopped");
  await rig.tell("builder", "after the kill");
  await rig.model.heard(builder, "after the kill");
  await rig.allRead();
  expect(namesOf(await running())).toEqual(everyone);

  await rig.reboot();
  expect((await rig.json("start")).started).toEqual(everyone);
  await rig.tell("builder", "after the reboot");
  expect((await rig.model.heard(builder, "after the reboot")).all).toContain(ORIGINAL);
  expect(namesOf(await running())).toEqual(everyone);
  expect(jobOf(rig, chief.session).state).toBe("stopped");
});
