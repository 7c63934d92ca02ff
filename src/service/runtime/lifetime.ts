import { existsSync } from "node:fs";
import { databasePath, stopMarker } from "../../api/address.ts";
import { installedBuild } from "../../project/app.ts";
import { realPath } from "../../project/files.ts";
import { system } from "../../project/system/index.ts";
import { running } from "../../team/sessions/roster.ts";
import type { Outbox } from "../effects/outbox.ts";
import type { Service } from "./service.ts";

const CHECK_MS = 1000;
/** Long enough that a run of commands shares one start-up. */
const LINGER_MS = 30_000;

/** Decides when the service leaves. Leaving is always safe: all that matters is stored, and any client starts the next one. */
export class Lifetime {
  readonly #service: Service;
  readonly #outbox: Outbox;
  readonly #leave: (why: string) => void;
  #socket: string | null = null;
  #clients = 0;
  #neededAt = Date.now();

  constructor(service: Service, outbox: Outbox, leave: (why: string) => void) {
    this.#service = service;
    this.#outbox = outbox;
    this.#leave = leave;
    const timer = setInterval(() => this.#check(), CHECK_MS);
    service.leaving.addEventListener("abort", () => clearInterval(timer));
  }

  /** A service whose socket has been removed, as by a cleaner of /tmp, would hold the lock where no client can reach it. */
  listensAt(socket: string): void {
    if (system.isPosix) this.#socket = socket;
  }

  stayUntil(closed: Promise<void>): void {
    this.#clients++;
    void closed.then(() => {
      this.#clients--;
      this.#neededAt = Date.now();
      this.#check();
    });
  }

  /** Leaves if another version has been installed, or if a client finds the project at another `root`. */
  giveWayIfOutdated(root: string): boolean {
    const { project, build } = this.#service;
    // A link of an earlier release may spell it in another way.
    const isMoved = realPath(root) !== project.root;
    const isReplaced = (installedBuild()?.id ?? build.id) !== build.id;
    if (isMoved || isReplaced)
      setImmediate(this.#leave, isMoved ? "the project has moved" : "another version is installed");
    return isMoved || isReplaced;
  }

  #check(): void {
    const { project, engine, desk, leaving } = this.#service;
    if (leaving.aborted) return;
    const { team } = engine;
    const isNeeded =
      this.#clients > 0 ||
      this.#outbox.isBusy ||
      desk.isWanted ||
      engine.nextLook !== null ||
      team.open("questions").length > 0 ||
      team.open("sessions").some((session) => session.member && running(session));
    if (isNeeded) this.#neededAt = Date.now();
    if (existsSync(stopMarker(project))) this.#leave("the owner stopped it");
    else if (!existsSync(project.root) || !existsSync(databasePath(project))) this.#leave("the project is gone");
    else if (this.#socket && !existsSync(this.#socket)) this.#leave("its socket is gone");
    else if (Date.now() > this.#neededAt + LINGER_MS) this.#leave("nothing needs it");
  }
}
