// Looks at what a report's proof names: commits, pushes, files and checks.

import { join } from "node:path";
import { keepNewest } from "../../project/files.ts";
import { branchWith, committedAt } from "../../project/git/commits.ts";
import { NO_PROMPTS, withoutRepository } from "../../project/git/run.ts";
import { checkoutsOf } from "../../project/locate.ts";
import { sameName } from "../../team/charter/names.ts";
import type { Claim, Finding, Report } from "../../team/core/records/work.ts";
import { SECOND } from "../../team/core/time.ts";
import { isFrozen } from "../../team/sessions/holds.ts";
import { sessionOf } from "../../team/sessions/roster.ts";
import { mustBeFresh } from "../../team/work/credit.ts";
import { authorsOf } from "../../team/work/facts.ts";
import { isUnknown, proofChecked } from "../../team/work/proof.ts";
import type { Service } from "../runtime/service.ts";
import { gitFolderFor } from "./claims.ts";
import { findFile } from "./files.ts";
import type { Job } from "./our-checkout.ts";
import { findPushed } from "./pushes.ts";

const KEPT_LOGS = 100;

/** A check runs its member's code, so a freeze ends it. The report stays unchecked, and the thaw asks again. */
export async function verify(service: Service, id: string): Promise<void> {
  const { engine } = service;
  const report = engine.team.get("reports", id);
  if (report.state !== "checking" || isFrozen(engine.team, report.by)) return;
  const frozen = new AbortController();
  const stopListening = engine.onDecided(() => isFrozen(engine.team, report.by) && frozen.abort());
  try {
    const leaving = AbortSignal.any([service.leaving, frozen.signal]);
    engine.run(proofChecked, { report: id, findings: await findingsOn({ ...service, leaving }, report) });
  } catch (error) {
    if (!frozen.signal.aborted) throw error;
  } finally {
    stopListening();
  }
}

async function findingsOn(service: Service, report: Report): Promise<Finding[]> {
  const { engine, project, checks } = service;
  const { id, folder, commit, verdict, claims } = report;
  const findings: Finding[] = [];
  for (const claim of claims) {
    if (claim.kind === "commit") findings.push(await findCommit(service, report, claim));
    if (claim.kind === "pushed") findings.push(await findPushed(service, claim));
    if (claim.kind === "file")
      findings.push(
        claim.seen ?? (await findFile(project, claim.path, { folder, commit, prefersDisk: verdict !== null })),
      );
  }
  // A run can take minutes, and is pointless for a report that has failed already.
  const hasFailed = findings.some((it) => it.fault && !isUnknown(it));
  const names = new Set(hasFailed ? [] : claims.flatMap((claim) => (claim.kind === "check" ? claim.name : [])));
  const logs = join(project.stateDir, "checks");
  for (const [index, name] of [...names].entries()) {
    const check = engine.team.charter.checks.find((it) => sameName(it.name, name));
    const removed = { kind: "check", name, commit, log: "", tail: "", tests: null, fault: "removed" } as const;
    findings.push(
      check ? await checks.run(check, jobFor(service, report), join(logs, `${id}-${index + 1}.log`)) : removed,
    );
  }
  keepNewest(logs, { files: KEPT_LOGS });
  return findings;
}

async function findCommit(service: Service, report: Report, { id, revision }: Claim & { kind: "commit" }) {
  const finding = { kind: "commit", commit: id ?? revision, authors: [] } as const;
  if (id === null) return { ...finding, branch: null, fault: "missing" } satisfies Finding;
  const folder = gitFolderFor(service.project, report.folder);
  const branch = await branchWith(folder, id);
  // Git keeps whole seconds.
  const isOld =
    mustBeFresh(service.engine.team, report, id) && (await committedAt(folder, id)) + SECOND <= report.assignedAt;
  return { ...finding, branch, fault: branch === null ? "on_no_branch" : isOld ? "too_old" : null } satisfies Finding;
}

function jobFor({ engine: { team }, project, agent, leaving }: Service, report: Report): Job {
  // Whoever made the commit has installed what it needs.
  const authors = authorsOf(team, report.commit ?? report.id).flatMap((name) => sessionOf(team, name)?.folder ?? []);
  const folders = new Set(
    [...authors, report.folder].map((folder) => gitFolderFor(project, folder)).concat(project.root),
  );
  const all = checkoutsOf(project);
  const { prepare, checkLimit } = team.charter.settings;
  return {
    project,
    commit: report.commit,
    sources: [...folders].flatMap((folder) => all.find((it) => it.folder === folder) ?? []),
    prepare,
    env: { ...withoutRepository(agent.environmentForChecks()), ...NO_PROMPTS, npm_config_update_notifier: "false" },
    limitMs: checkLimit,
    leaving,
  };
}
