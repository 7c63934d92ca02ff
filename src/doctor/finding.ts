import manifest from "../../package.json" with { type: "json" };
import type { Project } from "../project/locate.ts";
import type { Language } from "../team/core/records/charter.ts";
import type { Advice, doctoring } from "../writing/cli/doctor.ts";

type Phrases = (typeof doctoring)[Language];

export type CheckName = keyof Phrases["checks"];

export type Verdict =
  { state: "ok" | "skipped"; detail: string; fix: null } | { state: "warning" | "broken"; detail: string; fix: string };

export type Finding = { check: CheckName } & Verdict;

/** What is examined. `root` is the project's folder, whether or not it has a team. */
export type Patient = { root: string; project: Project | null; config: string; language: Language; t: Phrases };

export const ok = (detail: string): Verdict => ({ state: "ok", detail, fix: null });
export const skipped = (detail: string): Verdict => ({ state: "skipped", detail, fix: null });
export const warning = ([detail, fix]: Advice): Verdict => ({ state: "warning", detail, fix });
export const broken = ([detail, fix]: Advice): Verdict => ({ state: "broken", detail, fix });

export const LEAST_NODE = manifest.engines.node.replace(">=", "");
export const TESTED_CLAUDE = manifest.devDependencies["@anthropic-ai/claude-code"];

/** Negative if `a` is the older. */
export const compareVersions = (a: string, b: string): number => a.localeCompare(b, "en", { numeric: true });
