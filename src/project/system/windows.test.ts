// The logic for Windows, over a stand-in for its kernel. `npm run test:windows` runs the calls themselves.
import { join } from "node:path";
import { expect, test } from "vitest";
import { folderWith } from "../../../test/support/scratch.ts";
import { windowsOver } from "./windows.ts";
import { shellFor } from "./windows-programs.ts";

const HOUR = 3_600_000;

test("a younger process with a dead parent's pid is no ancestor, and is not the session that had the pid", () => {
  const rows = {
    [process.ppid]: { parent: 9000001, startedAt: 2 * HOUR },
    9000001: { parent: 9000002, startedAt: HOUR },
    9000002: { parent: 4, startedAt: 3 * HOUR },
  };
  const { ancestors, isAlive } = windowsOver({ rowOf: (pid) => rows[pid] }).processes;
  expect(ancestors()).toEqual([process.ppid, 9000001]);
  expect([2 * HOUR, HOUR].map((startedAt) => isAlive({ pid: process.ppid, startedAt }))).toEqual([true, false]);
});

test.each([
  [String.raw`"C:\Program Files\claude.exe" --name builder "1 yes"`, ["--name", "builder", "1 yes"]],
  [String.raw`claude "say \"yes\"" C:\a\\b "C:\my dir\\" ""`, ['say "yes"', String.raw`C:\a\\b`, "C:\\my dir\\", ""]],
  ['claude "two\nlines"', ["two\nlines"]],
  [undefined, []],
])("the command line %j is split as its program would", (line, args) => {
  expect(windowsOver({ commandLineOf: () => line }).processes.argumentsOf(1)).toEqual(args);
});

test("a program is an .exe, or what npm's .cmd shim would run", () => {
  const folder = folderWith({
    "a/claude": "#!/bin/sh",
    "a/claude.cmd": 'CALL :find_dp0\r\n"%dp0%\\node_modules\\x\\claude.exe"   %*\r\n',
    "a/node_modules/x/claude.exe": "",
    "b/claude.cmd": 'IF EXIST "%dp0%\\node.exe" (\r\n)\r\ntitle %COMSPEC% & "%_prog%"  "%dp0%\\x\\cli.js" %*\r\n',
    "b/x/cli.js": "",
    "c d/claude.exe": "",
    "e/claude.cmd": '"%dp0%\\gone.exe" %*',
  });
  const { findProgram } = windowsOver({});
  const find = (...names) => findProgram("claude", names.map((name) => `"${join(folder, name)}"`).join(";"));
  expect(find("a", "b")).toEqual([join(folder, "a/node_modules/x/claude.exe")]);
  expect(find("b", "a")).toEqual([process.execPath, join(folder, "b/x/cli.js")]);
  expect(find("e", "c d")).toEqual([join(folder, "c d/claude.exe")]);
  expect(find("e")).toBeNull();
});

test.each([
  ["System32;Git/cmd", "", "Git/bin/bash.exe"],
  ["Git/mingw64/bin", "", "Git/bin/bash.exe"],
  ["Git/cmd", "chosen/bash.exe", "chosen/bash.exe"],
  ["Git/cmd", "gone/bash.exe", "Git/bin/bash.exe"],
  ["System32;PowerShell", "", "PowerShell/pwsh.exe"],
  ["System32", "", null],
])("with the PATH %j and the choice %j, a check's shell is %j and never WSL's bash", (path, chosen, shell) => {
  const programs = "System32/bash Git/cmd/git Git/mingw64/bin/git Git/bin/bash chosen/bash PowerShell/pwsh".split(" ");
  const folder = folderWith(Object.fromEntries(programs.map((name) => [`${name}.exe`, ""])));
  const env = {
    PATH: path.replace(/[^;]+/g, (name) => join(folder, name)),
    CLAUDE_CODE_GIT_BASH_PATH: chosen && join(folder, chosen),
  };
  expect(shellFor("npm test", env).program).toBe(shell ? join(folder, shell) : "powershell");
});

test("a notification's text is in the environment, and not in the script", () => {
  const notice = { title: '"; x', body: "$(x) '; Remove-Item 中文", isUrgent: false };
  const { args, env } = windowsOver({}).notification(notice);
  expect(Object.values(env)).toEqual([notice.title, notice.body]);
  expect(args.join()).not.toContain("Remove-Item");
});

test("sleep is held off until it is let go, and a refusal is a failure", async () => {
  const asked = [];
  const hold = windowsOver({ keepAwake: (isWanted) => asked.push(isWanted) > 0 }).holdAwake();
  expect([await hold.failure, [...asked]]).toEqual([null, [true]]);
  hold.release();
  expect(asked).toEqual([true, false]);
  expect(await windowsOver({ keepAwake: () => false }).holdAwake().failure).toContain("refused");
});
