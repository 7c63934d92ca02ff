import { sep } from "node:path";
import { namesTool, readPolicyFile } from "../../policy/policy-file.ts";
import { realPath } from "../../project/files.ts";
import { statesFolder } from "../../project/folders.ts";
import { knownProjects } from "../../project/known-projects.ts";

/** The rule by which plugin/hooks/hooks.json picks the reads that meet a hook. Claude Code follows symbolic links for it. */
export const OUR_FILES = "Read(//**/chief-of-staff/**)";
const ALL_FILES = "Read(*)";

/**
 * The text of hooks.json as it should be installed. It hooks every read while any of this user's teams gates that tool,
 * or if our state really lies where the usual rule would miss it.
 */
export function withReadRule(hooks: string): string {
  const policies = knownProjects(null).map(readPolicyFile);
  const isLinkedAway = !realPath(statesFolder()).split(sep).includes("chief-of-staff");
  return isLinkedAway || policies.some((policy) => policy && namesTool(policy, "Read"))
    ? hooks.replaceAll(OUR_FILES, ALL_FILES)
    : hooks.replaceAll(ALL_FILES, OUR_FILES);
}
