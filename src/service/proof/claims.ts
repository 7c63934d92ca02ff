// Fixes what a report is about at the moment that it is made, since HEAD moves and files change.

import { existsSync } from "node:fs";
import { commitId, workCommit } from "../../project/git/commits.ts";
import { checkoutOf } from "../../project/git/layout.ts";
import { belongsTo, homeOf, type Project } from "../../project/locate.ts";
import { ourFilesIn } from "../../project/our-files.ts";
import type { Session } from "../../team/core/records/sessions.ts";
import type { Claim } from "../../team/core/records/work.ts";
import { checkText } from "../../team/core/text.ts";
import { makersOf } from "../../team/work/facts.ts";
import { leadReportOn } from "../../team/work/pieces.ts";
import type { Service } from "../runtime/service.ts";
import { findFile } from "./files.ts";
import { uncommittedWork } from "./uncommitted.ts";

export type Given = Partial<Record<"commit" | "pushed" | "file" | "check", string | undefined>>;

/** The reporter's checkout, unless it has been removed or is none of this project's. */
export function ownCheckout(project: Project, folder: string): string | null {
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

/** The reported commit that `merge` brought in, if it is such a merge. To push that is to push the work. */
async function mergedWork({ project, engine }: Service, merge: string | null): Promise<string | null> {
  const merged = merge && (await commitId(project.root, `${merge}^2`));
  return merged && leadReportOn(engine.team, merged) ? merged : null;
}

/** The first commit named is the one that the report is about, and that its checks run on. */
export async function pinClaims(service: Service, session: Session, proof: readonly Given[], isReview: boolean) {
  const pin = async (kind: "commit" | "pushed", revision: string) => ({
    kind,
    revision,
    id: await resolveRevision(service, session, checkText(kind, revision)),
  });
  const commits = [];
  for (const kind of ["commit", "pushed"] as const)
    for (const given of proof) if (given[kind] !== undefined) commits.push(await pin(kind, given[kind]));
  const checks = proof.flatMap(({ check }): Claim[] => (check === undefined ? [] : [{ kind: "check", name: check }]));

  const isAboutHead = commits.length === 0 && checks.length > 0 && service.project.gitDir !== null;
  const head = isAboutHead ? await pin("commit", "HEAD") : null;
  const [first] = head ? [head] : commits;
  const landed = first?.kind === "pushed" && checks.length === 0 ? await mergedWork(service, first.id) : null;
  const commit = landed ?? first?.id ?? null;
  const files = [];
  for (const { file: path } of proof) {
    if (path === undefined) continue;
    const where = { folder: session.folder, commit, prefersDisk: isReview };
    files.push({ kind: "file", path, seen: await findFile(service.project, checkText("file", path), where) } as const);
  }
  // Checks alone are about HEAD. With uncommitted changes that must be new, or they would pass on code from before the work.
  const shown = files.flatMap(({ seen }) => (seen.copy ? seen.path : []));
  if (head && (head.id === null || (await mayHaveUncommittedWork(service, session, shown)))) commits.push(head);
  return { claims: [...commits, ...files, ...checks], commit };
}

async function mayHaveUncommittedWork(
  service: Service,
  session: Session,
  besides: readonly string[],
): Promise<boolean> {
  const checkout = ownCheckout(service.project, session.folder);
  if (!checkout) return true;
  return uncommittedWork(service, session.member ?? "", session, checkout).then(
    (paths) => paths.some((path) => !besides.includes(path)),
    () => true,
  );
}
