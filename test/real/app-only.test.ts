import { randomUUID } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, realpathSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { call, say, startRig, team, until } from "../rig/index.ts";

/** A process and all below it, as the app finds them when it ends a chat. */
const treeOf = (pid: number) => [
  pid,
  ...readdirSync(`/proc/${pid}/task`)
    .flatMap((task) => readFileSync(`/proc/${pid}/task/${task}/children`, "utf8").split(" ").filter(Boolean))
    .flatMap((child) => treeOf(Number(child))),
];

test("with only the app and Node: one line, setup in a chat, a service that outlives it, and uninstalling", async () => {
  const rig = await startRig();
  const claude = realpathSync(join(rig.root, "bin/claude"));
  rig.env.PATH = rig.pathWithoutClaude("git", "bash");
  const stateOf = async (check) => (await rig.json("doctor", "--quick")).checks.find((it) => it.check === check).state;
  expect(await rig.json("install")).toEqual({ installed: true });
  expect([await stateOf("claude"), await stateOf("plugin")]).toEqual(["warning", "ok"]);

  const program = join(rig.env.HOME, ".config/Claude/claude-code/2.1.358/claude");
  mkdirSync(dirname(program), { recursive: true });
  symlinkSync(claude, program);
  const host = await rig.desktop(null, { program, env: { CLAUDE_CODE_HOST_SESSION_ID: `local_${randomUUID()}` } });
  rig.model.on(host, "Look first, ask once", team("setup"), say("Seven questions."));
  await host.type("/chief:setup");
  await rig.model.heard(host, "This is a proposal");
  await host.idle();
  rig.model.on(host, "yes to all", team("setup"), say("Done."));
  await host.type("yes to all");
  expect((await rig.model.heard(host, "Setup is done")).news).toMatch(/now the chief of staff.*I saw it/s);
  await host.idle();
  const service = await rig.servicePid();
  expect(treeOf(host.pid)).toEqual([host.pid, host.linkPid()]);
  for (const pid of treeOf(host.pid)) process.kill(pid, "SIGKILL");

  const builder = await rig.desktop("builder", { program });
  await rig.member("builder", (it) => it.linked);
  expect(await rig.play(builder, call("Bash", { command: "git push" }))).toContain("question 1");
  expect([await rig.servicePid(), await stateOf("claude")]).toEqual([service, "ok"]);

  const copy = join(rig.config, "skills/chief-of-staff-plugin");
  expect((await rig.json("uninstall")).left).toContain(copy);
  expect(await rig.play(builder, call("Bash", { command: "echo still here" }))).toBe("still here");
  await builder.close();
  expect(await builder.screen()).not.toMatch(/hook_\w*error/);
  await until("the chat has left the record", async () => (await rig.json("uninstall")).left.length === 0);
  expect([existsSync(copy), existsSync(join(rig.config, "settings.json"))]).toEqual([false, false]);
});
