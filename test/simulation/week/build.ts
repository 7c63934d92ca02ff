import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const pathOf = (path) => fileURLToPath(new URL(path, import.meta.url));

/** `liveWeek`, built in memory, where it runs faster than under the test runner. A `bug` replaces one piece of one rule. */
export async function buildWeek(bug?) {
  function plant({ onLoad }) {
    const path = pathOf(`../../../src/team/${bug.file}`);
    const source = readFileSync(path, "utf8");
    if (!source.includes(bug.sound)) throw new Error(`${bug.file} no longer holds ${bug.sound}. Plant this bug anew.`);
    const mutant = { contents: source.replace(bug.sound, bug.broken), loader: "ts" };
    onLoad({ filter: /\.ts$/ }, (it) => (it.path === path ? mutant : null));
  }
  const { outputFiles } = await build({
    entryPoints: [pathOf("week.ts")],
    bundle: true,
    platform: "node",
    format: "cjs",
    external: ["@photostructure/sqlite"],
    plugins: bug ? [{ name: "bug", setup: plant }] : [],
    write: false,
    logLevel: "error",
  });
  const module = { exports: {} };
  new Function("require", "module", outputFiles[0].text)(createRequire(import.meta.url), module);
  return module.exports.liveWeek;
}
