// Runs the charter's checks, each on one commit, in checkouts of our own.
import { EventEmitter, once } from "node:events";
import { existsSync, statfsSync } from "node:fs";
import { join } from "node:path";
import { messageOf, writeAtomically } from "../../project/files.ts";
import type { Project } from "../../project/locate.ts";
import { findProgram } from "../../project/programs.ts";
import type { Check } from "../../team/core/records/charter.ts";
import type { Finding } from "../../team/core/records/work.ts";
import { type Result, runCommand } from "./command.ts";
import { type Job, OurCheckout, PreparingFailed } from "./our-checkout.ts";
import { testsPassed } from "./test-count.ts";

/** A second is made only while the first is busy, so that a slow check holds up no other. */
const MOST_CHECKOUTS = 3;
const QUOTED_OUTPUT = 3000;
const NEARLY_FULL = 2 ** 20;
const NOT_FOUND = 127;

export class Checks {
  readonly #all: readonly OurCheckout[];
  readonly #busy = new Set<OurCheckout>();
  readonly #signals = new EventEmitter().setMaxListeners(0);

  constructor({ stateDir }: Project) {
    const folderOf = (index: number) => join(stateDir, "checkouts", String(index + 1));
    this.#all = Array.from({ length: MOST_CHECKOUTS }, (_, index) => new OurCheckout(folderOf(index)));
  }

  /** The whole output goes to `log`. It throws only if the disk is full or the service leaves, and is then run again. */
  async run({ name, command }: Check, job: Job, log: string): Promise<Finding> {
    const finding = { kind: "check", name, commit: job.commit, log } as const;
    const checkout = await this.#take();
    try {
      const { fault, output } = await runIn(checkout, command, job);
      writeAtomically(log, output);
      return {
        ...finding,
        fault,
        tail: fault ? output.slice(-QUOTED_OUTPUT) : "",
        tests: fault ? null : testsPassed(output),
      };
    } catch (error) {
      if (job.leaving.aborted) throw error;
      // Git's own error has no code.
      const { bavail, bsize } = statfsSync(existsSync(checkout.folder) ? checkout.folder : job.project.stateDir);
      if (bavail * bsize < NEARLY_FULL) throw Object.assign(error as Error, { code: "ENOSPC", path: checkout.folder });
      writeAtomically(log, error instanceof PreparingFailed ? error.output : messageOf(error));
      return { ...finding, fault: "unprepared", tail: messageOf(error), tests: null };
    } finally {
      this.#busy.delete(checkout);
      this.#signals.emit("free");
    }
  }

  async #take(): Promise<OurCheckout> {
    for (;;) {
      const free = this.#all.find((checkout) => !this.#busy.has(checkout));
      if (free) {
        this.#busy.add(free);
        return free;
      }
      await once(this.#signals, "free");
    }
  }
}

async function runIn(checkout: OurCheckout, command: string, job: Job): Promise<Result> {
  const run = () => runCommand(command, { ...job, folder: checkout.folder, env: checkout.environment(job.env) });
  await checkout.prepare(job);
  const first = await run();
  const result = first.fault === "failed" && (await checkout.refresh(job)) ? await run() : first;
  // A service that the desktop app started may have a shorter PATH than the members have.
  const program = /^[\w.-]+(?=\s|$)/.exec(command)?.[0];
  const isMissing = program && new RegExp(`\\b${program}: `).test(result.output.slice(command.length));
  if (result.code === NOT_FOUND && isMissing && !findProgram(program, checkout.environment(job.env).PATH))
    throw new Error(`The program \`${program}\` was not found.`);
  return result;
}
