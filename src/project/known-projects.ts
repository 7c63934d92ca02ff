import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { statesFolder } from "./folders.ts";
import { lastHomeOf, type Project } from "./locate.ts";

/** Every project that has a state folder, at the place where it was last seen. `current` may have moved since, or lost its folder. */
export function knownProjects(current: Project | null): Project[] {
  const entries = existsSync(statesFolder()) ? readdirSync(statesFolder(), { withFileTypes: true }) : [];
  const others = entries
    .filter((entry) => entry.isDirectory())
    .map(({ name }) => join(statesFolder(), name))
    .filter((stateDir) => stateDir !== current?.stateDir)
    .map((stateDir) => ({ ...(lastHomeOf(stateDir) ?? { root: stateDir, gitDir: null }), stateDir }));
  return current ? [...others, current] : others;
}
