// The parts of a running service, which every request and effect is handed.

import type { Agent, OpenAgent } from "../../agent/agent.ts";
import { databasePath, logPath } from "../../api/address.ts";
import { localLanguage } from "../../project/language.ts";
import type { Project } from "../../project/locate.ts";
import type { Notice, SleepHold } from "../../project/system/system.ts";
import { Store } from "../../store/store.ts";
import { defaultSettings } from "../../team/core/default-settings.ts";
import type { Team } from "../../team/core/draft.ts";
import type { Language } from "../../team/core/records/charter.ts";
import { Backstop } from "../hooks/backstop.ts";
import { Observer } from "../observe/observer.ts";
import { Checks } from "../proof/checks.ts";
import { DeskListener } from "../web/listener.ts";
import { Awake } from "./awake.ts";
import { Engine } from "./engine.ts";
import { Links } from "./links.ts";
import { type Log, logTo } from "./log.ts";
import { Outage } from "./outage.ts";

/** All by which a service meets the world, other than its own files, git and the network. */
export type Edges = {
  openAgent: OpenAgent;
  now(): number;
  notify(notice: Notice): Promise<void>;
  holdAwake(): SleepHold;
  /** Returns whether a browser took it. */
  openInBrowser(url: string): Promise<boolean>;
  /** The build that is running. The desk's files are in its folder. */
  build: { id: string; folder: string };
  /** The service has left, and has let go of its lock. */
  onLeft(): void;
};

export type Service = Omit<Edges, "openAgent" | "onLeft"> & {
  project: Project;
  store: Store;
  engine: Engine;
  agent: Agent;
  observer: Observer;
  links: Links;
  backstop: Backstop;
  checks: Checks;
  desk: DeskListener;
  outage: Outage;
  awake: Awake;
  log: Log;
  /** Aborts when the service leaves. Whatever keeps a timer, a watch or a socket ends with it. */
  leaving: AbortSignal;
};

export function assemble(project: Project, { openAgent, ...edges }: Edges, leaving: AbortSignal): Service {
  const log = logTo(logPath(project));
  const store = new Store(databasePath(project));
  leaving.addEventListener("abort", () => store.close());
  const links = new Links(edges.now);
  const agent = openAgent({ project, teamId: store.id, links });
  const engine = new Engine(store, { now: edges.now, traits: agent.traits, log });
  const outage = new Outage();
  const parts = { ...edges, project, store, engine, agent, links, outage, log, leaving, backstop: new Backstop() };
  return {
    ...parts,
    observer: new Observer(parts),
    desk: new DeskListener(parts),
    checks: new Checks(project),
    awake: new Awake(parts),
  };
}

export const languageIn = ({ values }: Team): Language =>
  (values.charter ?? values.setup?.proposal.charter)?.settings.language ?? localLanguage();

export const markIn = ({ values }: Team): string => (values.charter?.settings ?? defaultSettings).mark;
