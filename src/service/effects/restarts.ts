// Looks at what the old session of a restart leaves behind.

import { existsSync } from "node:fs";
import { commitId, currentBranch } from "../../project/git/commits.ts";
import { checkoutOf } from "../../project/git/layout.ts";
import type { Restart } from "../../team/core/records/restarts.ts";
import type { Session } from "../../team/core/records/sessions.ts";
import { isOpen } from "../../team/core/state.ts";
import { inspected } from "../../team/recovery/restart-steps.ts";
import { uncommittedWork } from "../proof/uncommitted.ts";
import type { Service } from "../runtime/service.ts";
import { homeFolderOf } from "./launches.ts";

/** A failure of git's is never read as "nothing is uncommitted". The owner's `--force` goes on without knowing. */
async function lookAtCheckout(service: Service, restart: Restart, old: Session) {
  const nothing = { branch: null, commit: null, uncommitted: [] };
  const { project, engine } = service;
  const isGone = !existsSync(old.folder);
  const checkout = isGone ? null : checkoutOf(old.folder);
  try {
    if (isGone) return { ...nothing, startIn: await homeFolderOf(service, restart.member) };
    if (!checkout) return { ...nothing, startIn: null };
    const isChief = restart.member === engine.team.charter.settings.chief;
    const uncommitted = isChief ? [] : (await uncommittedWork(service, restart.member, old, checkout)).slice(0, 200);
    // A worker that leaves nothing behind in the main checkout can move to its worktree, where the charter gives it one.
    const mayMove = checkout === project.root && uncommitted.length === 0;
    const next = mayMove ? await homeFolderOf(service, restart.member) : checkout;
    return {
      branch: await currentBranch(next),
      commit: await commitId(next, "HEAD"),
      uncommitted,
      startIn: next === checkout ? null : next,
    };
  } catch (error) {
    if (!restart.isForced) throw error;
    return { ...nothing, startIn: isGone ? project.root : null };
  }
}

export async function inspect(service: Service, id: string): Promise<void> {
  const { engine, agent } = service;
  const { team } = engine;
  const restart = team.get("restarts", id);
  if (!isOpen.restarts(restart)) return;
  const old = team.get("sessions", restart.old);
  const lineage = team.get("lineages", restart.member);
  const first = team.get("sessions", lineage.firstSession);
  const inspection = { ...(await lookAtCheckout(service, restart, old)), lastLines: agent.lastLines(old) };
  const openings =
    lineage.originalPrompt === null
      ? [agent.firstPrompt(first), lineage.firstWords && team.find("words", lineage.firstWords)]
      : [];
  const [earliest] = openings.flatMap((it) => it || []).sort((a, b) => a.at - b.at);
  engine.run(inspected, {
    restart: id,
    inspection,
    originalPrompt: earliest?.text ?? null,
    upTo: old.progress.calledAt,
  });
}
