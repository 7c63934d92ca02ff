import type { Effect } from "../acts.ts";
import { resolve, segments, stepsBelow, stepsWithin } from "../paths.ts";
import type { Call } from "../shell/call.ts";
import { HOLE, setOf, type Word } from "../shell/word.ts";

/** Made again by a tool, wherever they are. */
const CACHES =
  setOf(`.cache Caches DerivedData _cacache _npx __pycache__ .pytest_cache .mypy_cache .ruff_cache .DS_Store
  *.pyc .turbo .next`);
const BUILD_OUTPUT = setOf("node_modules dist build out target coverage .venv venv tmp temp Pods .gradle .wrangler");
const TOOL_CACHES = /\/\.(?:gradle\/caches|m2\/repository|cargo\/registry|pnpm-store|npm$)/;
const SYSTEM_TEMP = ["/tmp", "/var/tmp", "/private/tmp"];

/** Usually kept out of git, so that nothing could bring them back. */
const SECRETS = /^\.env(?:\*|\.local|\.prod(?:uction)?(?:\.local)?)?$|\.(?:tfstate\*?|keystore|jks)$|^master\.key$/;
const DATABASES = /\.(?:db|sqlite3?)\*?$|^(?:pgdata|postgres[-_]data|mysql[-_]data)$/;
const COLLECTED = /^(?:backups?|uploads)$/;
const WORKTREES = /^\.claude(?:\/worktrees(?:\/[^/\0]+)?)?$/;
const THROWAWAY = /test|fixture|te?mp|cache|scratch|example|sample|thumbs/i;

const isEverything = (step: string): boolean => /^(?:\*+|\.\*|\*\.\*|\.\[.*|\.\?\?\*)$/.test(step);
const isCache = (step: string): boolean => CACHES.has(step);

function inProject(steps: readonly string[]): Effect | undefined {
  if (steps.every(isEverything)) return "delete_project";
  // Claude Code keeps the checkouts of other sessions here, with their uncommitted work.
  if (WORKTREES.test(steps.filter((step) => !isEverything(step)).join("/"))) return "discard_changes";
  if (steps.some((step) => isCache(step) || BUILD_OUTPUT.has(step))) return undefined;
  const name = steps.findLast((step) => !isEverything(step)) ?? "";
  if (steps.some((step) => THROWAWAY.test(step))) return undefined;
  if (name === ".git" || name === ".git*") return "delete_history";
  if (steps[0] === ".git")
    return /^(?:objects|refs|logs|HEAD)$/.test(steps[1] ?? "") && !name.endsWith(".lock")
      ? "delete_history"
      : undefined;
  if (DATABASES.test(name)) return "drop_data";
  return SECRETS.test(name) || (COLLECTED.test(name) && !steps.includes("src")) ? "delete_irreplaceable" : undefined;
}

function removalOf(target: Word, recursive: boolean, { cwd, where, place }: Call): Effect | undefined {
  if (target.value === "") return undefined;
  const path = resolve(target.value, cwd, where);
  const all = segments(path);
  if (place === "server") return path.startsWith("/tmp/") ? undefined : "delete_online";
  if (path.startsWith(HOLE)) {
    const derived = all.some((step) => isCache(step) || BUILD_OUTPUT.has(step));
    return recursive && !derived ? "delete_unknown" : undefined;
  }
  if (where.project.some((root) => stepsBelow(path, root, where))) return "delete_project";
  const steps = stepsWithin(where.project, path, where);
  if (steps) return inProject(steps);
  const inTemp = stepsWithin([...where.temp, ...SYSTEM_TEMP], path, where);
  // A home folder may itself lie in a temp folder, and is then no less the owner's.
  const inHome = stepsBelow(where.home, path, where);
  if (inTemp && !(inHome && inHome.length <= inTemp.length))
    return inTemp.every(isEverything) ? "delete_outside" : undefined;
  return all.some(isCache) || TOOL_CACHES.test(`/${all.join("/")}`) ? undefined : "delete_outside";
}

/** Whether removing these paths loses something that cannot be got back. */
export function removal(targets: readonly Word[], recursive: boolean, call: Call): Effect | undefined {
  for (const target of new Map(targets.map((word) => [word.value, word])).values()) {
    const effect = removalOf(target, recursive, call);
    if (effect) return effect;
  }
  return undefined;
}

/** We cannot tell replacing a file from creating one, except for the owner's and the system's settings. */
export const replacesSettings = ({ redirects, cwd, where, place }: Call): boolean =>
  place === "here" &&
  redirects.some(({ target, writes, appends }) => {
    if (!writes || appends) return false;
    const path = resolve(target.value, cwd, where);
    if (stepsWithin(where.project, path, where)) return false;
    const inHome = stepsBelow(where.home, path, where)?.join("/") ?? "";
    return path.startsWith("/etc/") || /^\.(?:[^/]+$|ssh\/|aws\/|kube\/)/.test(inHome);
  });
