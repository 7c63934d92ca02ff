import { relative } from "node:path";
import { isInside, realPath } from "../project/files.ts";
import { belongsTo, type Home } from "../project/locate.ts";
import type { SessionsFound } from "../team/setup/survey.ts";
import { Listing, liveSessions, nameOf } from "./listing.ts";
import { findTranscript, glanceAt } from "./transcript/transcript.ts";

/** Looks at the running sessions for setup. It changes nothing. */
export function surveySessions(home: Home, configs: Iterable<string>): SessionsFound {
  const { root } = home;
  const all = liveSessions(new Listing().read(configs));
  const here = all.filter((listed) => belongsTo(home, listed.cwd));
  return {
    sessions: here.map((listed) => {
      const path = findTranscript(listed.config, listed.sessionId);
      const glance = path ? glanceAt(path) : null;
      const folder = realPath(listed.cwd);
      return {
        id: listed.sessionId,
        name: nameOf(listed),
        folder: isInside(root, folder) ? relative(root, folder) || "." : folder,
        model: glance?.progress.model ?? null,
        heardFrom: glance?.heardFrom ?? [],
      };
    }),
    namesElsewhere: all.filter((listed) => !here.includes(listed)).map(nameOf),
  };
}
