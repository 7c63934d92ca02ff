import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { checkout } from "../support/checkout.ts";

test("a plain status loads a small part of the command, without the parser or the gate", () => {
  const entry = readFileSync(join(checkout, "dist/lib/chief.mjs"), "utf8");
  expect(entry).not.toMatch(/^import .*"\.\/|^} from "\.\//m);
  expect(entry.length).toBeLessThan(150_000);
});

test("the desk's first load is under 100 KB, and has neither the diff's code nor that of Settings", () => {
  const packed = (name: string) => readFileSync(join(checkout, "dist/desk", `${name}.gz`));
  const codeOf = (name: string) => String(gunzipSync(packed(name)));
  const names = new Set(["desk.js", "desk.css", "icon.svg"]);
  for (const name of names)
    for (const [, imported] of codeOf(name).matchAll(/(?:from|import)"\.\/([\w.-]+)"/g)) names.add(imported);
  const code = [...names].map(codeOf).join();
  expect(code).toContain("Stop everything");
  expect(code).not.toMatch(/Comment on|ntfy server/);
  expect(Buffer.concat([...names].map(packed)).length).toBeLessThan(100_000);
});
