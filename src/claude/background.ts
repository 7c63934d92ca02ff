// Starts, resumes and stops background sessions.
//
// `claude --bg --resume` starts a copy, under another id and without the session's options, whenever the supervisor
// takes the session for running: while it waits to respawn it, and after a reboot. `claude respawn` never makes a second
// process, so a session that has a job is resumed with that.

import { setTimeout as pause } from "node:timers/promises";
import type { Placed } from "../agent/agent.ts";
import { realPath } from "../project/files.ts";
import { exists } from "../project/processes.ts";
import { mayBeWider } from "../team/charter/modes.ts";
import type { Session } from "../team/core/records/sessions.ts";
import type { Launch } from "../team/recovery/launches.ts";
import { runClaude } from "./command.ts";
import { type Job, jobsIn, jobWithId } from "./jobs.ts";
import { Listing, liveSessions } from "./listing.ts";

const ARRIVAL = { limitMs: 20_000, everyMs: 100 };
const RELEASE_MS = 5000;

/** Without this a background session must move to a worktree of its own before it may write. */
const IN_PLACE = ["--settings", JSON.stringify({ worktree: { bgIsolation: "none" } })];

const valueIn = (flags: readonly string[], flag: string): string | undefined =>
  flags.includes(flag) ? flags[flags.indexOf(flag) + 1] : undefined;

function savedMode(flags: readonly string[]): string {
  const mode = valueIn(flags, "--permission-mode")?.replace("manual", "default");
  return mode ?? (flags.includes("--dangerously-skip-permissions") ? "bypassPermissions" : "own");
}

/**
 * The old session's own options, which may hold restrictions, with the name, the model that it last had and the launch's
 * permission mode. There is no prompt among them: Claude Code would record one as typed by the owner.
 */
export function launchFlags({ name, model, mode, old }: Launch, job?: readonly string[]): string[] {
  const saved = job ?? IN_PLACE;
  const wanted = mode ?? (job ? savedMode(job) : "default");
  // How a command line named the model may ask for a larger window.
  const alias = valueIn(saved, "--model") ?? old?.launch.model ?? model;
  const last = old?.progress.model ?? null;
  const isSameModel = last === null || (alias !== null && last.includes(alias.replace(/\[.*/, "")));
  const chosen = Object.entries({
    "--name": name,
    "--model": isSameModel ? alias : last,
    "--permission-mode": wanted === "own" ? null : wanted,
  });
  const replaced = ["-n", "--launch-model-request", ...chosen.map(([flag]) => flag)];
  const kept = saved.filter((flag, index) => !replaced.includes(flag) && !replaced.includes(saved[index - 1] ?? ""));
  const widens = (flag: string) => flag === "--dangerously-skip-permissions" && wanted !== "bypassPermissions";
  return [...kept.filter((flag) => !widens(flag)), ...chosen.flatMap(([flag, value]) => (value ? [flag, value] : []))];
}

const isRunning = (config: string, job: Job): boolean =>
  liveSessions(new Listing().read([config])).some((it) => it.jobId === job.id);

const jobOf = (config: string, { id, launch }: Session): Job | undefined =>
  jobsIn(config).find((it) => it.sessionId === id) ?? (launch.job ? jobWithId(config, launch.job) : undefined);

/** The command returns before the session has started, and only its job says why one did not. */
async function arrival(config: string, find: () => Job | undefined): Promise<void> {
  for (let waited = 0; waited < ARRIVAL.limitMs; waited += ARRIVAL.everyMs) {
    const job = find();
    if (job && isRunning(config, job)) return;
    if (job?.state === "failed") throw new Error(job.detail);
    await pause(ARRIVAL.everyMs, null, { ref: false });
  }
}

/** Respawning a session that runs would cut its turn off. */
async function respawn(config: string, folder: string, job: Job): Promise<void> {
  if (isRunning(config, job)) return;
  await runClaude(["respawn", job.id], folder, config);
  await arrival(config, () => jobWithId(config, job.id));
}

export async function startInBackground(config: string, launch: Placed<Launch>): Promise<void> {
  const { name, folder, old, since } = launch;
  const before = old ? jobOf(config, old) : undefined;
  // The supervisor would bring a crashed one back beside the new one.
  if (before && before.state !== "stopped" && !isRunning(config, before))
    await stopInBackground(config, folder, before.id);
  const begun = (from: number) =>
    jobsIn(config).filter(
      (it) =>
        it.name === name &&
        it.id !== before?.id &&
        Date.parse(it.createdAt) >= from &&
        realPath(it.cwd) === realPath(folder),
    );
  const earlier = begun(since).find((it) => it.state !== "failed" && it.state !== "stopped");
  if (earlier) return respawn(config, folder, earlier);
  const now = Date.now();
  await runClaude(["--bg", ...launchFlags(launch, before?.respawnFlags)], folder, config);
  await arrival(config, () => begun(now)[0]);
}

/** False if that cannot be done, or not without a wider mode than the launch's. */
export async function resumeInBackground(config: string, launch: Placed<Launch & { resumes: true }>): Promise<boolean> {
  const { folder, old, mode } = launch;
  const job = jobOf(config, old);
  if (!job) return moveToBackground(config, launch).then(() => true);
  const saved = savedMode(job.respawnFlags);
  if (saved !== "own" && mode !== null && mayBeWider(saved, mode)) return false;
  await respawn(config, folder, job);
  return true;
}

/** A process that has died still holds its conversation until its parent has collected it. */
async function release(config: string, session: string): Promise<void> {
  const isHeld = () => new Listing().read([config]).some((it) => it.sessionId === session && exists(it.pid));
  for (let waited = 0; waited < RELEASE_MS && isHeld(); waited += ARRIVAL.everyMs)
    await pause(ARRIVAL.everyMs, null, { ref: false });
}

/** For a conversation that was last in a terminal or in the app. */
async function moveToBackground(config: string, launch: Placed<Launch & { resumes: true }>): Promise<void> {
  const { folder, old } = launch;
  await release(config, old.id);
  const said = await runClaude(["--bg", "--resume", old.id, ...launchFlags(launch)], folder, config);
  const job = jobsIn(config).find((it) => said.includes(it.id));
  if (job && job.sessionId !== old.id) {
    await stopInBackground(config, folder, job.id);
    throw new Error("Its conversation is open in another Claude Code process");
  }
  await arrival(config, () => jobOf(config, old));
}

export async function stopInBackground(config: string, folder: string, jobId: string): Promise<void> {
  await runClaude(["stop", jobId], folder, config);
}
