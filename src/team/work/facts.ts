// Adds facts about a commit, and reads what follows from them.
import type { Draft, Team } from "../core/draft.ts";
import type { Fact } from "../core/records/facts.ts";
import type { Report } from "../core/records/work.ts";

type FactOf<Kind extends Fact["kind"]> = Extract<Fact, { kind: Kind }>;
type Undated<Each> = Each extends unknown ? Omit<Each, "at"> : never;

/** The id under which the facts about a report's work are kept. */
export const subjectOfReport = ({ commit, about, id }: Report): string => about ?? commit ?? id;

/** Oldest first. */
export const factsOf = <Kind extends Fact["kind"]>(team: Team, subject: string, kind: Kind): FactOf<Kind>[] =>
  (team.find("facts", subject)?.all ?? []).filter((fact): fact is FactOf<Kind> => fact.kind === kind);

/** The team with only the facts that had been established by then, for telling how a commit stood at that time. */
export function withFactsUpTo(team: Team, time: number): Team {
  const find: Team["find"] = (kind, id) => {
    const record = team.find(kind, id);
    return record && "all" in record ? { ...record, all: record.all.filter(({ at }) => at <= time) } : record;
  };
  return new Proxy(team, {
    get(target, name: keyof Team) {
      const part = target[name];
      if (name === "find") return find;
      // A draft's methods reach its private fields, which a proxy does not have.
      return typeof part === "function" ? part.bind(target) : part;
    },
  });
}

export function addFact(team: Draft, subject: string, fact: Undated<Fact>): void {
  team.put("facts", { id: subject, all: [...(team.find("facts", subject)?.all ?? []), { ...fact, at: team.now }] });
}

export const latestOfEach = <Item>(items: readonly Item[], keyOf: (item: Item) => string): Item[] => [
  ...new Map(items.map((item) => [keyOf(item), item])).values(),
];

/** The latest result of each check. */
export const checksOf = (team: Team, subject: string) =>
  latestOfEach(factsOf(team, subject, "checked"), ({ name }) => name);

/** The latest verdict of each reviewer. */
export const verdictsOf = (team: Team, subject: string) =>
  latestOfEach(factsOf(team, subject, "reviewed"), ({ by }) => by);

export const isSentBack = (team: Team, subject: string): boolean =>
  verdictsOf(team, subject).some(({ verdict }) => verdict !== "PASS");

export const isReviewed = (team: Team, subject: string): boolean =>
  verdictsOf(team, subject).length > 0 && !isSentBack(team, subject);

export function passesChecks(team: Team, subject: string): boolean {
  const checks = checksOf(team, subject);
  return checks.length > 0 && checks.every(({ passed }) => passed);
}

export const makersOf = (team: Team, subject: string): readonly string[] => factsOf(team, subject, "made")[0]?.by ?? [];

/** The earlier versions of a commit that was amended, rebased or picked, oldest first. */
export const replacedBy = (team: Team, subject: string): readonly string[] =>
  factsOf(team, subject, "made")[0]?.replaces ?? [];

/** Whose work it is: those who reported it as theirs, and those whose commands made it. */
export const authorsOf = (team: Team, subject: string): string[] => [
  ...new Set([...factsOf(team, subject, "reported").map(({ by }) => by), ...makersOf(team, subject)]),
];
