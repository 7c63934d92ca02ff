// Starts a project's service in this process.

import { once, setMaxListeners } from "node:events";
import { existsSync, rmSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { failurePath, socketPath, stopMarker } from "../api/address.ts";
import { claimProject, markTeam, type Project } from "../project/locate.ts";
import { system } from "../project/system/index.ts";
import { takeLock } from "../store/database.ts";
import { askForEffectsAgain } from "../team/recovery/lost-effects.ts";
import { projectFoundAt } from "../team/sessions/relocation.ts";
import { warnOfOutage } from "./effects/alerts.ts";
import { Outbox } from "./effects/outbox.ts";
import { keepPolicyFile } from "./hooks/policy.ts";
import { followReplies } from "./phone/replies.ts";
import { serve, sessionOfLink } from "./runtime/connection.ts";
import { Lifetime } from "./runtime/lifetime.ts";
import { assemble, type Edges, type Service } from "./runtime/service.ts";
import { toolsFor } from "./tools/index.ts";
import { serveDesk } from "./web/index.ts";

/** `leave` waits for nothing: all that matters is stored, and the next service takes up the rest. */
export type Started = { service: Service; outbox: Outbox; leave(why: string): void };

/** While we wait for the lock, the owner may stop the service that holds it, or remove its folder. */
function takeOver(project: Project): ReturnType<typeof takeLock> {
  const path = join(project.stateDir, "service.lock");
  const lock = takeLock(path);
  if (existsSync(path) && !existsSync(stopMarker(project))) return lock;
  lock?.close();
  return null;
}

/** Null if the owner has stopped the service, or another is running. */
export async function startService(project: Project, edges: Edges): Promise<Started | null> {
  const lock = takeOver(project);
  if (!lock) return null;
  const life = new AbortController();
  setMaxListeners(0, life.signal);
  const end = () => {
    life.abort();
    lock.close();
  };
  try {
    rmSync(failurePath(project), { force: true });
    claimProject(project.root);
    const service = assemble(project, edges, life.signal);
    return await run(service, (why) => {
      if (life.signal.aborted) return;
      service.log(`Leaving: ${why}`);
      end();
      edges.onLeft();
    });
  } catch (error) {
    end();
    throw error;
  }
}

async function run(service: Service, leave: Started["leave"]): Promise<Started> {
  const { project, store, engine, observer, links, outage, leaving } = service;
  markTeam(project, engine.team.values.charter !== null);
  const outbox = new Outbox(service);
  const lifetime = new Lifetime(service, outbox, leave);
  engine.onDecided(() => links.updateTools((link) => toolsFor(engine.team, sessionOfLink(service, link))));
  followReplies(service);
  outage.onWarning((cause) => warnOfOutage(service, cause));
  if (store.unreadable.length > 0) engine.run(askForEffectsAgain, null);
  keepPolicyFile(service);
  engine.run(projectFoundAt, project.root);
  observer.look();
  await serveDesk(service, () => outbox.docsWritten());

  // We hold the lock, so a socket that is there belongs to a dead service.
  const path = socketPath(project);
  if (system.isPosix) rmSync(path, { force: true });
  const server = createServer((socket) => serve(service, outbox, lifetime, socket));
  await once(server.listen({ path, signal: leaving }), "listening");
  lifetime.listensAt(path);
  return { service, outbox, leave };
}
