import { readlinkSync, symlinkSync } from "node:fs";
import { expect, test } from "vitest";
import { folderWith } from "../../test/support/scratch.ts";
import { copyFolder } from "./dependencies.ts";
import { renamePatiently } from "./files.ts";
import { lastingNode } from "./programs.ts";

test.each([
  [["EPERM", "EBUSY"], 3, undefined],
  [["ENOENT"], 1, "ENOENT"],
  [Array(9).fill("EPERM"), 8, "EPERM"],
])("a rename that meets %j is tried %i times", (codes, tries, thrown) => {
  let count = 0;
  const rename = () => {
    const code = codes[count++];
    if (code) throw Object.assign(new Error(code), { code });
  };
  const outcome = expect(() => renamePatiently("a", "b", rename));
  if (thrown) outcome.toThrow(thrown);
  else outcome.not.toThrow();
  expect(count).toBe(tries);
});

test("the plugin is pointed at the Node that Homebrew keeps across upgrades", () => {
  const folder = folderWith({ "opt/node@22/bin/node": "" });
  expect(lastingNode(`${folder}/Cellar/node@22/22.9.0/bin/node`)).toBe(`${folder}/opt/node@22/bin/node`);
  expect(lastingNode(`${folder}/Cellar/node/24.1.0/bin/node`)).toBe(`${folder}/Cellar/node/24.1.0/bin/node`);
});

test("a link that leads in a circle is copied as a link", async () => {
  const folder = folderWith({ "from/a": "" });
  symlinkSync("loop", `${folder}/from/loop`);
  await copyFolder(`${folder}/from`, `${folder}/to`, [[`${folder}/from`, `${folder}/to`]]);
  expect(readlinkSync(`${folder}/to/loop`)).toBe("loop");
});
