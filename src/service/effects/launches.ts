// Starts, resumes and stops members' sessions. The rules watch for the result, and decide whether there is another try.
import { existsSync } from "node:fs";
import { worktreeFor } from "../../project/git/worktrees.ts";
import { isWorker } from "../../team/charter/charter.ts";
import { conversationLost, type Launch, launchBegins, launchFailed } from "../../team/recovery/launches.ts";
import { sessionToStop } from "../../team/recovery/supervising.ts";
import { describeFailure } from "../runtime/failures.ts";
import type { Service } from "../runtime/service.ts";

/** Where a member starts that has no work in any folder. */
export async function homeFolderOf({ engine, project: { root, gitDir } }: Service, member: string): Promise<string> {
  const { charter } = engine.team;
  return gitDir && charter.settings.worktrees && isWorker(charter, member) ? worktreeFor(root, gitDir, member) : root;
}

async function carryOut(service: Service, launch: Launch): Promise<void> {
  const { engine, agent } = service;
  const folder = launch.folder !== null && existsSync(launch.folder) ? launch.folder : null;
  if (!launch.resumes) return agent.start({ ...launch, folder: folder ?? (await homeFolderOf(service, launch.name)) });
  const isResumed = folder !== null && (await agent.resume({ ...launch, folder }));
  if (!isResumed) engine.run(conversationLost, { member: launch.name, session: launch.old.id });
}

export async function launchMember(service: Service, member: string): Promise<void> {
  const { engine, observer, leaving } = service;
  observer.look();
  const launch = engine.run(launchBegins, member);
  if (!launch) return;
  try {
    await carryOut(service, launch);
  } catch (error) {
    if (!leaving.aborted) engine.run(launchFailed, { member, why: describeFailure(service, error) });
  }
  observer.lookWithin(0);
}

export async function stopMember({ engine, agent, observer, log }: Service, member: string): Promise<void> {
  observer.look();
  const session = sessionToStop(engine.team, member);
  if (session) await agent.stop(session).catch((error) => log("Stopping a session failed", error));
}
