import { once } from "node:events";
import { existsSync, rmSync, writeFileSync, writeSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { databasePath, failurePath, logPath, socketPath, stopMarker } from "../api/address.ts";
import { configFolder } from "../claude/environment.ts";
import { messageOf } from "../project/files.ts";
import { claimProject, findTeam, markTeam, type Project } from "../project/locate.ts";
import { takeLock } from "../store/database.ts";
import { projectFoundAt } from "../team/sessions/relocation.ts";
import { warnOfOutage } from "./effects/alerts.ts";
import { Outbox } from "./effects/outbox.ts";
import { keepPolicyFile } from "./hooks/gate.ts";
import { followReplies } from "./phone/replies.ts";
import { serve, sessionOfPid } from "./runtime/connection.ts";
import { Lifetime } from "./runtime/lifetime.ts";
import { logTo } from "./runtime/log.ts";
import { assemble } from "./runtime/service.ts";
import { toolsFor } from "./tools/index.ts";
import { serveDesk } from "./web/index.ts";

// Agents end dev servers by killing every `node`.
process.title = "chief-service";

async function start(project: Project): Promise<void> {
  const lock = existsSync(stopMarker(project)) ? null : takeLock(join(project.stateDir, "service.lock"));
  if (!lock) return;
  rmSync(failurePath(project), { force: true });
  claimProject(project.root);
  const service = assemble(project);
  const { store, engine, observer, links, log } = service;
  markTeam(project, engine.team.values.charter !== null);
  store.forgetOldIds(Date.now());

  const leave = (why: string) => {
    log(`Leaving: ${why}`);
    server.close();
    store.close();
    lock.close();
    process.exit(0);
  };
  const outbox = new Outbox(service);
  const lifetime = new Lifetime(service, outbox, leave);
  const server = createServer((socket) => serve(service, outbox, lifetime, socket));
  for (const signal of ["SIGTERM", "SIGINT"]) process.on(signal, () => leave(signal));
  engine.onDecided(() => links.updateTools((pid) => toolsFor(engine.team, sessionOfPid(service, pid))));
  keepPolicyFile(service);
  followReplies(service);
  service.outage.onWarning((cause) => warnOfOutage(service, cause));
  engine.run(projectFoundAt, project.root);
  observer.watchConfigs(configFolder());
  observer.look();
  await serveDesk(service, () => outbox.docsWritten());

  // We hold the lock, so a socket that is there belongs to a dead service.
  if (process.platform !== "win32") rmSync(socketPath(project), { force: true });
  await once(server.listen(socketPath(project)), "listening");
  lifetime.listensAt(socketPath(project));
}

const folder = process.argv[2] ?? ".";
const project = findTeam(folder) ?? claimProject(folder);

// After an unforeseen fault, a new service with the stored state is safer than this one with its own.
process.on("uncaughtException", (error) => {
  logTo(logPath(project))("Crashed", error);
  process.exit(1);
});

start(project).catch((error) => {
  logTo(logPath(project))("Could not start", error);
  // Only a stored record can fail to parse here.
  const fault = error instanceof SyntaxError ? Object.assign(error, { sqliteCodeName: "SQLITE_CORRUPT" }) : error;
  const why = messageOf(fault, databasePath(project));
  try {
    writeFileSync(failurePath(project), why);
  } catch {
    // The client that started us listens here, for when the disk takes nothing.
    writeSync(2, why);
  }
  process.exit(1);
});
