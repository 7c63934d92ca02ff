import { relative } from "node:path";

const INSTALLABLE = ["tmux", "openssl", "chromium-headless-shell", "ntfy", "ps", "the git history"];

/** A reporter that ends the run by naming the tests that were left out, and for want of what. In CI that fails the run. */
export default class LeftOut {
  onTestRunEnd(modules) {
    const byNeed = new Map();
    for (const test of modules.flatMap((module) => [...module.children.allTests("skipped")])) {
      // One that a filter on the command line passed over has no note.
      const need = test.result().note ?? (process.env.CI && "nothing that it names");
      if (need) byNeed.set(need, [...(byNeed.get(need) ?? []), relative(".", test.module.moduleId)]);
    }
    if (byNeed.size === 0) return;
    const lines = [...byNeed].flatMap(([need, files]) => [
      `Left out for want of ${need}:`,
      ...[...new Set(files)].sort().map((file) => `  ${file} (${files.filter((it) => it === file).length})`),
    ]);
    if (INSTALLABLE.some((need) => byNeed.has(need))) lines.push("", "To install what they need: npm run test:install");
    if (process.env.CI) {
      lines.push("In CI no test may be left out.");
      process.exitCode = 1;
    }
    console.log(`${lines.join("\n")}\n`);
  }
}
