import { relative } from "node:path";
import { freePageFile, processDocs, unconfirmedCharter } from "../project/docs.ts";
import { isInside } from "../project/files.ts";
import { currentBranch } from "../project/git.ts";
import { belongsTo, type Home } from "../project/locate.ts";
import { testCommandOf } from "../project/test-command.ts";
import type { Survey } from "../team/setup/survey.ts";
import { Listing, liveSessions, nameOf } from "./listing.ts";
import { findTranscript, glanceAt } from "./transcript.ts";

/** Looks at a project and its running sessions. It changes nothing. */
export async function surveyProject(home: Home, configs: Iterable<string>): Promise<Survey> {
  const { root } = home;
  const all = liveSessions(new Listing().read(configs));
  const here = all.filter((listed) => belongsTo(home, listed.cwd));
  return {
    sessions: here.map((listed) => {
      const path = findTranscript(listed.config, listed.sessionId);
      const glance = path ? glanceAt(path) : null;
      return {
        id: listed.sessionId,
        name: nameOf(listed),
        folder: isInside(root, listed.cwd) ? relative(root, listed.cwd) || "." : listed.cwd,
        model: glance?.progress.model ?? null,
        heardFrom: glance?.heardFrom ?? [],
      };
    }),
    namesElsewhere: all.filter((listed) => !here.includes(listed)).map(nameOf),
    docs: processDocs(root),
    charter: unconfirmedCharter(root),
    testCommand: testCommandOf(root),
    git: home.gitDir ? { branch: await currentBranch(root) } : null,
    pageFile: freePageFile(root),
  };
}
