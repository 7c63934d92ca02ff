import { existsSync } from "node:fs";
import { join } from "node:path";
import type { ToolUse } from "../agent/hook.ts";
import { parseJson, readJson, writeAtomically } from "../project/files.ts";
import { keepSpare, type Project, spareOf } from "../project/locate.ts";
import { defaultSettings } from "../team/core/default-settings.ts";
import type { Language, Settings } from "../team/core/records/charter.ts";

export type Policy = Pick<Settings, "gate" | "gatedTools" | "gatedCommands">;

export const namesTool = ({ gatedTools }: Policy, tool: string): boolean =>
  gatedTools.some((name) => (name.endsWith("*") ? tool.startsWith(name.slice(0, -1)) : tool === name));

/** All that a frozen member may still do. No shell command counts as a read. */
export const isOpenToFrozen = ({ kind }: ToolUse): boolean => kind === "read" || kind === "team_tool";

/** Enough of the confirmed charter and the roster to keep the gate shut while the service cannot be reached. */
export type PolicyFile = Policy & {
  language: Language;
  chief: string;
  members: readonly { name: string; session: string | null; process: string | null }[];
  frozen: readonly string[];
};

const pathIn = ({ stateDir }: Project): string => join(stateDir, "gate.json");

/** The spare copy stands in if the state folder has been deleted. A file from an earlier release lacks the newer fields. */
export function readPolicyFile(project: Project): PolicyFile | undefined {
  const stored = (readJson(pathIn(project)) ?? parseJson(spareOf(project))) as PolicyFile | undefined;
  return stored && { ...defaultSettings, ...stored, frozen: stored.frozen ?? [] };
}

export function writePolicyFile(project: Project, policy: PolicyFile): void {
  const text = JSON.stringify(policy);
  if (existsSync(project.stateDir)) writeAtomically(pathIn(project), text);
  keepSpare(project, text);
}
