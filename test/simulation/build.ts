import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const pathOf = (path) => fileURLToPath(new URL(path, import.meta.url));

/** Replaces one piece of one of the product's files as it is read. */
function planted({ file, sound, broken }) {
  const path = pathOf(`../../src/${file}`);
  const source = readFileSync(path, "utf8");
  if (!source.includes(sound)) throw new Error(`${file} no longer holds ${sound}. Plant this bug anew.`);
  const mutant = { contents: source.replace(sound, broken), loader: "ts" };
  return {
    name: "bug",
    setup: ({ onLoad }) => onLoad({ filter: /\.ts$/ }, (it) => (it.path === path ? mutant : null)),
  };
}

/** A simulation is built in memory, where it runs faster than under the test runner and can have a `bug`. */
async function built(entry: string, bug) {
  const { outputFiles } = await build({
    entryPoints: [pathOf(entry)],
    bundle: true,
    platform: "node",
    format: "cjs",
    external: ["@photostructure/sqlite", "koffi"],
    plugins: bug ? [planted(bug)] : [],
    write: false,
    logLevel: "error",
  });
  const module = { exports: {} };
  new Function("require", "module", outputFiles[0].text)(createRequire(import.meta.url), module);
  return module.exports;
}

export const buildPlay = async (bug?) => (await built("play.ts", bug)).play;
export const buildWeek = async (bug?) => (await built("week/week.ts", bug)).liveWeek;
