import { join } from "node:path";
import { readJson, writeAtomically } from "../project/files.ts";
import type { Project } from "../project/locate.ts";
import { defaultSettings } from "../team/core/default-settings.ts";
import type { Language, Settings } from "../team/core/records/charter.ts";

export type Policy = Pick<Settings, "gate" | "gatedTools" | "gatedCommands">;

export const namesTool = ({ gatedTools }: Policy, tool: string): boolean =>
  gatedTools.some((name) => (name.endsWith("*") ? tool.startsWith(name.slice(0, -1)) : tool === name));

/** Enough of the confirmed charter and the roster to keep the gate shut while the service cannot be reached. */
export type PolicyFile = Policy & {
  language: Language;
  chief: string;
  members: readonly { name: string; session: string | null; process: string | null }[];
};

const pathIn = ({ stateDir }: Pick<Project, "stateDir">): string => join(stateDir, "gate.json");

/** A file from an earlier release lacks the newer settings. */
export function readPolicyFile(project: Pick<Project, "stateDir">): PolicyFile | undefined {
  const stored = readJson(pathIn(project)) as PolicyFile | undefined;
  return stored && { ...defaultSettings, ...stored };
}

export function writePolicyFile(project: Project, policy: PolicyFile): void {
  writeAtomically(pathIn(project), JSON.stringify(policy));
}
