import { existsSync } from "node:fs";
import { join } from "node:path";
import { resumeInBackground, startInBackground, stopInBackground } from "../../claude/background.ts";
import { configFolder } from "../../claude/environment.ts";
import { bookmarkOf } from "../../claude/follower.ts";
import { firstPromptIn, glanceAt } from "../../claude/transcript.ts";
import { commitId, uncommitted } from "../../project/commits.ts";
import { currentBranch } from "../../project/git.ts";
import { checkoutOf } from "../../project/locate.ts";
import type { Team } from "../../team/core/draft.ts";
import { inspected, isAtRest } from "../../team/recovery/restart-steps.ts";
import type { Session } from "../../team/sessions/roster.ts";
import type { Service } from "../runtime/service.ts";
import { paperworkOf } from "./proof.ts";

const configOf = (session: Session): string => bookmarkOf(session)?.config ?? configFolder();

function transcriptOf(session: Session): string | null {
  const path = bookmarkOf(session)?.path;
  return path && existsSync(path) ? path : null;
}

/** In a shared checkout, a file that only other members are known to have changed is theirs. The chief changes none. */
async function uncommittedWork(team: Team, member: string, old: Session, checkout: string): Promise<string[]> {
  if (member === team.charter.settings.chief) return [];
  const others = team.open("sessions").filter((session) => session.member && session.member !== member);
  const isTheirs = (path: string) =>
    !old.edited.includes(path) && others.some((session) => session.edited.includes(path));
  return (await uncommitted(checkout, paperworkOf(team), "all"))
    .filter((path) => !isTheirs(join(checkout, path)))
    .slice(0, 200);
}

export async function inspect({ engine }: Service, id: string): Promise<void> {
  const { team } = engine;
  const restart = team.get("restarts", id);
  const old = team.get("sessions", restart.old);
  const lineage = team.get("lineages", restart.member);
  const checkout = existsSync(old.folder) ? checkoutOf(old.folder) : null;
  const transcript = transcriptOf(old);
  const first = transcriptOf(team.get("sessions", lineage.firstSession));
  const findings = {
    branch: checkout && (await currentBranch(checkout)),
    commit: checkout && (await commitId(checkout, "HEAD")),
    uncommitted: checkout ? await uncommittedWork(team, restart.member, old, checkout) : [],
    lastLines: transcript ? glanceAt(transcript).lastLines : [],
  };
  const openings =
    lineage.originalPrompt === null
      ? [first && firstPromptIn(first), lineage.firstWords && team.get("words", lineage.firstWords)]
      : [];
  const [earliest] = openings.flatMap((it) => it || []).sort((a, b) => a.at - b.at);
  engine.run(inspected, { restart: id, findings, originalPrompt: earliest?.text ?? null, upTo: old.progress.calledAt });
}

/** The rules watch for the result and try again or tell the owner, so a failure here is only logged. */
const logged = ({ log }: Service, what: string, work: Promise<void>) =>
  work.catch((error) => log(`${what} failed`, error));

export async function stopOld(service: Service, id: string): Promise<void> {
  const { engine, observer, project } = service;
  observer.look();
  const { step, old } = engine.team.get("restarts", id);
  const listed = observer.sightings.live.get(old);
  if (step !== "stopping" || !listed?.jobId || !isAtRest(engine.team.get("sessions", old))) return;
  await logged(service, "Stopping a session", stopInBackground(listed.config, project.root, listed.jobId));
}

export async function startNew(service: Service, id: string): Promise<void> {
  const { engine, observer } = service;
  // A try from before a crash may have begun a launch that shows nowhere yet. The rules' next try comes late enough to see it.
  if (engine.team.get("restarts", id).triedAt < service.links.startedAt) return;
  observer.look();
  const { step, member: name, old: session, at } = engine.team.get("restarts", id);
  if (step !== "starting") return;
  const old = engine.team.get("sessions", session);
  const launch = {
    config: configOf(old),
    name,
    folder: old.folder,
    old: session,
    model: old.progress.model,
    modelAlias: old.launch.model,
    permissionMode: old.permissionMode,
  };
  await logged(service, "Starting a session", startInBackground(launch, at));
}

export async function revive(service: Service, id: string): Promise<void> {
  service.observer.look();
  const session = service.engine.team.get("sessions", id);
  if (session.presence.state !== "asleep") return;
  await logged(service, "Resuming a session", resumeInBackground(configOf(session), session.folder, id));
}
