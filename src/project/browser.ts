import { spawn } from "node:child_process";
import { system } from "./system/index.ts";

/** An opener that is still running by then has started a browser of its own, and lives as long as that does. */
const SURELY_OPEN_MS = 1500;

/** Returns whether a browser took it. */
export function openInBrowser(url: string): Promise<boolean> {
  const { BROWSER } = process.env;
  const [program, ...args] = BROWSER ? [BROWSER] : (system.browser() ?? []);
  if (!program) return Promise.resolve(false);
  return new Promise((resolve) => {
    const child = spawn(program, [...args, url], { stdio: "ignore", detached: true, windowsHide: true });
    const timer = setTimeout(resolve, SURELY_OPEN_MS, true);
    const end = (isOpen: boolean) => {
      clearTimeout(timer);
      resolve(isOpen);
    };
    child.on("error", () => end(false)).on("exit", (code) => end(code === 0));
    child.unref();
  });
}
