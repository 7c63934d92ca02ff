// Shows a notification on this computer.
import { execFile } from "node:child_process";
import { errorCode } from "../../project/files.ts";
import { system } from "../../project/system/index.ts";
import type { Notice } from "../../project/system/system.ts";

export function notifyDesktop(notice: Notice): Promise<void> {
  const [program, { args, env }] = [system.notifier, system.notification(notice)];
  const options = { env: { ...process.env, ...env }, timeout: 15_000, windowsHide: true };
  return new Promise((resolve, reject) => {
    execFile(program, args, options, (error, _out, errors) => {
      if (!error) return resolve();
      const said = errorCode(error) === "ENOENT" ? "not installed" : errors.trim().split("\n")[0];
      reject(new Error(`${program}: ${said || `exit ${error.code ?? error.signal}`}`));
    });
  });
}
