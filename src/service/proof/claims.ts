// Fixes what a report is about at the moment that it is made, since HEAD moves and files change.

import { existsSync } from "node:fs";
import { workCommit } from "../../project/git/commits.ts";
import { checkoutOf } from "../../project/git/layout.ts";
import { git, linesOf } from "../../project/git/run.ts";
import { belongsTo, homeOf, type Project } from "../../project/locate.ts";
import { ourFilesIn } from "../../project/our-files.ts";
import type { Session } from "../../team/core/records/sessions.ts";
import type { Claim } from "../../team/core/records/work.ts";
import { checkText } from "../../team/core/text.ts";
import { jobsOf } from "../../team/jobs/order.ts";
import { authorsOf, makersOf } from "../../team/work/facts.ts";
import { leadReportOn } from "../../team/work/pieces.ts";
import { reportHandedTo } from "../../team/work/reports.ts";
import type { Service } from "../runtime/service.ts";
import { findFile } from "./files.ts";
import { uncommittedWork } from "./uncommitted.ts";

export type Given = Partial<Record<"commit" | "pushed" | "file" | "check", string | undefined>>;

/** The reporter's checkout, unless it has been removed or is none of this project's. */
function ownCheckout(project: Project, folder: string): string | null {
  const isOurs = existsSync(folder) && belongsTo(project, folder) && homeOf(folder).gitDir === project.gitDir;
  return isOurs ? checkoutOf(folder) : null;
}

/** Where git is asked about a reporter's commits. All worktrees share those. */
export const gitFolderFor = (project: Project, folder: string): string => ownCheckout(project, folder) ?? project.root;

async function resolveRevision(
  { project, engine }: Service,
  session: Session,
  revision: string,
): Promise<string | null> {
  const { team } = engine;
  if (!project.gitDir) return null;
  const ourFiles = ourFilesIn(project, team.charter.settings);
  const checkout = ownCheckout(project, session.folder);
  const head = /^\s*(?:HEAD|@)(?=$|[\s~^])/;
  if (checkout || !head.test(revision)) return workCommit(checkout ?? project.root, revision, ourFiles);
  // The main checkout's HEAD is someone else's. That of a worktree which is gone was the member's last commit.
  const last = team.values.awaitingPush.findLast((id) => makersOf(team, id).some((it) => it === session.member));
  return last ? workCommit(project.root, revision.replace(head, last), ourFiles) : null;
}

/** The reported work that a merge has landed. Null if it is no such merge, or brings in work of the member's that is new. */
async function mergedWork(
  { project, engine: { team } }: Service,
  member: string,
  merge: string,
): Promise<string | null> {
  const parents = linesOf(await git(project.root, "rev-parse", `${merge}^@`)).reverse();
  const isOwn = (commit: string) => authorsOf(team, commit).includes(member);
  const reported = parents.filter((commit) => leadReportOn(team, commit));
  if (parents.length < 2 || leadReportOn(team, merge) || parents.some((it) => isOwn(it) && !reported.includes(it)))
    return null;
  return reported.find(isOwn) ?? reported[0] ?? null;
}

type Purpose = { isReview: boolean; isHandedOn: boolean };

/** The first commit named is the one that the report is about, and that its checks run on. */
export async function pinClaims(
  service: Service,
  session: Session,
  proof: readonly Given[],
  { isReview, isHandedOn }: Purpose,
) {
  const member = session.member ?? "";
  const pin = async (kind: "commit" | "pushed", revision: string) => ({
    kind,
    revision,
    id: await resolveRevision(service, session, checkText(kind, revision)),
  });
  const commits = [];
  for (const kind of ["commit", "pushed"] as const)
    for (const given of proof) if (given[kind] !== undefined) commits.push(await pin(kind, given[kind]));
  const checks = proof.flatMap(({ check }): Claim[] => (check === undefined ? [] : [{ kind: "check", name: check }]));

  // Checks alone are about HEAD or, in a review, about what was handed over.
  const isUnnamed = commits.length === 0 && checks.length > 0 && service.project.gitDir !== null;
  const handed = isUnnamed && isReview ? reportHandedTo(service.engine.team, member)?.commit : null;
  const head = isUnnamed && !handed ? await pin("commit", "HEAD") : null;
  const commit = handed ?? (head ?? commits[0])?.id ?? null;
  const merged = commit && !isReview && !isHandedOn ? await mergedWork(service, member, commit) : null;
  const files = [];
  for (const { file: path } of proof) {
    if (path === undefined) continue;
    const where = { folder: session.folder, commit, prefersDisk: isReview };
    files.push({ kind: "file", path, seen: await findFile(service.project, checkText("file", path), where) } as const);
  }
  // With uncommitted work HEAD must be new, or the checks would pass on code from before that work.
  const shown = files.flatMap(({ seen }) => (seen.copy ? seen.path : []));
  const isDoubted = head && (head.id === null || (await mayHaveUncommittedWork(service, session, shown)));
  const implied = isDoubted ? [{ ...head, kind: "commit", isImplied: true } as const] : [];
  const mayBeJob = !isReview && jobsOf(service.engine.team, member).length > 0;
  const uncommitted = mayBeJob ? await changedAmong(service, session, shown) : null;
  const ancestors = mayBeJob && commit ? await unpushedBelow(service, commit) : [];
  return { claims: [...commits, ...implied, ...files, ...checks], commit, merged, uncommitted, ancestors };
}

const MOST_COVERED = 50;

/** The commits below this one that have not gone out yet, oldest first. */
async function unpushedBelow({ project, engine }: Service, commit: string): Promise<string[]> {
  const below = linesOf(await git(project.root, "rev-list", "--reverse", `--max-count=${MOST_COVERED}`, `${commit}^@`));
  return below.filter((id) => engine.team.values.awaitingPush.includes(id));
}

/** The first of these files that git tracks and that has changed. */
async function changedAmong(service: Service, session: Session, paths: readonly string[]): Promise<string | null> {
  const member = session.member ?? "";
  const checkout = paths.length > 0 && ownCheckout(service.project, session.folder);
  const changed = checkout ? await uncommittedWork(service, member, session, checkout, "no").catch(() => []) : [];
  return changed.find((path) => paths.includes(path)) ?? null;
}

/** `shown` are the files that the report gives as its work. Beside those, an untracked file is only scratch. */
async function mayHaveUncommittedWork(service: Service, session: Session, shown: readonly string[]): Promise<boolean> {
  const checkout = ownCheckout(service.project, session.folder);
  if (!checkout) return true;
  return uncommittedWork(service, session.member ?? "", session, checkout, shown.length > 0 ? "no" : "all").then(
    (paths) => paths.some((path) => !shown.includes(path)),
    () => true,
  );
}
