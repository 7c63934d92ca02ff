// Calls into Windows itself, through Koffi. Each takes microseconds, where PowerShell takes half a second to start.
// It holds no logic, since only Windows and Wine can run it. The offsets are those of 64-bit Windows.
import type * as Koffi from "koffi";
import type { Row } from "./process-table.ts";

export type Kernel = {
  /** Undefined for a process that has gone, or that is closed to this user. */
  rowOf(pid: number): Row | undefined;
  commandLineOf(pid: number): string | undefined;
  /** Puts a process, and all that it starts from now on, in a job that ends with us. Returns how to end it sooner. */
  confine(pid: number): () => void;
  /** Returns whether Windows took it. */
  keepAwake(isWanted: boolean): boolean;
};

function bind() {
  // Only Windows ever loads it. scripts/bundle.mjs points this at the binary in the build.
  const koffi: typeof Koffi = require("koffi");
  const [kernel32, ntdll] = [koffi.load("kernel32.dll"), koffi.load("ntdll.dll")];
  return {
    open: kernel32.func("void *OpenProcess(uint32_t, int, uint32_t)"),
    close: kernel32.func("int CloseHandle(void *)"),
    times: kernel32.func("int GetProcessTimes(void *, void *, void *, void *, void *)"),
    query: ntdll.func("int32_t NtQueryInformationProcess(void *, int, void *, uint32_t, void *)"),
    read: kernel32.func("int ReadProcessMemory(void *, uintptr_t, void *, size_t, void *)"),
    createJob: kernel32.func("void *CreateJobObjectW(void *, void *)"),
    limitJob: kernel32.func("int SetInformationJobObject(void *, int, void *, uint32_t)"),
    joinJob: kernel32.func("int AssignProcessToJobObject(void *, void *)"),
    setExecutionState: kernel32.func("uint32_t SetThreadExecutionState(uint32_t)"),
  };
}

let bound: ReturnType<typeof bind> | undefined;

function windows() {
  bound ??= bind();
  return bound;
}

const ACCESS = { terminate: 0x1, readMemory: 0x10, setQuota: 0x100, query: 0x1000 };

function withProcess<Result>(pid: number, access: number, use: (handle: unknown) => Result): Result | undefined {
  const handle: unknown = windows().open(access, 0, pid);
  if (!handle) return undefined;
  try {
    return use(handle);
  } finally {
    windows().close(handle);
  }
}

/** From PROCESS_BASIC_INFORMATION. Both are 0 if it cannot be had. */
function basicsOf(handle: unknown): { peb: bigint; parent: number } {
  const basics = Buffer.alloc(48);
  windows().query(handle, 0, basics, basics.length, null);
  return { peb: basics.readBigUInt64LE(8), parent: Number(basics.readBigUInt64LE(40)) };
}

/** Windows counts tenths of a microsecond from the year 1601. */
const MS_BEFORE_1970 = 11_644_473_600_000;

function startOf(handle: unknown): number {
  const [created, unwanted] = [Buffer.alloc(8), Buffer.alloc(8)];
  if (!windows().times(handle, created, unwanted, unwanted, unwanted)) return Number.NaN;
  return Number(created.readBigUInt64LE() / 10_000n) - MS_BEFORE_1970;
}

/** The PEB points at RTL_USER_PROCESS_PARAMETERS, whose command line is a length and an address. See winternl.h. */
function commandLineIn(handle: unknown): string {
  const read = (address: bigint, size: number) => {
    const bytes = Buffer.alloc(size);
    windows().read(handle, address, bytes, size, null);
    return bytes;
  };
  const parameters = read(basicsOf(handle).peb + 0x20n, 8).readBigUInt64LE();
  const line = read(parameters + 0x70n, 16);
  return read(line.readBigUInt64LE(8), line.readUInt16LE(0)).toString("utf16le");
}

/** JOBOBJECT_EXTENDED_LIMIT_INFORMATION: its class, its size, and where its flags are. */
const LIMITS = { kind: 9, size: 144, flagsAt: 16 };
const KILL_ON_JOB_CLOSE = 0x2000;

function confine(pid: number): () => void {
  const limits = Buffer.alloc(LIMITS.size);
  limits.writeUInt32LE(KILL_ON_JOB_CLOSE, LIMITS.flagsAt);
  let job: unknown = windows().createJob(null, null);
  windows().limitJob(job, LIMITS.kind, limits, limits.length);
  withProcess(pid, ACCESS.setQuota | ACCESS.terminate, (handle) => windows().joinJob(job, handle));
  return () => {
    // A handle's number is given out again, so it must be closed only once.
    if (job) windows().close(job);
    job = null;
  };
}

const [ES_CONTINUOUS, ES_SYSTEM_REQUIRED] = [0x8000_0000, 0x1];

export const kernel: Kernel = {
  rowOf: (pid) =>
    withProcess(pid, ACCESS.query, (handle) => ({ parent: basicsOf(handle).parent, startedAt: startOf(handle) })),
  commandLineOf: (pid) => withProcess(pid, ACCESS.query | ACCESS.readMemory, commandLineIn),
  confine,
  keepAwake: (isWanted) => windows().setExecutionState(ES_CONTINUOUS + (isWanted ? ES_SYSTEM_REQUIRED : 0)) !== 0,
};
