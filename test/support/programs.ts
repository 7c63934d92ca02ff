import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { TestRunner } from "vitest";
import { checkout } from "./checkout.ts";

/** Skips the test that is running. `left-out.ts` names it at the end of the run, and in CI fails the run for it. */
export const leaveOutFor = (need: string): never => TestRunner.getCurrentTest().context.skip(need);

/** A program from the PATH, or from where `npm run test:install` puts it. Without it the test is left out. */
export function findProgram(...names: string[]) {
  const folders = [...process.env.PATH.split(delimiter), join(checkout, ".ci/tools/bin")];
  const paths = folders.flatMap((folder) => names.map((name) => join(folder, name)));
  return paths.find((path) => existsSync(path)) ?? leaveOutFor(names[0]);
}
