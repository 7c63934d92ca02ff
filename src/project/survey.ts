import type { SessionsFound, Survey } from "../team/setup/survey.ts";
import { freePageFile, processDocs, unconfirmedCharter } from "./docs.ts";
import { currentBranch } from "./git/commits.ts";
import type { Home } from "./locate.ts";
import { installCommandOf, testCommandOf } from "./test-command.ts";

/** Looks at a project for setup. It changes nothing. */
export async function surveyProject({ root, gitDir }: Home, found: SessionsFound): Promise<Survey> {
  return {
    ...found,
    docs: processDocs(root),
    charter: unconfirmedCharter(root),
    testCommand: testCommandOf(root),
    installCommand: installCommandOf(root),
    git: gitDir ? { branch: await currentBranch(root) } : null,
    pageFile: freePageFile(root),
  };
}
