import { copyFileSync, linkSync, statSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { furnish, makeRoot } from "../../src/stage/sandbox.ts";

import { checkout } from "../support/checkout.ts";

const claude = join(checkout, `node_modules/@anthropic-ai/claude-code-${process.platform}-${process.arch}/claude`);

const isPublic = (path: string) =>
  (statSync(path).mode & 0o001) !== 0 && (dirname(path) === path || isPublic(dirname(path)));

/** Puts a program where an unprivileged user can run it, even if the checkout is out of their reach. */
function offer(program: string, path: string) {
  if (process.getuid() !== 0 || isPublic(program)) return symlinkSync(program, path);
  try {
    linkSync(program, path);
  } catch {
    copyFileSync(program, path);
  }
}

export function makeSandbox(modelUrl: string, folder = "project") {
  const sandbox = furnish(makeRoot("cos-"), { modelUrl, folder, path: [] });
  for (const [name, path] of Object.entries({ claude, node: process.execPath }))
    offer(path, join(sandbox.root, "bin", name));
  return sandbox;
}
