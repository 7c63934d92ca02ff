// Finished work, and what stands behind it: checks, reviews and reported files.

import type { Change, DoneRow, Evidence, Exhibit, Finished, Tone } from "../../api/desk-reads.ts";
import { imageTypeOf } from "../../project/images.ts";
import { LATELY, type Team } from "../../team/core/draft.ts";
import type { Finding, Report } from "../../team/core/records/work.ts";
import { finishedWork } from "../../team/owner/finished-work.ts";
import { factsOf, isSentBack, latestOfEach } from "../../team/work/facts.ts";
import { type Piece, pieceOf } from "../../team/work/pieces.ts";
import { viewWords } from "../../writing/owner/desk-views.ts";
import { established } from "../../writing/owner/done.ts";
import { describeReport } from "../../writing/owner/history/journal.ts";
import { toneOfVerdict } from "./activity.ts";
import { shown } from "./exchanges.ts";

type Found<Kind> = { finding: Finding & { kind: Kind }; route: string };

function foundIn<Kind extends Finding["kind"]>(reports: readonly Report[], kind: Kind): Found<Kind>[] {
  const isWanted = (finding: Finding): finding is Finding & { kind: Kind } => finding.kind === kind;
  return reports.flatMap(({ id, findings }) =>
    findings.flatMap((finding, index) => (isWanted(finding) ? { finding, route: `proof/${id}/${index}` } : [])),
  );
}

function checkExhibit(team: Team, { finding: { name, tests, fault }, route }: Found<"check">): Exhibit {
  const t = viewWords(team.charter.settings.language);
  if (fault === null) return { label: t.passed(name, tests), tone: "good", route, isImage: false };
  const hasRun = fault === "failed" || fault === "timed_out";
  return { label: hasRun ? t.failed(name) : t.unrun(name), tone: hasRun ? "bad" : "warn", route, isImage: false };
}

/** `subject` is the id of its facts. `own` is a report that is about it, whether or not that has made any fact. */
export function evidenceOf(team: Team, subject: string, own?: Report): Evidence {
  const { language } = team.charter.settings;
  const reportsOf = (kind: "reported" | "checked" | "reviewed") =>
    factsOf(team, subject, kind).map(({ report }) => team.get("reports", report));
  const named = [...(own ? [own] : []), ...reportsOf("reported"), ...reportsOf("checked"), ...reportsOf("reviewed")];
  // A review covers a job's earlier commits too, but its checks ran on the last one alone.
  const reports = latestOfEach(named, ({ id }) => id)
    .filter(({ id, commit, about }) => [id, commit, about].includes(subject))
    .sort((a, b) => a.at - b.at);
  const files = foundIn(reports, "file").filter(({ finding }) => !finding.fault);
  return {
    checks: latestOfEach(foundIn(reports, "check"), (it) => it.finding.name).map((it) => checkExhibit(team, it)),
    files: latestOfEach(files, ({ finding }) => finding.copy ?? finding.path).map(({ finding: { path }, route }) => ({
      label: shown(path),
      tone: null,
      route,
      isImage: imageTypeOf(path) !== null,
    })),
    reviews: latestOfEach(reportsOf("reviewed"), ({ id }) => id).map((report) => ({
      headline: describeReport(report, language),
      tone: toneOfVerdict(report.verdict),
      summary: shown(report.summary),
      notes: report.notes.map(shown),
      at: report.at,
    })),
    isSentBack: isSentBack(team, subject),
  };
}

function toneOf(team: Team, { lead, subject, isVerified, isTested, isReviewed, hasFailingCheck }: Piece): Tone {
  if (hasFailingCheck || lead.state === "failed" || isSentBack(team, subject)) return "bad";
  if (!isVerified) return "warn";
  return isTested || isReviewed ? "good" : null;
}

export function workView(team: Team, piece: Piece): Omit<NonNullable<Change["work"]>, "evidence" | "faults"> {
  const { by, at, summary, job } = piece.lead;
  return { by, at, job, summary: shown(summary), established: established(team, piece), tone: toneOf(team, piece) };
}

/** Work that has no commit keeps its facts under the id of its report. */
export const hasCommit = ({ subject }: Piece): boolean => /^[\da-f]{40,}$/.test(subject);

/** The latest news first. */
function finishedRows(team: Team): DoneRow[] {
  return finishedWork(team)
    .toReversed()
    .map((report) => {
      const piece = pieceOf(team, report);
      const { id, stage, shown: isSeen } = piece.lead;
      const evidence = evidenceOf(team, piece.subject, piece.lead);
      return {
        ...workView(team, piece),
        id,
        stage,
        isNew: !isSeen,
        hasCommits: hasCommit(piece),
        hasEvidence: [...evidence.checks, ...evidence.files, ...evidence.reviews].length > 0,
        images: evidence.files.filter(({ isImage }) => isImage),
      };
    });
}

export function finishedView(team: Team): Finished {
  const items = finishedRows(team);
  return { items, hasLostNew: team.values.lately.done.length === LATELY.done && items.at(-1)?.isNew === true };
}
