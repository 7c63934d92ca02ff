import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { checkout } from "../support/checkout.ts";

test("a plain status loads a small part of the command, without the parser or the gate", () => {
  const entry = readFileSync(join(checkout, "dist/lib/chief.mjs"), "utf8");
  expect(entry).not.toMatch(/^import .*"\.\/|^} from "\.\//m);
  expect(entry.length).toBeLessThan(150_000);
});
