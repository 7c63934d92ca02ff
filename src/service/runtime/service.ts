import { databasePath, logPath } from "../../api/address.ts";
import { PostIds } from "../../claude/envelope.ts";
import { localLanguage } from "../../project/language.ts";
import type { Project } from "../../project/locate.ts";
import { Store } from "../../store/store.ts";
import type { Language } from "../../team/charter/charter.ts";
import { defaultSettings } from "../../team/core/default-settings.ts";
import type { Team } from "../../team/core/draft.ts";
import { Backstop } from "../hooks/backstop.ts";
import { Observer } from "../observe/observer.ts";
import { DeskListener } from "../web/listener.ts";
import { Engine } from "./engine.ts";
import { Links } from "./links.ts";
import { type Log, logTo } from "./log.ts";
import { Outage } from "./outage.ts";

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
  outage: Outage;
  log: Log;
};

export function assemble(project: Project): Service {
  const log = logTo(logPath(project));
  const store = new Store(databasePath(project));
  const engine = new Engine(store);
  const links = new Links();
  const postIds = new PostIds(store.id);
  const outage = new Outage();
  const observer = new Observer({ project, engine, links, postIds, outage, log });
  const desk = new DeskListener(engine, store.id, log);
  return { project, store, engine, observer, links, backstop: new Backstop(), postIds, desk, outage, log };
}

export const languageIn = ({ values }: Team): Language =>
  (values.charter ?? values.setup?.proposal.charter)?.settings.language ?? localLanguage();

export const markIn = ({ values }: Team): string => (values.charter?.settings ?? defaultSettings).mark;
