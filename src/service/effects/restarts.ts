// A restart's work outside the store: looking at the old session, stopping it, and starting the next.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { commitId, uncommitted } from "../../project/commits.ts";
import { currentBranch } from "../../project/git.ts";
import { checkoutOf } from "../../project/locate.ts";
import type { Team } from "../../team/core/draft.ts";
import type { Session } from "../../team/core/records/sessions.ts";
import { isOpen } from "../../team/core/state.ts";
import { inspected } from "../../team/recovery/restart-steps.ts";
import { isAtRest } from "../../team/recovery/restart-ways.ts";
import type { Service } from "../runtime/service.ts";
import { paperworkOf } from "./proof.ts";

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

export async function inspect({ engine, agent }: Service, id: string): Promise<void> {
  const { team } = engine;
  const restart = team.get("restarts", id);
  if (!isOpen.restarts(restart)) return;
  const old = team.get("sessions", restart.old);
  const lineage = team.get("lineages", restart.member);
  const checkout = existsSync(old.folder) ? checkoutOf(old.folder) : null;
  const first = team.get("sessions", lineage.firstSession);
  const inspection = {
    branch: checkout && (await currentBranch(checkout)),
    commit: checkout && (await commitId(checkout, "HEAD")),
    uncommitted: checkout ? await uncommittedWork(team, restart.member, old, checkout) : [],
    lastLines: agent.lastLines(old),
  };
  const openings =
    lineage.originalPrompt === null
      ? [agent.firstPrompt(first), lineage.firstWords && team.find("words", lineage.firstWords)]
      : [];
  const [earliest] = openings.flatMap((it) => it || []).sort((a, b) => a.at - b.at);
  engine.run(inspected, {
    restart: id,
    inspection,
    originalPrompt: earliest?.text ?? null,
    upTo: old.progress.calledAt,
  });
}

/** The rules watch for the result and try again or tell the owner, so a failure here is only logged. */
const logged = ({ log }: Service, what: string, work: Promise<void>) =>
  work.catch((error) => log(`${what} failed`, error));

export async function stopOld(service: Service, id: string): Promise<void> {
  const { engine, agent, observer } = service;
  observer.look();
  const restart = engine.team.get("restarts", id);
  const old = engine.team.get("sessions", restart.old);
  if (restart.step === "stopping" && isAtRest(old)) await logged(service, "Stopping a session", agent.stop(old));
}

export async function startNew(service: Service, id: string): Promise<void> {
  const { engine, agent, observer, links } = service;
  const before = engine.team.get("restarts", id);
  // A try from before a crash may have begun a launch that shows nowhere yet. The rules' next try comes late enough to see it.
  if (before.step !== "starting" || before.triedAt < links.startedAt) return;
  observer.look();
  const { step, member, old, at } = engine.team.get("restarts", id);
  if (step !== "starting") return;
  await logged(service, "Starting a session", agent.start(member, engine.team.get("sessions", old), at));
}

export async function revive(service: Service, id: string): Promise<void> {
  service.observer.look();
  const session = service.engine.team.get("sessions", id);
  if (session.presence.state === "asleep") await logged(service, "Resuming a session", service.agent.resume(session));
}
