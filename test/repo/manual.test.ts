import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { checkout } from "../support/checkout.ts";

const read = (path: string) => readFileSync(join(checkout, path), "utf8");
const pages = [
  "README.md",
  "README.zh-TW.md",
  ...readdirSync(join(checkout, "docs"), { recursive: true }).map((name) => `docs/${name}`.replaceAll("\\", "/")),
].filter((path) => path.endsWith(".md"));
const headingsOf = (path: string) => [...read(path).matchAll(/^#+ (.+)$/gm)].map(([, text]) => text);

test("every link in the manual leads to a file and a heading, and a README lists every page", () => {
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
  const readmes = read("README.md") + read("README.zh-TW.md");
  expect(pages.filter((page) => page.startsWith("docs/") && !readmes.includes(`(${page})`))).toEqual([]);
});

test("every file and folder of the source that the manual names is there", () => {
  const bases = ["", "src", "src/team", "src/service", "src/writing"];
  // In the reference, a folder is mostly one of the user's.
  const pattern = (page: string) =>
    page.startsWith("docs/internals/") ? /`([\w/-]+(?:\.tsx?|\/))`/g : /`(src\/[\w/-]+\.\w+)`/g;
  const named = pages.flatMap((page) => [...read(page).matchAll(pattern(page))].map(([, path]) => path));
  expect(named.length).toBeGreaterThan(50);
  expect(named.filter((path) => !bases.some((base) => existsSync(join(checkout, base, path))))).toEqual([]);
});

test("troubleshooting is headed by what the product really says", () => {
  const source = readdirSync(join(checkout, "src"), { recursive: true })
    .flatMap((path) => (/(?<!\.test)\.tsx?$/.test(path) ? read(`src/${path}`).replaceAll("\\`", "`") : []))
    .join();
  const quoted = [...read("docs/reference/troubleshooting.md").matchAll(/^### (.+)$/gm)].flatMap(([, text]) =>
    text.split("…"),
  );
  expect(quoted.length).toBeGreaterThan(20);
  expect(quoted.filter((text) => !source.includes(text.trim()))).toEqual([]);
});
