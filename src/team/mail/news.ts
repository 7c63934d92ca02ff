// What waits for the chief to be woken.

import type { Draft, Team } from "../core/draft.ts";
import { LATELY } from "../core/draft.ts";
import type { News } from "../core/records/mail.ts";
import { same } from "../core/text.ts";
import { isFrozen } from "../sessions/holds.ts";
import { hasJustMoved } from "../sessions/starts.ts";

export function announce(team: Draft, item: News, { isQuiet = false } = {}): void {
  const earlier = team.values.news.find((it) => same(it.item, item));
  if (earlier && isQuiet) return;
  team.set({ news: [...team.values.news.filter((it) => it !== earlier), { at: team.now, item, isQuiet }] });
}

/**
 * News waits for as long as no chief can take it, and every input reads all of it. The other kinds end with what they
 * are about. Of finished work the chief gets as much as the status page keeps.
 */
export function pruneNews(team: Draft): void {
  const current = team.values.news.filter(({ item }) => !isOldNews(team, item));
  const tooOld = [
    ...current.filter(({ item }) => item.kind === "report").slice(0, -LATELY.done),
    ...current.filter(({ item }) => ["step", "withdrawn", "assumed"].includes(item.kind)).slice(0, -LATELY.reports),
    ...current.filter(({ item, isQuiet }) => item.kind === "reply" && isQuiet).slice(0, -LATELY.exchanges),
  ];
  const news = current.filter((it) => !tooOld.includes(it));
  if (news.length < team.values.news.length) team.set({ news });
}

export function isOldNews(team: Team, news: News): boolean {
  switch (news.kind) {
    case "question":
      return !isOpenQuestion(team, news.number);
    case "unverified":
    case "not_granted":
      return !news.numbers.some((number) => isOpenQuestion(team, number));
    case "reply":
      return team.get("messages", news.message).reply?.shown !== false;
    case "report": {
      const { chiefKnows, shown } = team.get("reports", news.report);
      return chiefKnows || shown;
    }
    case "withdrawn":
    case "recap":
      return false;
    case "jobs_done":
      return team.open("jobs").length > 0;
    case "budget":
      return news.day !== team.today || news.level !== team.values.budget?.level;
    case "assumed":
      return team.get("questions", String(news.number)).outcome?.kind !== "assumed";
    case "step":
      return team.charter.settings.updates !== "all";
    case "incident":
      return !team.values.incidents.some((incident) => incident.key === news.key);
    case "ended":
      return !isFrozen(team, news.member);
    case "moved":
      return !hasJustMoved(team, news.member);
    case "stuck":
      return team.get("messages", news.message).end !== null;
  }
}

export const isOpenQuestion = (team: Team, number: number): boolean =>
  team.get("questions", String(number)).outcome === null;

export const newsOfQuestion = (number: number): News => ({ kind: "question", number });

/** These happen once. Other news is of a state, which lasts until it is dealt with. */
export const isEvent = ({ kind }: News): boolean => ["report", "jobs_done", "budget", "recap"].includes(kind);
