// A throwaway team on the sample project. Its model is whoever answers the requests that are held here.

import { execFile } from "node:child_process";
import { Listing } from "../claude/listing.ts";
import { managedSettingsFile } from "../claude/places.ts";
import { messageOf } from "../project/files.ts";
import { findProgram } from "../project/programs.ts";
import { system } from "../project/system/index.ts";
import type { Script } from "../stage/endpoint.ts";
import { claudeOfClone } from "../stage/programs.ts";
import { remoteIn } from "../stage/repository.ts";
import { canBeScripted, openStage, type Status } from "../stage/stage.ts";
import { fail, type ModelReply } from "../stage/steps.ts";
import { until } from "../stage/until.ts";
import { shellWord } from "../writing/render/catalogue.ts";
import { type ChatEntry, ChatLog, type Phase } from "./chat.ts";
import { countFigures, type Figures } from "./figures.ts";
import type { Outcome } from "./protocol.ts";
import { type Exchange, type ModelRequest, Requests } from "./requests.ts";
import { CHIEF, openSample, workers } from "./sample.ts";
import { Session } from "./session.ts";
import { installPrograms, onLaunch, variables } from "./surroundings.ts";

export type Options = {
  /** The clone's dist/. */
  build: string;
  /** Begins with the team set up, and not with the plugin merely installed. */
  setUp?: boolean;
  /** Sees each request first. One for which it has no reply stays held. */
  script?: (request: ModelRequest) => ModelReply | undefined | Promise<ModelReply | undefined>;
};

export type Rehearsal = {
  root: string;
  project: string;
  remote: string;
  /** Types as the owner in the chief's chat. It does not wait for the reply. */
  type(text: string): Promise<void>;
  /** Runs the command as the owner would in a terminal. `output` has stdout, then stderr. */
  chief(args: readonly string[], input?: string): Promise<Outcome>;
  /** Opens a chat of that name, as the owner would in the app, in place of any that has it. */
  open(name: string): Promise<void>;
  members(): string[];
  chat(): readonly ChatEntry[];
  exchanges(): readonly Exchange[];
  held(): ModelRequest[];
  answer(request: ModelRequest, reply: ModelReply): void;
  /** The members that are in a turn. */
  busy(): string[];
  /** Nobody has been in a turn for `quietMs`. */
  isAtRest(quietMs?: number): boolean;
  /** Waits for that. */
  rest(quietMs?: number): Promise<void>;
  figures(): Record<Phase, Figures>;
  /** Rejects until there is a team. */
  status(): Promise<Status>;
  close(): Promise<void>;
};

/** Longer than the service gathers news before it wakes the chief, plus a run of the sample's tests. */
const QUIET_MS = 6000;
const LIMIT_MS = 60_000;

export async function openRehearsal({ build, setUp = false, script }: Options): Promise<Rehearsal> {
  // The clone's own comes first, so that figures from different machines compare.
  const claude = claudeOfClone(build) ?? findProgram("claude");
  if (!claude) throw new Error("There is no `claude`, in node_modules or on the PATH");
  if (!system.isPosix) throw new Error("A rehearsal needs a POSIX shell");
  if (!canBeScripted()) throw new Error(`${managedSettingsFile()} would send the sessions to a real model`);

  const log = new ChatLog();
  const requests = new Requests();
  const sessions = new Map<string, Session>();
  let lastCommandAt = 0;

  const hold: Script = async (turn) => {
    const member = [...sessions].find(([, session]) => session.id === turn.session)?.[0] ?? "unknown";
    const request = { ...turn, member, phase: log.phase };
    const reply = requests.hold(request);
    try {
      const scripted = await script?.(request);
      if (scripted) requests.answer(request, scripted);
    } catch (error) {
      requests.answer(request, fail(400, `The script failed: ${messageOf(error)}`));
    }
    return reply;
  };
  const stage = await openStage({ claude, build, script: hold, env: variables });
  const listing = new Listing();
  const hasTeam = () =>
    stage.status().then(
      ({ sessions }) => sessions.length > 0,
      () => false,
    );

  async function open(name: string): Promise<void> {
    const earlier = sessions.get(name);
    earlier?.end();
    await until(`the earlier ${name} has ended`, () => earlier?.ending !== null, LIMIT_MS);
    if (name === CHIEF) log.endTurn();
    const session = new Session(stage, name, (event) => name === CHIEF && log.take(event));
    sessions.set(name, session);
    const isListed = () => listing.read([stage.config]).some((it) => it.sessionId === session.id);
    await until(`${name} has started`, () => session.ending !== null || isListed(), LIMIT_MS);
    if (session.ending !== null) throw new Error(`claude: ${session.ending}`);
  }

  // The service notices a session that does not come, and says so.
  const endWatch = onLaunch(stage, (name) => void open(name).catch(() => {}));
  function close(): Promise<void> {
    endWatch();
    return stage.close();
  }

  let command: string;
  try {
    command = installPrograms(stage, claude, build);
    await openSample(stage, command, setUp);
    await Promise.all([CHIEF, ...Object.keys(workers)].map(open));
    const isLinked = async () => (await stage.status()).sessions.every((it) => it.linked);
    if (setUp) await until("the team is linked", isLinked, LIMIT_MS);
  } catch (error) {
    await close();
    throw error;
  }

  async function noteOwner(kind: "owner" | "command", text: string): Promise<void> {
    if (log.phase === "setup" && (await hasTeam())) log.phase = "day";
    log.add({ kind, text });
  }

  const busy = () => [...sessions].flatMap(([name, session]) => (session.isBusy ? name : []));

  function isAtRest(quietMs = QUIET_MS): boolean {
    const lastActiveAt = Math.max(lastCommandAt, ...[...sessions.values()].map((it) => it.lastActiveAt));
    return busy().length === 0 && requests.held.length === 0 && Date.now() - lastActiveAt >= quietMs;
  }

  return {
    root: stage.root,
    project: stage.project,
    remote: remoteIn(stage.root),
    async type(text) {
      await noteOwner("owner", text);
      sessions.get(CHIEF)?.type(text);
    },
    async chief(args, input = "") {
      await noteOwner("command", ["chief", ...args].map(shellWord).join(" "));
      return new Promise((resolve) => {
        const child = execFile(command, args, { timeout: LIMIT_MS }, (_error, stdout, stderr) => {
          lastCommandAt = Date.now();
          resolve({ code: child.exitCode ?? 1, output: (stdout + stderr).trimEnd() });
        });
        child.stdin?.on("error", () => {}).end(input);
      });
    },
    open,
    members: () => [...sessions.keys()],
    chat: () => log.entries,
    exchanges: () => requests.exchanges,
    held: () => requests.held,
    answer: (request, reply) => requests.answer(request, reply),
    busy,
    isAtRest,
    rest: async (quietMs) => void (await until("the team is at rest", () => isAtRest(quietMs), 2 * LIMIT_MS)),
    figures: () =>
      countFigures({ entries: log.entries, turns: log.turns, requests: requests.exchanges.map((it) => it.request) }),
    status: stage.status,
    close,
  };
}
