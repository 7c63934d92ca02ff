// When work is announced as finished, and what of it the owner has yet to see.
import type { Draft, Team } from "../core/draft.ts";
import type { Report } from "../core/records/work.ts";
import { announce } from "../mail/news.ts";
import { isInTurn, sessionOf } from "../sessions/roster.ts";
import { endsUnit, isDone } from "../work/reports.ts";
import { alertFinished } from "./alerts.ts";

/** A unit of work is finished when its last hand-off is, or when it has passed review. */
export function finishUnits(team: Draft): void {
  for (const unit of team.values.units) {
    const report = team.get("reports", unit.report);
    const { id, by, at } = report;
    const isUnderWay =
      team.open("reports").some((it) => it.unit === unit.name) ||
      team
        .open("messages")
        .some(
          ({ content }) => content.kind === "proof_failed" && team.get("reports", content.report).unit === unit.name,
        ) ||
      team.open("handoffs").some((it) => it.unit === unit.name && it.asks) ||
      team.open("assignments").some((it) => it.unit === unit.name && it.member !== unit.name && it.isOwed) ||
      // The reporter may yet hand it on in this turn.
      (isInTurn(sessionOf(team, by)) && !team.reached(at + team.charter.settings.remindAfter));
    if (isUnderWay && !endsUnit(team, report)) continue;
    team.set({ units: team.values.units.filter((it) => it !== unit) });
    announce(team, { kind: "report", report: id });
    alertFinished(team, id);
  }
}

export const finishedWork = (team: Team): Report[] =>
  team.values.lately.done.map((id) => team.get("reports", id)).filter(isDone);

export const unseenWork = (team: Team): Report[] => finishedWork(team).filter((report) => !report.shown);
