// Tells by its name what a tool makes again. `steps` lead from the top of a checkout down to a file or a folder.
import { setOf } from "./shell/word.ts";

const CACHES =
  setOf(`.cache Caches DerivedData _cacache _npx __pycache__ .pytest_cache .mypy_cache .ruff_cache .DS_Store
  *.pyc .turbo .next .nuxt .svelte-kit .parcel-cache .vite .astro .docusaurus .tox .nox .hypothesis .nyc_output .dart_tool
  .eslintcache .zig-cache Thumbs.db`);
const GENERATED = setOf(`node_modules dist coverage .coverage htmlcov .venv venv Pods .gradle .wrangler test-results
  playwright-report storybook-static`);
const GENERATED_FILE = /\.(?:py[co]|o|class|tsbuildinfo|egg-info|orig|rej|tmp|sw[op])$/;
const LOCKFILE =
  /^(?:package-lock\.json|pnpm-lock\.yaml|go\.sum|bun\.lockb|(?:yarn|bun|deno|Cargo|Gemfile|Podfile|poetry|uv|Pipfile|composer|pubspec|mix|flake)\.lock)$/;
/** These are also names that people give to folders of source. */
const USUALLY_OUTPUT = setOf("build out target tmp temp");

const OUTPUT_IF_IGNORED = setOf(`bin obj vendor deps _build .build _site .output .terraform .expo .angular .vercel .yarn
  .pnpm-store .bundle cache generated __generated__ gen zig-out dist-newstyle bower_components log logs`);
const FILE_IF_IGNORED =
  /\.(?:log|map|d\.ts|so|dylib|dll|exe|a|lib|jar|wasm|whl|tgz|vsix|prof|out|aux|cache)$|^(?:dist|build|cmake-build)[-_]/;
const TEST_DATABASE = /(?:^|[^a-z])test.*\.(?:db|sqlite3?)(?:-\w+)?$/i;

export const isCache = (step: string): boolean => CACHES.has(step);

/** What a running program leaves behind for others to find it by. */
export const isRuntimeFile = (name: string): boolean =>
  /\.(?:sock|socket|pid|lock|lck)$|^Singleton(?:Lock|Socket|Cookie)$|^\.X\d+-lock$/.test(name) && !LOCKFILE.test(name);

/** A tool writes it even where git tracks it. */
export const isGenerated = (steps: readonly string[]): boolean =>
  steps.some((step) => isCache(step) || GENERATED.has(step) || GENERATED_FILE.test(step) || LOCKFILE.test(step));

export function isRebuildable(steps: readonly string[]): boolean {
  const name = steps.at(-1) ?? "";
  const aboveSource = steps.includes("src") ? steps.slice(0, steps.indexOf("src")) : steps;
  const isOutput = isGenerated(steps) || aboveSource.some((step) => USUALLY_OUTPUT.has(step));
  return isOutput || isRuntimeFile(name) || TEST_DATABASE.test(name);
}

/** A name that is as likely to be somebody's work, unless git is told to ignore it. */
export const isRebuildableIfIgnored = (name: string): boolean =>
  OUTPUT_IF_IGNORED.has(name) || USUALLY_OUTPUT.has(name) || FILE_IF_IGNORED.test(name);
