import { existsSync } from "node:fs";
import type { Agent } from "../../agent/agent.ts";
import { isStorageFault } from "../../project/files.ts";
import type { Project } from "../../project/locate.ts";
import type { Team } from "../../team/core/draft.ts";
import type { LiveSession, Session } from "../../team/core/records/sessions.ts";
import type { Observation } from "../../team/observation.ts";
import { observe } from "../../team/observation.ts";
import { isJoining } from "../../team/sessions/joining.ts";
import { running } from "../../team/sessions/roster.ts";
import type { Backstop } from "../hooks/backstop.ts";
import type { Engine } from "../runtime/engine.ts";
import type { Log } from "../runtime/log.ts";
import type { Outage } from "../runtime/outage.ts";
import { CommandWatch } from "./commands.ts";
import { DocsObserver } from "./docs.ts";
import { ToolRuns } from "./tool-runs.ts";
import { Watcher } from "./watcher.ts";

/** A crash that drops no link, a missed file event and the end of a laptop's sleep are all found within this. */
const HEARTBEAT_MS = 1000;
/** For a team at rest, where whatever comes next is announced by a link or a file. */
const RESTING_HEARTBEAT_MS = 5000;
/** A gap this long between two looks means that the computer slept. */
const SLEEP_MS = 30_000;
const SETTLE_MS = 15;

/** How long to wait for a transcript, and what makes that needless. */
export type Patience = { limitMs: number; orUntil?: (team: Team) => boolean };

/** A subagent's call never shows in the transcript, so whatever can do without catching up waits no longer than this. */
export const BRIEFLY: Patience = { limitMs: 1500 };

/** Guests are left alone. The exceptions are chats in which the owner is answering setup, or may have asked to join. */
function followed(team: Team): Session[] {
  const { charter, setup } = team.values;
  const host = !charter || setup?.offer?.state === "open" ? setup?.session : null;
  return team.open("sessions").filter((it) => it.member !== null || it.id === host || isJoining(it));
}

function heartbeatOf(team: Team): number {
  const isResting = (session: Session) => {
    const presence = running(session);
    return !presence || (presence.linked && presence.activity === "idle" && !session.progress.inTurn);
  };
  return team.open("messages").length === 0 && followed(team).every(isResting) ? RESTING_HEARTBEAT_MS : HEARTBEAT_MS;
}

const withFolderChecked = (session: LiveSession): LiveSession =>
  existsSync(session.folder) ? session : { ...session, presence: { ...session.presence, isLeftBehind: true } };

type Parts = {
  project: Project;
  engine: Engine;
  agent: Agent;
  backstop: Backstop;
  outage: Outage;
  log: Log;
  leaving: AbortSignal;
};

/** Turns the outside world into inputs: sessions, their transcripts, our two files and the passing of time. */
export class Observer {
  readonly commands: CommandWatch;
  readonly docs: DocsObserver;
  readonly toolRuns = new ToolRuns();
  readonly #engine: Engine;
  readonly #agent: Agent;
  readonly #backstop: Backstop;
  readonly #outage: Outage;
  readonly #log: Log;
  readonly #leaving: AbortSignal;
  readonly #watcher = new Watcher(() => this.lookWithin(SETTLE_MS));
  #lookedAt: number;
  #timer: { at: number; handle: NodeJS.Timeout } | null = null;

  constructor({ project, engine, agent, backstop, outage, log, leaving }: Parts) {
    this.docs = new DocsObserver(project, engine, log);
    this.commands = new CommandWatch({ project, engine, log, leaving });
    this.#engine = engine;
    this.#agent = agent;
    this.#backstop = backstop;
    this.#outage = outage;
    this.#log = log;
    this.#leaving = leaving;
    this.#lookedAt = engine.team.now;
    engine.onDecided(() => {
      const { team, nextLook } = engine;
      this.lookWithin(Math.min(heartbeatOf(team), (nextLook ?? Number.POSITIVE_INFINITY) - team.now));
    });
    leaving.addEventListener("abort", () => {
      clearTimeout(this.#timer?.handle);
      this.#watcher.watchOnly(new Set());
    });
  }

  /**
   * A client has connected. A look is needed now only for a link whose session is not known yet: any other client's
   * request brings its own, and after a start all links come back at once.
   */
  greet(config: string, link: number | undefined): void {
    this.#agent.lookIn(config);
    if (link === undefined || this.#agent.sessionOfLink(link)) this.lookWithin(SETTLE_MS);
    else this.look();
  }

  /** Brings the team up to date. A request starts with this, so no answer and no retry rests on stale facts. */
  look(): void {
    const engine = this.#engine;
    const { now } = engine.team;
    const hasSlept = now - this.#lookedAt > SLEEP_MS;
    const { live, crashed } = this.#agent.list(engine.team);
    const listed = { live: live.map(withFolderChecked), crashed };
    const before = followed(engine.team);
    const first = this.#read(before);
    engine.run(observe, { ...listed, ...first, hasSlept });
    this.#lookedAt = now;
    const known = new Set(before.map((session) => session.id));
    const joined = followed(engine.team).filter(({ id }) => !known.has(id));
    const { readings, unreadable } = this.#read(joined);
    if (joined.length > 0) {
      engine.run(observe, { ...listed, readings, unreadable: [...first.unreadable, ...unreadable], hasSlept: false });
    }
    this.commands.follow([...first.readings, ...readings]);
    this.toolRuns.follow(engine.team, first.readings);
    this.#backstop.follow(first.readings);
    this.docs.look();
    this.#watcher.watchOnly(new Set([...this.#agent.pathsToWatch(followed(engine.team)), this.docs.charterPath]));
    this.#outage.succeeded("look");
  }

  lookWithin(ms: number): void {
    const at = performance.now() + Math.max(ms, 0);
    if (this.#leaving.aborted || (this.#timer && this.#timer.at <= at)) return;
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
  async catchUpWith(session: string, call: string, { limitMs, orUntil }: Patience): Promise<boolean> {
    // A transcript that does not exist yet cannot be watched.
    const poll = setInterval(() => this.lookWithin(0), 50);
    return this.#engine
      .until((team) => this.#agent.hasRead(session, call) || orUntil?.(team), limitMs)
      .finally(() => clearInterval(poll));
  }

  #read(sessions: readonly Session[]): Pick<Observation, "readings" | "unreadable"> {
    const unreadable: Observation["unreadable"][number][] = [];
    const readings = sessions.flatMap((session) => {
      try {
        return this.#agent.read(session) ?? [];
      } catch (cause) {
        unreadable.push({ name: session.member ?? session.name, cause });
        return [];
      }
    });
    return { readings, unreadable };
  }
}
