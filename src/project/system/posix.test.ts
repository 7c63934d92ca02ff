// On Linux, the way that macOS goes is tested against the `ps` there.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { expect, onTestFinished, test } from "vitest";
import { system } from "./index.ts";
import { linux } from "./linux.ts";
import { macos, splitJoined } from "./macos.ts";

test("without /proc, a process is known by its start time and its arguments, Chinese included", async () => {
  const prompt = '1 是, and "say so"';
  const child = spawn(process.execPath, ["-e", "process.stdin.resume()", "--", "--name", "builder", prompt]);
  onTestFinished(() => void child.kill());
  await once(child, "spawn");
  const { isAlive, argumentsOf } = macos.processes;
  const session = { pid: child.pid, startedAt: Date.now() + 5000 };

  expect(argumentsOf(child.pid)).toEqual(expect.arrayContaining(["--name", "builder", prompt]));
  expect([isAlive(session), isAlive({ ...session, startedAt: Date.now() - 600_000 })]).toEqual([true, false]);
  child.kill();
  await once(child, "exit");
  expect([isAlive(session), argumentsOf(child.pid)]).toEqual([false, []]);
});

test("ps gives the same ancestors as this system's usual way", () => {
  const found = macos.processes.ancestors();
  expect([found[0], found]).toEqual([process.ppid, system.processes.ancestors()]);
});

test("a prompt with line breaks is found in what macOS's ps prints", () => {
  expect(splitJoined("claude --name builder 1 yes\\0122 no\n")).toContain("1 yes\n2 no");
});

test.each([macos, linux])("on $name a notification's text is arguments after `--`", ({ notification }) => {
  const notice = { title: '-e "; do shell script "x', body: "$(x) '; 中文", isUrgent: false };
  expect(notification(notice).args.slice(-3)).toEqual(["--", notice.title, notice.body]);
});
