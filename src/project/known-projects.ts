import type { Project } from "./locate.ts";
import { allStates, lastHomeOf } from "./states.ts";

/** Every project that has a state folder, at the place where it was last seen. `current` may have moved since, or lost its folder. */
export function knownProjects(current: Project | null): Project[] {
  const others = allStates()
    .filter((stateDir) => stateDir !== current?.stateDir)
    .map((stateDir) => ({ ...(lastHomeOf(stateDir) ?? { root: stateDir, gitDir: null }), stateDir }));
  return current ? [...others, current] : others;
}
