// What removing or replacing a path would mean, going by where it is and what it is called.
import type { Effect } from "../acts.ts";
import { asPattern, resolve, segments, stepsBelow, stepsInTemp, stepsWithin } from "../paths.ts";
import { isCache, isRebuildable, isRuntimeFile } from "../rebuildable.ts";
import type { Call } from "../shell/call.ts";
import { HOLE, type Word } from "../shell/word.ts";
import type { Harm } from "../stakes.ts";
import { writtenBy } from "./writers.ts";

const TOOL_CACHES = /\/\.(?:gradle\/caches|m2\/repository|cargo\/registry|pnpm-store|npm$)/;

/** Usually kept out of git, so the owner is told what kind of thing they are. */
const SECRETS = /^\.env(?:\*|\.local|\.prod(?:uction)?(?:\.local)?)?$|\.(?:tfstate\*?|keystore|jks)$|^master\.key$/;
const DATABASES = /\.(?:db|sqlite3?)\*?$|^(?:pgdata|postgres[-_]data|mysql[-_]data)$/;
const COLLECTED = /^(?:backups?|uploads)$/;
const WORKTREES = /^\.claude(?:\/worktrees(?:\/[^/\0]+)?)?$/;
const THROWAWAY = /test|fixture|te?mp|cache|scratch|example|sample|thumbs/i;
/** Bash has eaten the backslashes of a Windows path. */
const MANGLED = /^[a-z]:(?![\\/]|$)/i;

const isEverything = (step: string): boolean => /^(?:\*+|\.\*|\*\.\*|\.\[.*|\.\?\?\*)$/.test(step);

const certainly = (effect: Effect): Harm => ({ effect, isCertain: true });

function inProject(steps: readonly string[]): Harm | undefined {
  if (steps.every(isEverything)) return certainly("delete_project");
  // Claude Code keeps the checkouts of other sessions here, and they cannot go on without them.
  if (WORKTREES.test(steps.filter((step) => !isEverything(step)).join("/"))) return certainly("discard_changes");
  const name = steps.findLast((step) => !isEverything(step)) ?? "";
  if (steps[0] === ".git" || steps[0] === ".git*") {
    const isHistory = name === steps[0] || /^(?:objects|refs|logs|HEAD)$/.test(steps[1] ?? "");
    return isHistory && !name.endsWith(".lock") ? certainly("delete_history") : undefined;
  }
  if (isRebuildable(steps)) return undefined;
  if (steps.some((step) => THROWAWAY.test(step))) return { effect: "delete_unsaved" };
  if (name === ".git") return { effect: "delete_history" };
  if (DATABASES.test(name)) return { effect: "drop_data" };
  const isPrecious = SECRETS.test(name) || (COLLECTED.test(name) && !steps.includes("src"));
  return { effect: isPrecious ? "delete_irreplaceable" : "delete_unsaved" };
}

function removalOf(path: string, recursive: boolean, { where, place }: Call): Harm | undefined {
  const all = segments(path);
  if (place === "server") return path.startsWith("/tmp/") ? undefined : certainly("delete_online");
  if (path.startsWith(HOLE)) return recursive && !isRebuildable(all) ? certainly("delete_unknown") : undefined;
  if (where.project.some((root) => stepsBelow(path, root, where))) return certainly("delete_project");
  const steps = stepsWithin(where.project, path, where);
  if (steps) return inProject(steps);
  const inTemp = stepsInTemp(path, where);
  if (inTemp?.every(isEverything)) return certainly("delete_outside");
  // A worktree of the project may lie there.
  if (inTemp) return path.includes(HOLE) || isRebuildable(inTemp.slice(-1)) ? undefined : { effect: "delete_unsaved" };
  const isLeftOver = all.some(isCache) || TOOL_CACHES.test(`/${all.join("/")}`) || isRuntimeFile(all.at(-1) ?? "");
  return isLeftOver ? undefined : certainly("delete_outside");
}

/** The worst that removing these paths could do, with all of them at stake that are not plainly harmless. */
export function removal(targets: readonly Word[], isRecursive: boolean, call: Call): Harm | undefined {
  const typed = new Set(targets.map(({ value }) => value).filter(Boolean));
  const harms = [...typed].flatMap((value) => {
    const path = MANGLED.test(value) ? HOLE : resolve(value, call.cwd, call.where);
    const harm = removalOf(path, isRecursive, call);
    // With a slash at its end, a link stands for the folder that it leads to.
    return harm ? { ...harm, path: isRecursive && value.endsWith("/") ? `${path}/` : path } : [];
  });
  const worst = harms.find((it) => it.isCertain) ?? harms.find((it) => it.effect !== "delete_unsaved") ?? harms[0];
  if (!worst) return undefined;
  const { effect, isCertain = false } = worst;
  if (call.place !== "here") return effect === "delete_unsaved" ? undefined : { effect };
  const paths = harms.flatMap(({ path }) => (path.startsWith(HOLE) ? [] : asPattern(path)));
  return { effect, isCertain, stake: { kind: "files", paths, isRecursive } };
}

const REPLACES = /^(?:cp|mv|ln|tee|copy-item|move-item|set-content|out-file)$/;
const SPARES = /^(?:-n|--no-clobber|-a|--append|-append)$/i;

function copiedOver(call: Call): Word[] {
  const { name, words } = call;
  const spares = ({ value }: Word) => SPARES.test(value) && !(name === "cp" && value === "-a");
  if (!REPLACES.test(name) || words.some(spares)) return [];
  const written = writtenBy({ ...call, redirects: [] });
  return name === "tee" ? written : written.slice(-1);
}

function isSetting({ value }: Word, { cwd, where }: Call): boolean {
  const path = resolve(value, cwd, where);
  if (stepsWithin(where.project, path, where)) return false;
  const inHome = stepsBelow(where.home, path, where)?.join("/") ?? "";
  return path.startsWith("/etc/") || /^\.(?:[^/]+$|ssh\/|aws\/|kube\/)/.test(inHome);
}

const onlyEmpties = ({ name, words }: Call): boolean =>
  name === ":" || name === "true" || (name === "cat" && words.length === 2 && words[1]?.value === "/dev/null");

/** Writing over a file is everyday work, unless it holds settings, secrets or a database, or is only emptied. */
export function replacement(call: Call): Harm | undefined {
  const { name, redirects, cwd, where, place } = call;
  if (place !== "here") return undefined;
  const redirected = redirects.filter(({ writes, appends }) => writes && !appends).map(({ target }) => target);
  if (redirected.some((it) => isSetting(it, call))) return { effect: "delete_outside" };
  const edited = /^g?sed$/.test(name) ? writtenBy({ ...call, redirects: [] }) : [];
  if (edited.some((it) => isSetting(it, call))) return { effect: "change_system" };
  const precious = [...redirected, ...copiedOver(call)].filter(({ value }) => {
    const file = segments(value).at(-1) ?? "";
    const isGrave = onlyEmpties(call) || SECRETS.test(file) || DATABASES.test(file);
    return isGrave && stepsWithin(where.project, resolve(value, cwd, where), where);
  });
  const harm = removal(precious, false, call);
  return harm && { ...harm, effect: "delete_unsaved" };
}
