import type { Draft, Team } from "../core/draft.ts";

/** Something that the chief has to look up or tell the owner. Nothing else wakes it. */
export type News =
  | { kind: "question"; number: number }
  | { kind: "reply"; message: string }
  | { kind: "report"; report: string }
  | { kind: "stuck"; message: string }
  | { kind: "incident"; key: string }
  | { kind: "unverified"; numbers: readonly number[] }
  | { kind: "not_granted"; numbers: readonly number[] };

export function announce(team: Draft, item: News): void {
  team.set({ news: [...team.values.news, { at: team.now, item }] });
}

export function isOldNews(team: Team, news: News): boolean {
  switch (news.kind) {
    case "question":
      return !isOpenQuestion(team, news.number);
    case "unverified":
    case "not_granted":
      return !news.numbers.some((number) => isOpenQuestion(team, number));
    case "reply":
      return team.get("messages", news.message).reply?.shown === true;
    case "report":
      return team.get("reports", news.report).told || team.get("reports", news.report).shown;
    case "incident":
      return !team.values.incidents.some((incident) => incident.key === news.key);
    case "stuck":
      return team.get("messages", news.message).end !== null;
  }
}

export const isOpenQuestion = (team: Team, number: number): boolean =>
  team.get("questions", String(number)).outcome === null;
