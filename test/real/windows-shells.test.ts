// A check as Windows would start it, in the real bash and the real PowerShell of this system.
import { once } from "node:events";
import { text as readAll } from "node:stream/consumers";
import { expect, test } from "vitest";
import { windowsOver } from "../../src/project/system/windows.ts";
import { findProgram } from "../support/programs.ts";
import { folderWith } from "../support/scratch.ts";

const shells = {
  bash: () => ({ "cmd/git.exe": "", "bin/bash.exe": `#!/bin/sh\nexec ${findProgram("bash")} "$@"` }),
  PowerShell: () => ({ "cmd/pwsh.exe": `#!/bin/sh\nPATH=/usr/bin:/bin exec ${findProgram("pwsh")} "$@"` }),
};

test.for([
  ["bash", String.raw`echo 'C:\\a "通過"'`, 0, String.raw`C:\\a "通過"`],
  ["bash", "/bin/sh -c 'exit 3' | /bin/cat", 3, ""],
  ["PowerShell", String.raw`Write-Output 'C:\\a "通過"'`, 0, String.raw`C:\\a "通過"`],
  ["PowerShell", "sh -c 'exit 3' | Select-Object -Last 1", 3, ""],
  ["PowerShell", "sh -c 'exit 0'; Get-Item gone", 1, ""],
  ["PowerShell", "no-such-runner test", 127, "no-such-runner: not found"],
])("in %s, %s exits with %i", async ([shell, command, code, said]) => {
  const cwd = folderWith(shells[shell]());
  const env = { PATH: `${cwd}/cmd`, HOME: cwd, POWERSHELL_TELEMETRY_OPTOUT: "1", POWERSHELL_UPDATECHECK: "Off" };
  const { child } = windowsOver({ confine: () => () => {} }).startInShell(command, { cwd, env });
  const [output, [exit]] = await Promise.all([readAll(child.stdout), once(child, "exit")]);
  expect([exit, output.trim()]).toEqual([code, said]);
});
