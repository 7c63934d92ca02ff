import { statSync } from "node:fs";
import { join } from "node:path";
import type { PostIds } from "../../claude/envelope.ts";
import { bookmarkOf, Follower } from "../../claude/follower.ts";
import { type Listed, sessionsFolder } from "../../claude/listing.ts";
import { sizeOf } from "../../claude/transcript.ts";
import { isStorageFault, readText } from "../../project/files.ts";
import type { Project } from "../../project/locate.ts";
import { charterFileSeen } from "../../team/authority/amendments.ts";
import { CHARTER_FILE } from "../../team/charter/charter.ts";
import type { Team } from "../../team/core/draft.ts";
import { observe, type Reading } from "../../team/observation.ts";
import { running, type Session } from "../../team/sessions/roster.ts";
import { readCharter } from "../../writing/charter/read.ts";
import type { Engine } from "../runtime/engine.ts";
import type { Links } from "../runtime/links.ts";
import type { Log } from "../runtime/log.ts";
import type { Outage } from "../runtime/outage.ts";
import { Sightings } from "./sightings.ts";
import { Watcher } from "./watcher.ts";

/** A crash that drops no link, a missed file event and the end of a laptop's sleep are all found within this. */
const HEARTBEAT_MS = 1000;
/** For a team at rest, where whatever comes next is announced by a link or a file. */
const RESTING_HEARTBEAT_MS = 5000;
/** A gap this long between two looks means that the computer slept. */
const SLEEP_MS = 30_000;
const SETTLE_MS = 15;

/** A subagent's call never shows in the transcript, so whatever can do without catching up waits no longer than this. */
export const BRIEFLY_MS = 1500;

/** Guests are left alone. The one exception is the chat in which the owner is answering setup. */
const followed = (team: Team): Session[] =>
  team
    .open("sessions")
    .filter(({ id, member }) => member !== null || (!team.values.charter && team.values.setup?.session === id));

function heartbeatOf(team: Team): number {
  const isResting = (session: Session) => {
    const presence = running(session);
    return !presence || (presence.linked && presence.activity === "idle" && !session.progress.inTurn);
  };
  return team.open("messages").length === 0 && followed(team).every(isResting) ? RESTING_HEARTBEAT_MS : HEARTBEAT_MS;
}

/** How far a session's transcript had been read when there was last nothing new, and what its record was then. */
type Rest = { listed: Listed | undefined; path: string; offset: number };

type Parts = { project: Project; engine: Engine; links: Links; postIds: PostIds; outage: Outage; log: Log };

/** Turns the outside world into inputs: sessions, their transcripts, the charter file and the passing of time. */
export class Observer {
  readonly sightings: Sightings;
  readonly follower: Follower;
  readonly #charterPath: string;
  readonly #engine: Engine;
  readonly #links: Links;
  readonly #outage: Outage;
  readonly #log: Log;
  readonly #watcher = new Watcher(() => this.lookWithin(SETTLE_MS));
  readonly #rests = new WeakMap<Session, Rest>();
  #lookedAt = Date.now();
  #charterStamp: string | null = null;
  #timer: { at: number; handle: NodeJS.Timeout } | null = null;

  constructor({ project, engine, links, postIds, outage, log }: Parts) {
    this.#charterPath = join(project.root, CHARTER_FILE);
    this.#engine = engine;
    this.#links = links;
    this.#outage = outage;
    this.#log = log;
    this.sightings = new Sightings(project);
    this.follower = new Follower(postIds, join(project.stateDir, "images"));
    engine.onDecided(() =>
      this.lookWithin(Math.min(heartbeatOf(engine.team), (engine.nextLook ?? Number.POSITIVE_INFINITY) - Date.now())),
    );
  }

  /** Adds a configuration folder to those of the sessions that the team already knows. */
  watchConfigs(config: string): void {
    const known = this.#engine.team.open("sessions").flatMap((session) => bookmarkOf(session)?.config ?? []);
    for (const folder of [config, ...known]) this.sightings.configs.add(folder);
  }

  /**
   * A client has connected. A look is needed now only for a link whose session is not known yet: any other client's
   * request brings its own, and after a start all links come back at once.
   */
  greet(config: string, link: number | undefined): void {
    this.sightings.configs.add(config);
    if (link === undefined || this.sightings.withPid(link)) this.lookWithin(SETTLE_MS);
    else this.look();
  }

  /** Brings the team up to date. A request starts with this, so no answer and no retry rests on stale facts. */
  look(): void {
    const engine = this.#engine;
    const now = Date.now();
    const hasSlept = now - this.#lookedAt > SLEEP_MS;
    const seen = this.sightings.take(engine.team, (pid, was) => this.#links.isLinked(pid, was));
    const before = followed(engine.team);
    engine.run(observe, { ...seen, hasSlept, readings: this.#read(before) });
    this.#lookedAt = now;
    const known = new Set(before.map((session) => session.id));
    const joined = followed(engine.team).filter(({ id }) => !known.has(id));
    if (joined.length > 0) engine.run(observe, { ...seen, hasSlept: false, readings: this.#read(joined) });
    this.#lookAtCharter();
    const transcripts = followed(engine.team).flatMap(
      (session) => (this.#rests.get(session) ?? bookmarkOf(session))?.path ?? [],
    );
    const records = [...this.sightings.configs].map(sessionsFolder);
    this.#watcher.watchOnly(new Set([...records, ...transcripts, this.#charterPath]));
    this.#outage.succeeded("look");
  }

  lookWithin(ms: number): void {
    const at = performance.now() + Math.max(ms, 0);
    if (this.#timer && this.#timer.at <= at) return;
    clearTimeout(this.#timer?.handle);
    const handle = setTimeout(() => {
      this.#timer = null;
      try {
        this.look();
      } catch (error) {
        this.#log(isStorageFault(error) ? "The disk refused a look at the team" : "A look at the team failed", error);
        this.#outage.failed("look", error);
        this.lookWithin(HEARTBEAT_MS);
      }
    }, at - performance.now());
    this.#timer = { at, handle };
  }

  /** Waits until a tool call is in its session's transcript, and with it all that the owner typed before. */
  async catchUpWith(session: string, call: string, limitMs: number): Promise<boolean> {
    // A transcript that does not exist yet cannot be watched.
    const poll = setInterval(() => this.lookWithin(0), 50);
    return this.#engine.until(() => this.follower.hasRead(session, call), limitMs).finally(() => clearInterval(poll));
  }

  #read(sessions: readonly Session[]): Reading[] {
    return sessions.flatMap((session) => {
      try {
        return this.#readOne(session) ?? [];
      } catch (error) {
        this.#log(`The transcript of ${session.name} could not be read`, error);
        return [];
      }
    });
  }

  /** A session at rest costs one look at its transcript's size. */
  #readOne(session: Session): Reading | null {
    const listed = this.sightings.live.get(session.id);
    const rest = this.#rests.get(session);
    if (rest && rest.listed === listed && sizeOf(rest.path) === rest.offset) return null;
    const reading = this.follower.read(session, listed);
    const mark = reading ? null : bookmarkOf(session);
    if (mark?.path) this.#rests.set(session, { listed, path: mark.path, offset: mark.offset });
    return reading;
  }

  #lookAtCharter(): void {
    const { charter, charterFile } = this.#engine.team.values;
    if (!charter || charterFile.state === "behind") return;
    const path = this.#charterPath;
    const stats = statSync(path, { throwIfNoEntry: false });
    const stamp = `${stats?.ino}/${stats?.ctimeMs}/${stats?.size}`;
    if (stamp === this.#charterStamp) return;
    const text = stats?.isFile() ? this.#readCharterFile() : null;
    this.#engine.run(charterFileSeen, text === null ? null : readCharter(text));
    // Only now, or an edit that could not be stored would never be looked at again.
    this.#charterStamp = stamp;
  }

  /** One that cannot be read changes nothing, like one that is missing. */
  #readCharterFile(): string | null {
    try {
      return readText(this.#charterPath);
    } catch (error) {
      this.#log("The charter could not be read", error);
      return null;
    }
  }
}
