import { databasePath, logPath } from "../../api/address.ts";
import { PostIds } from "../../claude/envelope.ts";
import { localLanguage } from "../../project/language.ts";
import type { Project } from "../../project/locate.ts";
import { Store } from "../../store/store.ts";
import { defaultSettings, type Language } from "../../team/charter/charter.ts";
import type { Team } from "../../team/core/draft.ts";
import { Backstop } from "../hooks/backstop.ts";
import { Observer } from "../observe/observer.ts";
import { DeskListener } from "../web/listener.ts";
import { Engine } from "./engine.ts";
import { Links } from "./links.ts";
import { type Log, logTo } from "./log.ts";
import { Stall } from "./outage.ts";

/** The parts of a running service. */
export type Service = {
  project: Project;
  store: Store;
  engine: Engine;
  observer: Observer;
  links: Links;
  backstop: Backstop;
  postIds: PostIds;
  desk: DeskListener;
  stall: Stall;
  log: Log;
};

export function assemble(project: Project): Service {
  const log = logTo(logPath(project));
  const store = new Store(databasePath(project));
  const engine = new Engine(store);
  const links = new Links();
  const postIds = new PostIds(store.id);
  const stall = new Stall();
  const observer = new Observer({ project, engine, links, postIds, stall, log });
  const desk = new DeskListener(engine, store.id, log);
  return { project, store, engine, observer, links, backstop: new Backstop(), postIds, desk, stall, log };
}

export const languageIn = ({ facts }: Team): Language =>
  (facts.charter ?? facts.setup?.proposal.charter)?.settings.language ?? localLanguage();

export const markIn = ({ facts }: Team): string => (facts.charter?.settings ?? defaultSettings).mark;
