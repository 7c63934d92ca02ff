import { mkdirSync, writeFileSync } from "node:fs";
import { basename } from "node:path";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";

/** Builds the desk's files into dist/desk/, gzipped as the service sends them. Returns esbuild's result. */
export async function bundleDesk() {
  const result = await build({
    entryPoints: [
      { in: "src/desk/main.tsx", out: "desk" },
      { in: "src/desk/style/index.css", out: "desk" },
      "src/desk/icon.svg",
    ],
    loader: { ".svg": "copy" },
    jsx: "automatic",
    jsxImportSource: "preact",
    target: ["chrome111", "firefox121", "safari16.4"],
    format: "esm",
    charset: "utf8",
    outdir: "dist/desk",
    bundle: true,
    // What only some visits need, such as the diff, is loaded when it is opened.
    splitting: true,
    minify: true,
    write: false,
    metafile: true,
    logLevel: "warning",
  });
  mkdirSync("dist/desk", { recursive: true });
  for (const { path, contents } of result.outputFiles)
    writeFileSync(`dist/desk/${basename(path)}.gz`, gzipSync(contents, { level: 9 }));
  return result;
}
