import { readdirSync, statSync } from "node:fs";
import { join, sep } from "node:path";
import * as z from "zod";
import { readJson } from "../project/files.ts";
import { argumentsOf, isAlive } from "../project/processes.ts";
import type { LiveSession, Running } from "../team/core/records/sessions.ts";

const optional = <Schema extends z.ZodType>(schema: Schema) => schema.optional().catch(undefined);

/** `<config>/sessions/<pid>.json`: what `claude agents --json` prints, and more, without its 110 ms and 100 MB. */
const record = z.object({
  pid: z.int().positive(),
  sessionId: z.string().regex(/^[\w-]+$/),
  cwd: z.string(),
  startedAt: z.number(),
  procStart: optional(z.string()),
  /** Set when the process went on to another conversation. */
  sessionSince: optional(z.number()),
  name: optional(z.string()),
  kind: optional(z.string()),
  entrypoint: optional(z.string()),
  hostSessionId: optional(z.string()),
  status: optional(z.string()),
  statusUpdatedAt: optional(z.number()),
  messagingSocketPath: optional(z.string()),
  unwatched: optional(z.boolean()),
  jobId: optional(z.string().regex(/^[\w-]+$/)),
});

export type Listed = z.infer<typeof record> & { config: string };

export const sessionsFolder = (config: string): string => join(config, "sessions");

/** The sessions that Claude Code has on record. A record is removed by a clean exit, and outlives a crash. */
export class Listing {
  #known = new Map<string, { stamp: string; listed: Listed }>();

  /** An unchanged record comes back as the same object. */
  read(configs: Iterable<string>): Listed[] {
    const fresh = new Map<string, { stamp: string; listed: Listed }>();
    for (const config of configs) {
      for (const path of recordsIn(sessionsFolder(config))) {
        const stats = statSync(path, { throwIfNoEntry: false });
        const stamp = `${stats?.mtimeMs}/${stats?.size}`;
        const known = this.#known.get(path);
        const parsed = known?.stamp === stamp ? undefined : record.safeParse(readJson(path)).data;
        // A record caught half written stands as it was.
        const entry = parsed ? { stamp, listed: { ...parsed, config } } : known;
        if (stats && entry) fresh.set(path, entry);
      }
    }
    this.#known = fresh;
    return [...fresh.values()].map((entry) => entry.listed);
  }
}

function recordsIn(folder: string): string[] {
  try {
    return readdirSync(folder).flatMap((name) => (/^\d+\.json$/.test(name) ? folder + sep + name : []));
  } catch {
    return [];
  }
}

/** One record for each running session. When two processes have one conversation open, the first keeps it. */
export function liveSessions(all: readonly Listed[]): Listed[] {
  const holders = new Map<string, Listed>();
  for (const listed of all.filter(isAlive).sort((a, b) => a.startedAt - b.startedAt))
    if (!holders.has(listed.sessionId)) holders.set(listed.sessionId, listed);
  return [...holders.values()];
}

/** For its first tenth of a second, a background session that is being resumed is on record under an id that it never uses. */
export const isProvisional = ({ jobId, sessionId, status }: Listed): boolean =>
  jobId !== undefined && status === undefined && !sessionId.startsWith(jobId);

export const processOf = ({ pid, startedAt, procStart }: Listed): string => `${pid}@${procStart ?? startedAt}`;

export const nameOf = ({ name, sessionId }: Listed): string => name ?? sessionId.slice(0, 8);

export function kindOf({ kind, entrypoint }: Listed): LiveSession["kind"] {
  if (kind === "bg") return "background";
  return entrypoint === undefined || entrypoint === "cli" ? "terminal" : "desktop";
}

/** Any other status, such as a shell left running in the background, is ready for mail. */
export const activityOf = ({ status }: Listed): Running["activity"] =>
  status === "busy" ? "busy" : status === "waiting" ? "dialog" : "idle";

/** SendMessage takes this in place of a name, which other sessions on the machine may share. */
export const addressOf = ({ messagingSocketPath: path }: Listed): string | null => (path ? `uds:${path}` : null);

/**
 * The desktop app's id for a chat, `local_…`. Claude Code records none for a session that the chat's commands start.
 */
export const appChatOf = (listed: Listed): string | null =>
  (kindOf(listed) === "desktop" && listed.hostSessionId) || null;

/** Whatever could have been the process's launch prompt. A background session is handed its own through its job. */
export function launchArguments({ pid, config, jobId }: Listed): string[] {
  const job =
    jobId && z.object({ intent: z.string() }).safeParse(readJson(join(config, "jobs", jobId, "state.json"))).data;
  return [...argumentsOf(pid), ...(job ? [job.intent] : [])];
}

const plainOption =
  /^(--name|-n|--model|--permission-mode|--dangerously-skip-permissions|--resume|-r|--continue|-c)(=|$)/;

/** Other options may be restrictions, and we could not start a replacement with them. A background session's are saved by its supervisor. */
export function launchOf(listed: Listed): LiveSession["launch"] {
  const args = listed.kind === "bg" ? [] : argumentsOf(listed.pid);
  const options = args.filter((arg) => /^--?[a-z][\w-]*(=|$)/i.test(arg));
  return {
    model: args.includes("--model") ? (args[args.indexOf("--model") + 1] ?? null) : null,
    isPlain: options.every((it) => plainOption.test(it)),
    ...(listed.jobId && { job: listed.jobId }),
  };
}
