// `npm run rehearse`: builds src/rehearsal/ and runs it. It is for developers, so it is built outside dist/.
import { fileURLToPath, pathToFileURL } from "node:url";
import { build } from "esbuild";

const inClone = (path) => fileURLToPath(new URL(`../${path}`, import.meta.url));
const outdir = inClone("node_modules/.cache/rehearsal");

await build({
  entryPoints: ["main", "client"].map((name) => inClone(`src/rehearsal/${name}.ts`)),
  bundle: true,
  packages: "external",
  platform: "node",
  format: "esm",
  outdir,
  outExtension: { ".js": ".mjs" },
  logLevel: "warning",
});
const { rehearse } = await import(pathToFileURL(`${outdir}/main.mjs`));
await rehearse(inClone("dist"), `${outdir}/client.mjs`).catch((error) => {
  console.error(error.message);
  process.exitCode = 1;
});
