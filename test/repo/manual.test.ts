import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { checkout } from "../support/checkout.ts";

const read = (path: string) => readFileSync(join(checkout, path), "utf8");
const pages = [
  "README.md",
  "README.zh-TW.md",
  ...readdirSync(join(checkout, "docs")).map((name) => `docs/${name}`),
].filter((path) => path.endsWith(".md"));
const headingsOf = (path: string) => [...read(path).matchAll(/^#+ (.+)$/gm)].map(([, text]) => text);

test("every link in the manual leads to a file and a heading, and the README lists every page", () => {
  const anchor = (heading: string) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N} -]/gu, "")
      .replaceAll(" ", "-");
  const broken = pages.flatMap((page) =>
    [...read(page).matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]+))?\)/g)].flatMap(([link, file, part]) => {
      const target = file ? join(dirname(page), file) : page;
      const isSound = existsSync(join(checkout, target)) && (!part || headingsOf(target).map(anchor).includes(part));
      return isSound ? [] : `${page}: ${link}`;
    }),
  );
  expect(broken).toEqual([]);
  expect(pages.filter((page) => page.startsWith("docs/") && !read("README.md").includes(`(${page})`))).toEqual([]);
});

test("every file and folder of the source that the manual names is there", () => {
  const bases = ["", "src", "src/team", "src/service", "src/writing", "src/gate", "src/gate/table"];
  const named = ["docs/architecture.md", "docs/contributing.md"].flatMap((page) =>
    [...read(page).matchAll(/`([\w/-]+(?:\.tsx?|\/))`/g)].map(([, path]) => path),
  );
  expect(named.length).toBeGreaterThan(50);
  expect(named.filter((path) => !bases.some((base) => existsSync(join(checkout, base, path))))).toEqual([]);
});

test("troubleshooting is headed by what the product really says", () => {
  const source = readdirSync(join(checkout, "src"), { recursive: true })
    .flatMap((path) => (/(?<!\.test)\.tsx?$/.test(path) ? read(`src/${path}`).replaceAll("\\`", "`") : []))
    .join();
  const quoted = [...read("docs/troubleshooting.md").matchAll(/^### (.+)$/gm)].flatMap(([, text]) => text.split("…"));
  expect(quoted.length).toBeGreaterThan(20);
  expect(quoted.filter((text) => !source.includes(text.trim()))).toEqual([]);
});
