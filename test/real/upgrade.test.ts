import { cpSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { call, count, startRig, until } from "../rig/index.ts";
import { checkout } from "../support/checkout.ts";
import { buildRelease, LAST_RELEASE } from "../support/release.ts";
import { unreadableRows } from "../support/stored.ts";

const PUSH = call("Bash", { command: "git push ../remote main" });

/** Makes a program the rig's `chief` command. */
function useAsChief(rig, program: string) {
  rmSync(join(rig.root, "bin/chief"), { force: true });
  symlinkSync(program, join(rig.root, "bin/chief"));
}

/** This build as a later release, whose service marks what it says so that we can tell who answers. */
function laterRelease(rig, number) {
  const folder = join(rig.root, `release-${number}`);
  cpSync(join(checkout, "dist"), folder, { recursive: true });
  const build = { version: `9${number}.0.0`, id: `r${number}`, builtAt: 0 };
  writeFileSync(join(folder, "build.json"), JSON.stringify(build));
  const service = join(folder, "lib/service-main.mjs");
  const marked = readFileSync(service, "utf8").replace(
    /(?<=`)Verified: |It is with the owner/g,
    `(release ${number}) $&`,
  );
  writeFileSync(service, marked);
  return (...args) => rig.run("node", [join(folder, "lib/chief.mjs"), ...args], { check: true });
}

test("a team that the last release stored opens whole under its running sessions, whose links outlive more upgrades", async () => {
  const rig = await startRig({ installed: false });
  await rig.git("init", "-q", "--bare", "../remote");
  const released = buildRelease(rig, LAST_RELEASE);
  useAsChief(rig, released);
  await rig.json("init", "--yes", ...["builder", "reviewer", "absent"].flatMap((name) => ["--member", name]));
  const [builder, reviewer] = await Promise.all(["builder", "reviewer"].map((name) => rig.desktop(name)));
  for (const { name } of [builder, reviewer]) await rig.member(name, (it) => it.linked);
  const link = builder.linkPid();
  const versions = () => readdirSync(join(rig.env.HOME, ".local/share/chief-of-staff/app/versions"));
  const [original] = versions();

  // Finished work, an open question, an unused grant, an open approval, a restart, waiting mail and a signed-in browser.
  await rig.use(builder, "report", { summary: "The manual", proof: [{ file: "README.md" }] });
  await rig.use(builder, "ask", { question: "用哪個資料庫？", recommended: "SQLite" });
  await rig.play(builder, PUSH);
  await rig.json("answer", "2 yes");
  await rig.allRead();
  await builder.idle();
  await rig.play(builder, call("Bash", { command: "npm publish" }));
  await rig.use(reviewer, "handover", { prompt: "Step 2 is unreviewed." });
  await rig.json("tell", "absent", "kept for you");
  const entered = await fetch((await rig.json("desk")).url, { redirect: "manual" });
  const headers = { cookie: entered.headers.get("set-cookie").split(";")[0] };
  await until("the restart is with the owner", async () => (await rig.status()).restarts[0].step === "by_owner");
  await rig.member("builder", (it) => it.lastMessage === "That is done." && it.waitingFor === "owner");
  const stored = async () => {
    const { sessions, ...status } = await rig.json("status");
    // The wording of a question that the service raised is ours to change, and so is why mail waits.
    status.questions = status.questions.map(({ text, recommended, prompt, ...rest }) =>
      rest.kind === "decision" ? { text, recommended, ...rest } : rest,
    );
    status.unread = status.unread.map(({ why, ...rest }) => rest);
    const events = (await rig.json("log")).map(({ seq, at, kind, member }) => ({ seq, at, kind, member }));
    return { ...status, seats: sessions.map((it) => it.session), events, charter: await rig.json("charter") };
  };
  const before = await stored();
  expect(before).toMatchObject({ questions: { length: 3 }, unread: [{ to: "absent" }], done: [{ verified: true }] });

  useAsChief(rig, join(checkout, "dist/lib/chief.mjs"));
  await until("the owner is asked about the page", async () => (await rig.json("status")).questions.length === 4);
  const after = await stored();
  const added = { events: after.events.slice(0, before.events.length), questions: after.questions.slice(0, 3) };
  expect({ ...after, ...added }).toMatchObject(before);
  expect((await rig.status()).questions[3].text).toContain("Take docs/status.md out of your branch?");
  expect([versions().length, unreadableRows(join(rig.stateDirs()[0], "team.db"))]).toEqual([2, []]);
  expect((await fetch(new URL("../api/hello", entered.url), { headers })).status).toBe(200);
  await rig.play(builder, PUSH);
  expect(await rig.git("-C", "../remote", "rev-parse", "main")).toBe(await rig.git("rev-parse", "HEAD"));
  expect(await rig.play(builder, PUSH)).toContain("question 6");
  await rig.model.heard(await rig.desktop("reviewer"), "Step 2 is unreviewed.");

  for (const number of [1, 2, 3]) {
    await laterRelease(rig, number)("tell", "builder", `mail ${number}`);
    expect((await rig.model.heard(builder, `mail ${number}`)).news).toContain(`(release ${number}) Verified: `);
    await builder.idle();
  }
  expect(versions()).not.toContain(original);
  expect(await rig.use(builder, "ask", { question: "Ship?", recommended: "Yes" })).toContain("(release 3)");

  // The older command puts nothing back, and the old link can start the new service by itself.
  useAsChief(rig, released);
  await rig.killService();
  await until("the link has restarted it", async () => (await rig.json("service", "status")).pid);
  await rig.json("answer", "1 yes");
  const { news, all } = await rig.model.heard(builder, "answered your question 1");
  expect([news, count(all, "mail 1")]).toEqual([expect.stringContaining("(release 3) Verified: "), 1]);
  await builder.idle();
  await rig.json("service", "stop");
  expect(await rig.play(builder, PUSH)).toContain("service cannot be reached");
  expect(builder.linkPid()).toBe(link);
});
