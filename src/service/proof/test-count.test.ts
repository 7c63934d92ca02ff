import { expect, test } from "vitest";
import { testsPassed } from "./test-count.ts";

test.each([
  ["Vitest", " Test Files  3 passed (3)\n\x1b[2m      Tests \x1b[22m \x1b[32m12 passed\x1b[39m | 1 skipped (13)\n", 12],
  ["Jest", "Test Suites: 2 passed, 2 total\r\nTests:       1 skipped, 12 passed, 13 total\r\n", 12],
  ["node --test", "# tests 13\n# pass 12\n# fail 0\n", 12],
  ["node --test in a terminal", "ℹ tests 12\nℹ pass 12\n", 12],
  ["Mocha", "  12 passing (9ms)\n  1 pending\n", 12],
  ["Playwright", "  12 passed (3.1s)\n", 12],
  ["Bun", " 12 pass\n 0 fail\nRan 12 tests across 2 files. [9.00ms]\n", 12],
  ["Deno", "ok | 12 passed | 0 failed (9ms)\n", 12],
  ["pytest", "===== 12 passed, 1 skipped, 2 warnings in 0.12s =====\n", 12],
  ["pytest -q", "............\n12 passed in 61.20s (0:01:01)\n", 12],
  ["unittest", "Ran 14 tests in 0.001s\n\nOK (skipped=2)\n", 12],
  ["cargo", "test result: ok. 9 passed; 0 failed\ntest result: ok. 3 passed; 0 failed\n", 12],
  ["go test -v", "--- PASS: TestA (0.00s)\n    --- PASS: TestA/b (0.00s)\n--- PASS: TestB (0.00s)\n", 2],
  ["RSpec", "13 examples, 0 failures, 1 pending\n", 12],
  ["Minitest", "12 runs, 30 assertions, 0 failures, 0 errors, 0 skips\n", 12],
  ["PHPUnit", "OK (12 tests, 30 assertions)\n", 12],
  [
    "Maven",
    "[INFO] Tests run: 5, Failures: 0, Errors: 0, Skipped: 0, Time elapsed: 1 s\n[INFO] Tests run: 12, Failures: 0, Errors: 0, Skipped: 0\n",
    12,
  ],
  ["dotnet", "Passed!  - Failed:     0, Passed:    12, Skipped:     0, Total:    12\n", 12],
  ["a run of no tests", "# tests 0\n# pass 0\n", 0],
  ["go test", "ok  \texample.test/shop\t0.012s\n", null],
  ["a test's own name", "✓ says that 3 passed orders are shipped\n", null],
])("counts what %s says", (_, output, count) => {
  expect(testsPassed(output)).toBe(count);
});
