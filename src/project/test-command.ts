import { existsSync } from "node:fs";
import { join } from "node:path";
import { readJson, readText } from "./files.ts";
import { findProgram } from "./programs.ts";

/** How a project runs its tests, going by the files at its top. The owner confirms it before it is ever run. */
export function testCommandOf(root: string): string | null {
  const has = (name: string) => existsSync(join(root, name));
  const says = (name: string, pattern: RegExp) => pattern.test(readText(join(root, name)) ?? "");
  const script = (readJson(join(root, "package.json")) as { scripts?: { test?: unknown } } | undefined)?.scripts?.test;
  const runner = has("pnpm-lock.yaml") ? "pnpm" : has("yarn.lock") ? "yarn" : has("bun.lock") ? "bun run" : "npm";
  const usesPytest = has("pytest.ini") || has("conftest.py") || says("pyproject.toml", /pytest/);
  const hasPython = has(".venv") || findProgram("python") !== null;
  const candidates: [boolean, string][] = [
    [typeof script === "string" && !script.includes("no test specified"), `${runner} test`],
    [says("Makefile", /^test\s*:/m), "make test"],
    [has("Cargo.toml"), "cargo test"],
    [has("go.mod"), "go test ./..."],
    [usesPytest, has("uv.lock") ? "uv run pytest" : `${hasPython ? "python" : "python3"} -m pytest`],
    [has("gradlew"), "./gradlew test"],
    [has("pom.xml"), "mvn test"],
    [has(".rspec"), "bundle exec rspec"],
    [says("composer.json", /"test"\s*:/), "composer test"],
    [has("Package.swift"), "swift test"],
  ];
  return candidates.find(([isIt]) => isIt)?.[1] ?? null;
}

/** Each lock file, the folder that it is installed into, and the command that does that. */
const LOCK_FILES = [
  ["package-lock.json", "node_modules", "npm ci"],
  ["pnpm-lock.yaml", "node_modules", "pnpm install --frozen-lockfile"],
  ["yarn.lock", "node_modules", "yarn install --frozen-lockfile"],
  ["bun.lock", "node_modules", "bun install --frozen-lockfile"],
  ["uv.lock", ".venv", "uv sync --frozen"],
  ["composer.lock", "vendor", "composer install --no-interaction"],
] as const;

/** Null where a copy of what the project has installed will do, which needs no network. */
export function installCommandOf(root: string): string | null {
  const locked = LOCK_FILES.filter(([lock]) => existsSync(join(root, lock)));
  if (locked.every(([, folder]) => existsSync(join(root, folder)))) return null;
  const commands = new Map(locked.map(([, folder, command]) => [folder, command]));
  return [...commands.values()].join(" && ");
}
