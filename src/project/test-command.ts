import { existsSync } from "node:fs";
import { join } from "node:path";
import { readJson, readText } from "./files.ts";

/** How a project runs its tests, going by the files at its top. The owner confirms it before it is ever run. */
export function testCommandOf(root: string): string | null {
  const has = (name: string) => existsSync(join(root, name));
  const says = (name: string, pattern: RegExp) => pattern.test(readText(join(root, name)) ?? "");
  const script = (readJson(join(root, "package.json")) as { scripts?: { test?: unknown } } | undefined)?.scripts?.test;
  const runner = has("pnpm-lock.yaml") ? "pnpm" : has("yarn.lock") ? "yarn" : has("bun.lock") ? "bun run" : "npm";
  const candidates: [boolean, string][] = [
    [typeof script === "string" && !script.includes("no test specified"), `${runner} test`],
    [says("Makefile", /^test\s*:/m), "make test"],
    [has("Cargo.toml"), "cargo test"],
    [has("go.mod"), "go test ./..."],
    [has("pytest.ini") || says("pyproject.toml", /pytest/), has("uv.lock") ? "uv run pytest" : "python -m pytest"],
    [has("gradlew"), "./gradlew test"],
    [has("pom.xml"), "mvn test"],
    [has(".rspec"), "bundle exec rspec"],
    [says("composer.json", /"test"\s*:/), "composer test"],
    [has("Package.swift"), "swift test"],
  ];
  return candidates.find(([isIt]) => isIt)?.[1] ?? null;
}
