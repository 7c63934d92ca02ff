// A restart's work outside the store: looking at the old session, stopping it, and starting the next.

import { existsSync } from "node:fs";
import { commitId, currentBranch } from "../../project/git/commits.ts";
import { checkoutOf } from "../../project/git/layout.ts";
import type { Restart } from "../../team/core/records/restarts.ts";
import type { Session } from "../../team/core/records/sessions.ts";
import { isOpen } from "../../team/core/state.ts";
import { inspected } from "../../team/recovery/restart-steps.ts";
import { isAtRest } from "../../team/recovery/restart-ways.ts";
import { folderFor } from "../../team/recovery/restarts.ts";
import { uncommittedWork } from "../proof/uncommitted.ts";
import type { Service } from "../runtime/service.ts";

/** A failure of git's is never read as "nothing is uncommitted". The owner's `--force` goes on without knowing. */
async function lookAtCheckout(service: Service, restart: Restart, old: Session) {
  const nothing = { branch: null, commit: null, uncommitted: [] };
  if (!existsSync(old.folder)) return { ...nothing, startIn: service.project.root };
  const checkout = checkoutOf(old.folder);
  try {
    if (!checkout) return { ...nothing, startIn: null };
    const isChief = restart.member === service.engine.team.charter.settings.chief;
    const uncommitted = isChief ? [] : (await uncommittedWork(service, restart.member, old, checkout)).slice(0, 200);
    return {
      branch: await currentBranch(checkout),
      commit: await commitId(checkout, "HEAD"),
      uncommitted,
      startIn: null,
    };
  } catch (error) {
    if (!restart.isForced) throw error;
    return { ...nothing, startIn: null };
  }
}

export async function inspect(service: Service, id: string): Promise<void> {
  const { engine, agent } = service;
  const { team } = engine;
  const restart = team.get("restarts", id);
  if (!isOpen.restarts(restart)) return;
  const old = team.get("sessions", restart.old);
  const lineage = team.get("lineages", restart.member);
  const first = team.get("sessions", lineage.firstSession);
  const inspection = { ...(await lookAtCheckout(service, restart, old)), lastLines: agent.lastLines(old) };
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
  const restart = engine.team.get("restarts", id);
  if (restart.step !== "starting") return;
  const like = { ...engine.team.get("sessions", restart.old), folder: folderFor(engine.team, restart) };
  await logged(service, "Starting a session", agent.start(restart.member, like, restart.at));
}

export async function revive(service: Service, id: string): Promise<void> {
  service.observer.look();
  const session = service.engine.team.get("sessions", id);
  if (session.presence.state === "asleep") await logged(service, "Resuming a session", service.agent.resume(session));
}
