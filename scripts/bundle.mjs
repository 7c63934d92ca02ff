// Builds dist/: the programs in lib/, the desk, the prebuilt binaries, the plugin and the licences of what is bundled.
import { createHash } from "node:crypto";
import { chmodSync, cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { bundleDesk } from "./bundle-desk.mjs";
import { plainBuiltins } from "./plain-builtins.mjs";

process.chdir(fileURLToPath(new URL("..", import.meta.url)));
const { version } = JSON.parse(readFileSync("package.json", "utf8"));
rmSync("dist", { recursive: true, force: true });

/** Koffi has a binary for each of many systems, and we call only Windows through it. */
const koffiFromPrebuilds = {
  name: "koffi-from-prebuilds",
  setup(build) {
    build.onLoad({ filter: /node_modules[\\/]koffi[\\/]index\.js$/ }, () => ({
      contents: `const binary = "../prebuilds/win32-" + process.arch + "/koffi/koffi.node"; module.exports = require(binary);`,
    }));
  },
};

const options = {
  bundle: true,
  platform: "node",
  target: "node20",
  format: "esm",
  charset: "utf8",
  plugins: [plainBuiltins, koffiFromPrebuilds],
  outdir: "dist/lib",
  outExtension: { ".js": ".mjs" },
  metafile: true,
  logLevel: "warning",
  // For Node's own modules, and the CommonJS libraries in the bundle.
  banner: {
    js: 'import { createRequire as makeRequire } from "node:module"; const require = makeRequire(import.meta.url);',
  },
};
/** Keeps the command's entry one small file, since each further file costs a plain status a millisecond. */
const withoutMain = {
  name: "without-main",
  setup: ({ onResolve }) =>
    onResolve({ filter: /^\.\/main\.ts$/ }, () => ({ path: "./chief-main.mjs", external: true })),
};
// What sessions run is one file each, so an upgrade cannot take code from under a running one.
const results = await Promise.all([
  build({
    ...options,
    entryPoints: {
      link: "src/link/main.ts",
      service: "src/service/starter.ts",
      "service-main": "src/service/entry.ts",
      guard: "src/guard/main.ts",
    },
  }),
  build({ ...options, entryPoints: { chief: "src/cli/entry.ts" }, plugins: [...options.plugins, withoutMain] }),
  build({ ...options, entryPoints: { "chief-main": "src/cli/main.ts" }, splitting: true, chunkNames: "chief-[hash]" }),
  bundleDesk(),
]);
chmodSync("dist/lib/chief.mjs", 0o755);

cpSync("node_modules/@photostructure/sqlite/prebuilds", "dist/prebuilds", { recursive: true });
// In a folder of its own, since SQLite's loader takes any binary that lies beside its own.
for (const arch of ["x64", "arm64"])
  cpSync(`node_modules/koffi/build/koffi/win32_${arch}/koffi.node`, `dist/prebuilds/win32-${arch}/koffi/koffi.node`);
cpSync("plugin", "dist/plugin", { recursive: true });

const inputs = results.flatMap(({ metafile }) => Object.keys(metafile.inputs));
const packages = new Set(inputs.flatMap((path) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? []));
const licences = [...packages].sort().map((folder) => {
  const file = readdirSync(folder).find((name) => /^licen[cs]e/i.test(name));
  const { name, license } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  return `# ${name} (${license})\n\n${file ? readFileSync(join(folder, file), "utf8") : ""}`;
});
writeFileSync("dist/THIRD-PARTY-LICENSES.txt", licences.join("\n\n"));

const hash = createHash("sha256").update(version);
for (const path of readdirSync("dist", { recursive: true }).sort()) {
  if (/\.(mjs|cjs|json|md|sh|gz)$/.test(path)) hash.update(readFileSync(join("dist", path)));
}
writeFileSync("dist/build.json", JSON.stringify({ version, id: hash.digest("hex").slice(0, 16), builtAt: Date.now() }));
