// Reads from a test runner's own summary how many tests passed.
import { stripVTControlCharacters } from "node:util";

/** Each gives `passed`, or else `all` and `skipped`. No line fits two of them. */
const SUMMARIES = [
  // Jest and Vitest, which also count files and suites
  /^ *Tests:? +(?:.*[,|] )?(?<passed>\d+) passed/gm,
  // node --test, and TAP
  /^(?:#|ℹ) pass +(?<passed>\d+)$/gm,
  // cargo
  /^test result: \w+\. (?<passed>\d+) passed/gm,
  // pytest
  /^(?:=+ )?(?:\d+ \w+, )*(?<passed>\d+) passed(?:, \d+ [\w ]+)* in [\d.]+ ?s/gm,
  // unittest
  /^Ran (?<all>\d+) tests? in .*\n+OK(?: \(.*?(?:skipped=(?<skipped>\d+).*)?\))?$/gm,
  // Mocha, Playwright, Bun, AVA and Deno
  /^(?: *|ok \| )(?<passed>\d+) (?:passing|pass|(?:tests? )?passed)(?: \(.*| \|.*)?$/gm,
  // RSpec, ExUnit and Jasmine
  /^(?:\d+ \w+, )*(?<all>\d+) (?:examples?|tests?|specs?), 0 failures(?:, (?<skipped>\d+) (?:pending|skipped|excluded))?/gm,
  // Minitest
  /^(?<all>\d+) runs, \d+ assertions, 0 failures, 0 errors, (?<skipped>\d+) skips/gm,
  // PHPUnit
  /^OK \((?<passed>\d+) tests?,/gm,
  // Maven, whose lines for single classes go on with a time
  /^(?:\[\w+\] )?Tests run: (?<all>\d+), Failures: 0, Errors: 0, Skipped: (?<skipped>\d+)$/gm,
  // dotnet
  /^Passed! +- Failed: +0, Passed: +(?<passed>\d+)/gm,
  // go test -v, which has a line for each
  /^--- PASS: /gm,
];

/** A summary is short, and a long line would only slow the patterns down. */
const LONGEST_LINE = 300;

/** Null if the output does not say. Several summaries, as from the packages of a workspace, are added up. */
export function testsPassed(output: string): number | null {
  const lines = output.split(/\r?\n|\r/).filter((line) => line.length <= LONGEST_LINE);
  const text = stripVTControlCharacters(lines.join("\n"));
  const counts = SUMMARIES.flatMap((summary) => [...text.matchAll(summary)]).map(({ groups }) =>
    groups ? Number(groups.passed ?? groups.all) - Number(groups.skipped ?? 0) : 1,
  );
  return counts.length > 0 ? counts.reduce((sum, count) => sum + count) : null;
}
