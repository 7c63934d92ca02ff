// Follows members' shell commands, to learn who made each commit and when a push has ended. Git's own name for an
// author is no help: every member commits as the owner.
//
// The checkouts are looked at before each command starts and after it ends, so a commit that is new then was made by a
// command that ran in between. Nothing here is stored. After a restart, and for a session with no link, the transcripts
// give the commands, and their times have to do in place of the looks.
import { existsSync } from "node:fs";
import { isAbsolute, resolve } from "node:path";
import type { HookOf } from "../../agent/hook.ts";
import { type GitUse, gitUses } from "../../gate/index.ts";
import { whereIn } from "../../policy/judge.ts";
import { type Checkout, checkoutOf } from "../../project/git/layout.ts";
import { commitsMadeIn, type MadeCommit, reflogStamp } from "../../project/git/reflog.ts";
import { checkoutsOf, homeOf, type Project } from "../../project/locate.ts";
import { endedAmong, followLingering, runningInBackground } from "../../team/authority/freeze.ts";
import type { RunningCommand } from "../../team/core/records/freeze.ts";
import type { MemberSession, ShellCommand } from "../../team/core/records/sessions.ts";
import { clip } from "../../team/core/text.ts";
import { MINUTE, SECOND } from "../../team/core/time.ts";
import type { Reading } from "../../team/observation.ts";
import type { TranscriptEvent } from "../../team/sessions/progress.ts";
import { isMember, running } from "../../team/sessions/roster.ts";
import { commitsMade, makersAmong, type Suspect } from "../../team/work/authors.ts";
import { pushEnded } from "../../team/work/pushes.ts";
import type { Engine } from "../runtime/engine.ts";
import type { Log } from "../runtime/log.ts";

/** A command that has returned may have left a commit running in the background. */
const REMEMBERED_FOR = 15 * MINUTE;

type Watched = ShellCommand & {
  member: string;
  session: string;
  subagent: string | null;
  startedAt: number;
  endedAt: number | null;
  /** `announced`: it is in the transcript, and its hook has yet to come. `settled`: we have looked since it ended. */
  stage: "announced" | "running" | "settled";
  /** We looked just before it began. Otherwise only its times say which commits it can have made. */
  hadLook: boolean;
  /** Worked out when it is first needed, which for most commands is never. */
  uses?: GitUse[];
};

export class CommandWatch {
  readonly #project: Project;
  readonly #engine: Engine;
  readonly #log: Log;
  readonly #leaving: AbortSignal;
  /** By the id of the call. */
  readonly #commands = new Map<string, Watched>();
  readonly #folders = new Map<string, string>();
  readonly #checkouts = new Map<string, { stamp: string; commits: Set<string> }>();
  #looks: Promise<void> = Promise.resolve();
  #waiting = 0;
  #isCatchingUp = true;

  constructor({ project, engine, log, leaving }: { project: Project; engine: Engine; log: Log; leaving: AbortSignal }) {
    this.#project = project;
    this.#engine = engine;
    this.#log = log;
    this.#leaving = leaving;
    for (const session of engine.team.open("sessions").filter(isMember))
      for (const { id, command, at } of session.progress.calls) if (command) this.#add(id, session, command, at);
  }

  get isBusy(): boolean {
    return this.#waiting > 0;
  }

  /** Every call comes by here, whether or not it is let through. */
  calling({ session, subagent, use }: HookOf<"tool_call">): void {
    this.#folders.set(session, use.folder);
    // A subagent's results are in no transcript that we read, but its next call shows that its last command is over.
    if (subagent !== null) this.#end(this.#engine.team.now, (it) => it.subagent === subagent);
  }

  /** Where a session's next command would run. */
  folderOf({ id, folder }: MemberSession): string {
    return this.#folders.get(id) ?? folder;
  }

  /** A hook lets a call run. For a command, `look` must have come first. */
  starting(session: MemberSession, { use, callId, subagent }: HookOf<"tool_call">): void {
    if (use.kind !== "command") return;
    const { text, folder, shell } = use;
    this.#add(callId, session, { text, folder, shell }, this.#engine.team.now, { subagent, hadLook: true });
  }

  running(): RunningCommand[] {
    const live = this.#engine.team.open("sessions").filter(isMember).filter(running);
    const commands = [...this.#commands].flatMap(([call, { member, session, text, stage, endedAt }]) =>
      stage === "running" && endedAt === null && live.some(({ id }) => id === session)
        ? { member, call, text: clip(text, 200) }
        : [],
    );
    return [...commands, ...live.flatMap(runningInBackground)];
  }

  follow(readings: readonly Reading[]): void {
    for (const { session: id, events } of readings) {
      const session = this.#engine.team.get("sessions", id);
      try {
        for (const event of events)
          if (isMember(session) && event.at >= session.memberSince) this.#follow(session, event);
      } catch (error) {
        this.#log("A member's commands could not be followed", error);
      }
    }
    const { team } = this.#engine;
    if (team.values.lingering.length > 0 && endedAmong(team, this.running()).length > 0)
      this.#engine.run(followLingering, this.running());
    const hasEnded = [...this.#commands.values()].some((it) => it.endedAt !== null && it.stage !== "settled");
    if (!this.isBusy && (hasEnded || this.#isCatchingUp)) void this.look();
  }

  /** Resolves when every commit that has been made so far has its maker, if it is to get one. */
  look(): Promise<void> {
    this.#waiting++;
    this.#looks = this.#looks
      .then(() => this.#look())
      .catch((error) => void (this.#leaving.aborted || this.#log("The latest commits could not be looked at", error)))
      .finally(() => this.#waiting--);
    return this.#looks;
  }

  #add(call: string, session: MemberSession, command: ShellCommand, startedAt: number, more: Partial<Watched> = {}) {
    const usual = { member: session.member, session: session.id, subagent: null, hadLook: false, endedAt: null };
    this.#commands.set(call, { ...command, ...usual, startedAt, stage: "running", ...more });
  }

  #end(at: number, isIt: (command: Watched, call: string) => boolean): void {
    for (const [call, command] of this.#commands)
      if (command.endedAt === null && isIt(command, call)) Object.assign(command, { endedAt: at, stage: "running" });
  }

  #follow(session: MemberSession, event: TranscriptEvent): void {
    const { at } = event;
    if (event.kind === "model_step") {
      const stage = running(session)?.linked && !this.#isCatchingUp ? "announced" : "running";
      for (const { id, command } of event.calls)
        if (command && !this.#commands.has(id)) this.#add(id, session, command, at, { stage });
    }
    if (event.kind === "results") {
      for (const { call, wasRefused } of event.results) if (wasRefused) this.#commands.delete(call);
      this.#end(at, (_, call) => event.results.some((result) => result.call === call));
    }
    if (event.kind === "halted") this.#end(at, (it) => it.session === session.id && it.subagent === null);
    if ("subagents" in event)
      this.#end(at, ({ subagent }) => event.subagents?.some(({ id }) => id === subagent) ?? false);
  }

  async #look(): Promise<void> {
    const ended = [...this.#commands.values()].filter(({ endedAt, stage }) => endedAt !== null && stage !== "settled");
    const made = [];
    for (const checkout of checkoutsOf(this.#project)) {
      for (const commit of await this.#newIn(checkout)) {
        const suspects = [...this.#commands.values()].flatMap((it) => this.#suspect(it, commit, checkout) ?? []);
        made.push({ ...commit, by: makersAmong(suspects, commit.subject) });
      }
    }
    if (this.#leaving.aborted) return;
    if (made.length > 0) this.#engine.run(commitsMade, made);
    for (const command of ended) {
      command.stage = "settled";
      this.#notePushes(command);
    }
    this.#isCatchingUp = false;
    const { team } = this.#engine;
    for (const [call, { session, subagent, startedAt, endedAt }] of this.#commands) {
      // One that waits at a dialog may do so for hours.
      const isOpen = endedAt === null && subagent === null && running(team.find("sessions", session));
      if (!isOpen && team.now - (endedAt ?? startedAt) > REMEMBERED_FOR) this.#commands.delete(call);
    }
  }

  #notePushes(command: Watched): void {
    const uses = command.text.includes("push") ? this.#usesOf(command) : [];
    const targets = uses.flatMap((use) => (use.kind === "pushes" ? targetOf(use, command) : []));
    // `git push . step:main` only moves a branch of this repository's.
    const isHere = (target: string | null) =>
      target !== null && isAbsolute(target) && homeOf(target).gitDir === this.#project.gitDir;
    const outward = targets.filter((target) => !isHere(target));
    if (outward.length > 0)
      this.#engine.run(
        pushEnded,
        outward.filter((target) => target !== null),
      );
  }

  async #newIn(checkout: Checkout): Promise<MadeCommit[]> {
    const [last, stamp] = [this.#checkouts.get(checkout.gitDir), reflogStamp(checkout)];
    if (last?.stamp === stamp) return [];
    if (!last) this.#checkouts.set(checkout.gitDir, { stamp, commits: new Set() });
    const all = await commitsMadeIn(checkout);
    if (!all) return [];
    this.#checkouts.set(checkout.gitDir, { stamp, commits: new Set(all.map(({ commit }) => commit)) });
    return all.filter(({ commit }) => !last?.commits.has(commit));
  }

  #suspect(command: Watched, { at }: MadeCommit, checkout: Checkout): Suspect | null {
    const { member, text, stage, hadLook, startedAt, endedAt } = command;
    // Git keeps whole seconds.
    const isInTime = at + SECOND > startedAt && at <= (endedAt ?? at);
    if (stage === "announced" || (!hadLook && !isInTime)) return null;
    if (stage === "settled" && !text.includes("commit")) return null;
    const here = this.#usesOf(command).filter(
      ({ folder }) => folder === null || checkoutOf(folder) === checkout.folder,
    );
    const use = (["commits", "may_commit"] as const).find((kind) => here.some((it) => it.kind === kind));
    return use ? { member, text, use, wasRunning: stage === "running" } : null;
  }

  #usesOf(command: Watched): GitUse[] {
    command.uses ??= gitUses(command.text, whereIn(this.#project, command.folder, command.shell));
    return command.uses;
  }
}

/** A remote's name or address as it is, and a folder in full. */
function targetOf({ target, folder }: GitUse & { kind: "pushes" }, command: ShellCommand): string | null {
  const path = target?.match(/[\\/]|^\.\.?$/)
    ? resolve(checkoutOf(folder ?? command.folder) ?? command.folder, target)
    : null;
  return path && existsSync(path) ? path : target;
}
