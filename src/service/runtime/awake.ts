// Holds off the computer's idle sleep while work is open.

import { spawn } from "node:child_process";
import { findProgram } from "../../project/programs.ts";
import { isWorker } from "../../team/charter/charter.ts";
import type { Team } from "../../team/core/draft.ts";
import type { Engine } from "./engine.ts";
import type { Log } from "./log.ts";

/** Begins to hold it off, until the function that it returns is called. */
export type HoldAwake = (onFailure: (why: string) => void) => () => void;

const ON_WINDOWS = [
  `$power = Add-Type -Name Power -PassThru -MemberDefinition '[DllImport("kernel32.dll")] public static extern uint SetThreadExecutionState(uint flags);'`,
  // ES_CONTINUOUS and ES_SYSTEM_REQUIRED.
  "if ($power::SetThreadExecutionState(2147483649) -eq 0) { exit 1 }",
  "[Console]::In.ReadToEnd()",
].join("; ");

/** Each runs until its input is closed, so it ends with the service, however that ends. */
export function inhibitorOn(platform: NodeJS.Platform): [program: string, ...args: string[]] {
  if (platform === "darwin") return ["caffeinate", "-i", "cat"];
  if (platform === "win32")
    return [
      "powershell",
      "-NoProfile",
      "-NonInteractive",
      "-EncodedCommand",
      Buffer.from(ON_WINDOWS, "utf16le").toString("base64"),
    ];
  return ["systemd-inhibit", "--what=idle", "--who=chief-of-staff", "--why=The team has open work", "cat"];
}

export const holdAwake: HoldAwake = (onFailure) => {
  const [name, ...args] = inhibitorOn(process.platform);
  const program = findProgram(name);
  if (!program) {
    onFailure(`${name}: not installed`);
    return () => {};
  }
  const child = spawn(program[0], args, { stdio: ["pipe", "ignore", "ignore"], windowsHide: true });
  child.on("error", (error) => onFailure(`${name}: ${error.message}`));
  child.on("exit", (code) => code && onFailure(`${name}: exit ${code}`));
  return () => child.stdin.destroy();
};

/** A job that waits for an answer counts, since the phone's answer needs a computer that is awake. */
const hasOpenWork = (team: Team): boolean =>
  team.open("jobs").length > 0 ||
  team
    .open("assignments")
    .some(({ member, isOwed, hasStalled }) => isOwed && !hasStalled && isWorker(team.charter, member));

export class Awake {
  /** Why the last try failed. */
  failure: string | null = null;
  #release: (() => void) | null = null;

  constructor({
    engine,
    holdAwake,
    log,
    leaving,
  }: { engine: Engine; holdAwake: HoldAwake; log: Log; leaving: AbortSignal }) {
    const onFailure = (why: string) => {
      if (why !== this.failure) log(`The computer cannot be kept awake: ${why}`);
      this.failure = why;
    };
    engine.onDecided(() => {
      const { team } = engine;
      if (team.values.charter?.settings.stayAwake && hasOpenWork(team)) this.#release ??= holdAwake(onFailure);
      else this.#letGo();
    });
    leaving.addEventListener("abort", () => this.#letGo());
  }

  #letGo(): void {
    this.#release?.();
    this.#release = null;
  }
}
