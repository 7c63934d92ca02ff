// Looks at what a report's proof names: commits, files and checks.
import { existsSync, realpathSync, statSync } from "node:fs";
import { join, relative, resolve } from "node:path";
import { branchWith, committedAt, type IsPaperwork, uncommitted, workCommit } from "../../project/commits.ts";
import { isInside, keepNewest } from "../../project/files.ts";
import { belongsTo, checkoutOf } from "../../project/locate.ts";
import { CHARTER_FILE } from "../../team/charter/charter.ts";
import { sameName } from "../../team/charter/names.ts";
import type { Team } from "../../team/core/draft.ts";
import type { Claim, Finding, Report } from "../../team/core/records/work.ts";
import { checkText } from "../../team/core/text.ts";
import { SECOND } from "../../team/core/time.ts";
import { mustBeFresh, proofChecked } from "../../team/work/proof.ts";
import { voidPasses } from "../../team/work/reviews.ts";
import type { Service } from "../runtime/service.ts";
import { runCheck } from "./checks.ts";

const KEPT_LOGS = 100;

const reviewFile = /(?:^|\/)(?:reviews\/[^/]+|review(?:[-_.][^/]*)?)\.(?:md|txt)$/i;

/** git may catch one of our docs while `writeAtomically` still has it under its draft's name. */
const withoutDraft = (path: string): string => path.replace(/(?<=^|\/)\.([^/]+)\.\d+\.tmp$/, "$1");

/** Our two docs, and the review files that the loop leaves behind, are no part of anyone's work. */
export const paperworkOf =
  (team: Team): IsPaperwork =>
  (path) =>
    [CHARTER_FILE, team.charter.settings.pageFile].includes(withoutDraft(path)) || reviewFile.test(path);

type Given = { commit?: string | undefined; file?: string | undefined; check?: string | undefined };

/** Fixes what a report is about at the moment that it is made. The first commit named is the one that its checks run on. */
export async function pinClaims({ engine, project }: Service, folder: string, proof: readonly Given[]) {
  const isPaperwork = paperworkOf(engine.team);
  const pin = async (revision: string) =>
    ({ kind: "commit", revision, id: await workCommit(folder, revision, isPaperwork) }) as const;
  const claims: Claim[] = [];
  for (const { commit, file, check } of proof) {
    if (commit !== undefined) claims.push(await pin(checkText("commit", commit)));
    if (file !== undefined) claims.push({ kind: "file", path: checkText("file", file) });
    if (check !== undefined) claims.push({ kind: "check", name: check });
  }
  const named = claims.find((claim) => claim.kind === "commit");
  if (named || !project.gitDir || !claims.some((claim) => claim.kind === "check"))
    return { claims, commit: named?.id ?? null };
  // Checks alone are about HEAD. With uncommitted changes that must be new, or they would pass on code from before the work.
  const head = await pin("HEAD");
  const isDirty = (await uncommitted(folder, isPaperwork, "all")).length > 0;
  return { claims: isDirty ? [head, ...claims] : claims, commit: head.id };
}

export async function verify(service: Service, id: string): Promise<void> {
  const { engine, agent, project } = service;
  const { team } = engine;
  const report = team.get("reports", id);
  if (report.state !== "checking") return;
  const findings: Finding[] = [];
  for (const claim of report.claims) {
    if (claim.kind === "commit") findings.push(await findCommit(service, report, claim));
    if (claim.kind === "file") findings.push(findFile(service, report, claim.path));
  }
  const logs = join(project.stateDir, "checks");
  const checks = team.charter.checks.filter(({ name }) =>
    report.claims.some((it) => it.kind === "check" && sameName(it.name, name)),
  );
  // A run can take minutes, and is pointless for a report that has failed already.
  for (const [index, check] of findings.some((it) => it.fault) ? [] : checks.entries()) {
    const { folder, commit } = report;
    const log = join(logs, `${id}-${index + 1}.log`);
    findings.push(
      await runCheck(project, {
        check,
        folder,
        commit,
        isPaperwork: paperworkOf(team),
        limitMs: team.charter.settings.checkLimit,
        env: agent.environmentForChecks(),
        log,
      }),
    );
  }
  keepNewest(logs, { files: KEPT_LOGS });
  engine.run(proofChecked, { report: id, findings });
}

async function findCommit(
  { engine, project }: Service,
  report: Report,
  { id, revision }: Claim & { kind: "commit" },
): Promise<Finding> {
  if (id === null) return { kind: "commit", commit: revision, branch: null, fault: "missing" };
  const folder = existsSync(report.folder) ? report.folder : project.root;
  const branch = await branchWith(folder, id);
  // Git keeps whole seconds.
  const isOld = mustBeFresh(engine.team, report, id) && (await committedAt(folder, id)) + SECOND <= report.assignedAt;
  return { kind: "commit", commit: id, branch, fault: branch === null ? "on_no_branch" : isOld ? "too_old" : null };
}

function findFile({ project }: Service, { folder }: Report, given: string): Finding {
  const path = [folder, checkoutOf(folder) ?? project.root]
    .map((base) => resolve(base, given))
    .find((it) => existsSync(it));
  if (!path) return { kind: "file", path: given, fault: "missing" };
  const real = realpathSync(path);
  if (!belongsTo(project, real) || (project.gitDir && isInside(project.gitDir, real)))
    return { kind: "file", path: given, fault: "outside" };
  const stats = statSync(real);
  const shown = isInside(project.root, real) ? relative(project.root, real) : real;
  return { kind: "file", path: shown, fault: !stats.isFile() ? "missing" : stats.size === 0 ? "empty" : null };
}

/** A PASS is for one commit, and a newer one on its branch voids it whether or not anyone reports that. */
export async function checkPasses({ engine, project }: Service): Promise<void> {
  for (const review of engine.team.values.reviews) {
    const pass = review.passes.at(-1);
    const tip = pass?.branch ? await workCommit(project.root, pass.branch, paperworkOf(engine.team)) : null;
    if (tip && tip !== pass?.commit && engine.team.values.reviews.includes(review))
      engine.run(voidPasses, review.author);
  }
}
