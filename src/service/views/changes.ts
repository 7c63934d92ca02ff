// A change: the commits of a push that asks for approval, or of a piece of reported work.
//
// Everything is found from the question or the report that is named, so a request can reach no other commit or file.

import { existsSync } from "node:fs";
import type { Change, CommitView, Secrets } from "../../api/desk-reads.ts";
import { messageOf } from "../../project/files.ts";
import { type Commit, commitsNamed } from "../../project/git/diffs.ts";
import { git, linesOf, tryGit } from "../../project/git/run.ts";
import { secretsIn } from "../../project/git/secrets.ts";
import type { Team } from "../../team/core/draft.ts";
import type { Outgoing } from "../../team/core/records/questions.ts";
import { Refused, refuse } from "../../team/core/refusal.ts";
import { questionNumbered, subjectOf } from "../../team/questions/questions.ts";
import { commentsOn, whoTakesComments } from "../../team/work/comments.ts";
import { authorsOf } from "../../team/work/facts.ts";
import { commitsNamedBy, commitsOfWork, type Piece, pieceOf } from "../../team/work/pieces.ts";
import { describePlaceOfPush } from "../../writing/owner/authority/at-stake.ts";
import { viewWords } from "../../writing/owner/desk-views.ts";
import { describeFinding } from "../../writing/owner/reports.ts";
import { list } from "../../writing/render/catalogue.ts";
import type { Service } from "../runtime/service.ts";
import { evidenceOf, hasCommit, workView } from "./evidence.ts";
import { exchangeView, shown } from "./exchanges.ts";

/** `presenter` is the member that put it before the owner. */
type Source = { presenter: string; commits: { id: string; folder: string }[] } & (
  | { pushes: readonly Outgoing[] }
  | { piece: Piece }
);

/** How far back the earlier commits of a piece of work are looked for. */
const MOST_STEPS = 100;
const MOST_OVERWRITTEN = 50;

/** A worktree may be gone by now, and its commits are in the main checkout's repository all the same. */
const folderOf = ({ project }: Service, { folder }: Outgoing): string =>
  folder && existsSync(folder) ? folder : project.root;

async function sourceNamed(service: Service, name: string): Promise<Source> {
  const { team } = service.engine;
  if (/^Q\d+$/.test(name)) {
    const question = questionNumbered(team, Number(name.slice(1)));
    const pushes = subjectOf(question, "call")?.call.pushes ?? refuse({ code: "unknown_id", id: name });
    const all = pushes.flatMap((push) => push.commits.map(({ id }) => ({ id, folder: folderOf(service, push) })));
    return { presenter: question.from, pushes, commits: [...new Map(all.map((it) => [it.id, it])).values()] };
  }
  const piece = pieceOf(team, team.find("reports", name) ?? refuse({ code: "unknown_id", id: name }));
  const folder = service.project.root;
  const tips = [...(hasCommit(piece) ? [piece.subject] : []), ...commitsNamedBy(piece.lead)];
  const history =
    tips.length > 0 ? linesOf(await git(folder, "rev-list", "--topo-order", `-${MOST_STEPS}`, ...tips, "--")) : [];
  const commits = commitsOfWork(team, piece, [...new Set([...history, ...tips])]);
  return { presenter: piece.lead.by, piece, commits: commits.map((id) => ({ id, folder })) };
}

/** A commit that was amended is pruned in time. That is for the owner to read, and no fault of the service. */
export const fromGit = <Result>(reading: Promise<Result>): Promise<Result> =>
  reading.catch((error) => {
    throw error instanceof Refused ? error : new Refused({ code: "change_gone", why: messageOf(error) });
  });

/** Asks each repository about its own commits. A command can push from more than one. */
async function inEachFolder<Item>({ commits }: Source, ask: (folder: string, ids: string[]) => Promise<Item[]>) {
  const idsIn = (folder: string) => commits.flatMap((it) => (it.folder === folder ? it.id : []));
  const folders = [...new Set(commits.map(({ folder }) => folder))];
  return (await Promise.all(folders.map((folder) => ask(folder, idsIn(folder))))).flat();
}

const madeBy = (team: Team, { id, author }: Commit): string =>
  list(team.charter.settings.language, authorsOf(team, id)) || shown(author);

function commitView(team: Team, commit: Commit, source: Source): CommitView {
  const { id, parents, at, message } = commit;
  const [subject = "", ...body] = shown(message).split("\n");
  const own = "piece" in source && source.piece.subject === id ? source.piece.lead : undefined;
  return {
    ...evidenceOf(team, id, own),
    id,
    subject,
    body: body.join("\n").trim(),
    by: madeBy(team, commit),
    at,
    isMerge: parents.length > 1,
    commentsTo: whoTakesComments(team, id, source.presenter),
    comments: commentsOn(team, id).flatMap((it) =>
      it.content.kind === "comment" ? { ...it.content.line, exchange: exchangeView(team, it) } : [],
    ),
  };
}

/** None where the remote has commits that were never fetched. The card says so. */
async function overwrittenBy(service: Service, push: Outgoing): Promise<string[]> {
  if (!push.overwrites?.count) return [];
  const range = [push.overwrites.tip, ...(push.tip ? [`^${push.tip}`] : [])];
  const folder = folderOf(service, push);
  const { out } = await tryGit(folder, "rev-list", `-${MOST_OVERWRITTEN}`, ...range, "--");
  const { team } = service.engine;
  return (await commitsNamed(folder, linesOf(out))).map(
    (it) => `${shown(it.message).split("\n")[0]} (${madeBy(team, it)})`,
  );
}

export async function changeView(service: Service, name: string): Promise<Change> {
  const source = await sourceNamed(service, name);
  const found = await inEachFolder(source, commitsNamed);
  const { team } = service.engine;
  const { language } = team.charter.settings;
  const t = viewWords(language);
  const commits = found.map((commit) => commitView(team, commit, source));
  if ("piece" in source) {
    const { piece } = source;
    const evidence = hasCommit(piece) ? null : evidenceOf(team, piece.subject, piece.lead);
    const faults = piece.lead.findings.flatMap((it) =>
      it.fault && it.kind !== "check" ? shown(describeFinding(it, language)) : [],
    );
    const work = { ...workView(team, piece), evidence, faults };
    return { title: t.work(piece.lead.by), work, commits, omitted: 0, overwritten: [], overwrittenInAll: 0 };
  }
  const places = source.pushes.map((push) => describePlaceOfPush(push, language));
  return {
    title: shown(t.push(list(language, places))),
    work: null,
    commits,
    omitted: Math.max(0, ...source.pushes.map((push) => push.count - push.commits.length)),
    overwritten: (await Promise.all(source.pushes.map((push) => overwrittenBy(service, push)))).flat(),
    overwrittenInAll: source.pushes.reduce((sum, { overwrites }) => sum + (overwrites?.count ?? 0), 0),
  };
}

/** When a push was asked about, the commits that are not shown were searched too. */
export async function secretsOfChange(service: Service, name: string): Promise<Secrets> {
  const source = await sourceNamed(service, name);
  const searches = await inEachFolder(source, async (folder, ids) => [await secretsIn(folder, ids)]);
  const pushes = "pushes" in source ? source.pushes : [];
  return {
    files: [...new Set([...searches.flatMap(({ files }) => files), ...pushes.flatMap(({ secrets = [] }) => secrets)])],
    commits: searches.flatMap(({ commits }) => commits),
    isWhole: searches.every(({ isWhole }) => isWhole) && !pushes.some((it) => it.isPartlySearched),
  };
}

export async function commitInChange(service: Service, name: string, id: string) {
  const { commits, presenter } = await sourceNamed(service, name);
  const { folder } = commits.find((it) => it.id === id) ?? refuse({ code: "not_in_change" });
  const [commit = refuse({ code: "not_in_change" })] = await commitsNamed(folder, [id]);
  return { folder, commit, presenter };
}
