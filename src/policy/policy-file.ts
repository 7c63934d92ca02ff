import { join } from "node:path";
import { readJson, writeAtomically } from "../project/files.ts";
import type { Project } from "../project/locate.ts";
import type { Language, Settings } from "../team/core/records/charter.ts";

export type Policy = Pick<Settings, "gate" | "gatedTools">;

export const namesTool = ({ gatedTools }: Policy, tool: string): boolean =>
  gatedTools.some((name) => (name.endsWith("*") ? tool.startsWith(name.slice(0, -1)) : tool === name));

/** Enough of the confirmed charter and the roster to keep the gate shut while the service cannot be reached. */
export type PolicyFile = Policy & {
  language: Language;
  chief: string;
  members: readonly { name: string; session: string | null; process: string | null }[];
};

const pathIn = ({ stateDir }: Pick<Project, "stateDir">): string => join(stateDir, "gate.json");

export const readPolicyFile = (project: Pick<Project, "stateDir">) =>
  readJson(pathIn(project)) as PolicyFile | undefined;

export function writePolicyFile(project: Project, policy: PolicyFile): void {
  writeAtomically(pathIn(project), JSON.stringify(policy));
}
