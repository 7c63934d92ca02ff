// Holds off the computer's idle sleep while work is open.

import { spawn } from "node:child_process";
import { errorCode } from "../../project/files.ts";
import { isWorker } from "../../team/charter/charter.ts";
import type { Team } from "../../team/core/draft.ts";
import type { Engine } from "./engine.ts";

/** `failure` resolves with null once sleep is held off, or with why it is not. */
export type SleepHold = { failure: Promise<string | null>; release(): void };

const ON_WINDOWS = [
  `$power = Add-Type -Name Power -PassThru -MemberDefinition '[DllImport("kernel32.dll")] public static extern uint SetThreadExecutionState(uint flags);'`,
  // ES_CONTINUOUS and ES_SYSTEM_REQUIRED.
  "if ($power::SetThreadExecutionState(2147483649) -eq 0) { exit 1 }",
  "while (($line = [Console]::In.ReadLine()) -ne $null) { [Console]::Out.WriteLine($line) }",
].join("; ");

/** Each echoes its input once it holds off sleep. It runs until that is closed, so it ends with the service, however that ends. */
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

export function holdAwake(): SleepHold {
  const [name, ...args] = inhibitorOn(process.platform);
  const child = spawn(name, args, { stdio: ["pipe", "pipe", "ignore"], windowsHide: true });
  child.stdin.on("error", () => {}).write("\n");
  const failure = new Promise<string | null>((resolve) => {
    child.stdout.once("data", () => resolve(null));
    child.on("error", (error) =>
      resolve(`${name}: ${errorCode(error) === "ENOENT" ? "not installed" : error.message}`),
    );
    child.on("exit", (code) => resolve(code === 0 ? null : `${name}: exit ${code}`));
  });
  return { failure, release: () => child.stdin.destroy() };
}

/** A job that waits for an answer counts, since the phone's answer needs a computer that is awake. */
const hasOpenWork = (team: Team): boolean =>
  team.open("jobs").length > 0 ||
  team
    .open("assignments")
    .some(({ member, isOwed, hasStalled }) => isOwed && !hasStalled && isWorker(team.charter, member));

export class Awake {
  /** Null while no work is open. */
  hold: SleepHold | null = null;

  constructor({ engine, holdAwake, leaving }: { engine: Engine; holdAwake(): SleepHold; leaving: AbortSignal }) {
    engine.onDecided(() => {
      const { team } = engine;
      if (team.values.charter?.settings.stayAwake && hasOpenWork(team)) this.hold ??= holdAwake();
      else this.#letGo();
    });
    leaving.addEventListener("abort", () => this.#letGo());
  }

  #letGo(): void {
    this.hold?.release();
    this.hold = null;
  }
}
