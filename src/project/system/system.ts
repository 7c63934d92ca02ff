// All that differs between Linux, macOS and Windows. `index.ts` chooses the system that this is.
import type { ChildProcess } from "node:child_process";

export type System = {
  name: "linux" | "macos" | "windows";
  /** It has `sh`, process groups, file modes and sockets that are files. */
  isPosix: boolean;
  userFolders(): UserFolders;
  processes: Processes;
  /** The first program of that name in the folders of `path`. */
  findProgram(name: string, path: string): Program | null;
  /**
   * Starts one of the owner's commands. It fails if any part of a pipeline does, and exits with 127 for an unknown
   * program.
   */
  startInShell(command: string, options: ShellOptions): ShellRun;
  /** Ends a process that was started detached, and all that it has started. */
  endTree(pid: number, signal: NodeJS.Signals): void;
  /** The program that shows notifications. */
  notifier: string;
  /** The text is always data, as an argument or a variable, and never part of a script. */
  notification(notice: Notice): Omit<Invocation, "program">;
  /** The hold ends with this process, however that ends. */
  holdAwake(): SleepHold;
  /** Takes a URL as its last argument. Null if there is no screen to open it on. */
  browser(): Program | null;
};

/** `former` held both state and data in an earlier release. */
export type UserFolders = { state: string; data: string; former: readonly string[] };

/** A file to spawn without a shell, and the arguments that it takes to start. */
export type Program = readonly [file: string, ...args: string[]];

/** `env` is added to that of this process. */
export type Invocation = { program: string; args: string[]; env?: Record<string, string> };

/** A pid alone proves nothing: it may have been given to another process since. */
export type Identity = { pid: number; startedAt: number; procStart?: string | undefined };

export type Processes = {
  isAlive(identity: Identity): boolean;
  /** Of this process, nearest first. */
  ancestors(): number[];
  /** Without the program's own name. */
  argumentsOf(pid: number): string[];
  ownIdentity(): Identity;
  /** Stopped by a signal or a debugger, as far as the system shows. */
  isSuspended(pid: number): boolean;
};

export type ShellOptions = { cwd: string; env: NodeJS.ProcessEnv };

/** `endAll` ends the shell and all that it has started. That also happens when this process dies. */
export type ShellRun = { child: ChildProcess; endAll(): void };

export type Notice = { title: string; body: string; isUrgent: boolean };

/** `failure` resolves with null once sleep is held off, or with why it is not. */
export type SleepHold = { failure: Promise<string | null>; release(): void };
