// The supervisor's records of its background sessions, running or not.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod";
import { readJson } from "../project/files.ts";

const record = z.object({
  name: z.string().catch(""),
  sessionId: z.string(),
  cwd: z.string().catch(""),
  createdAt: z.string(),
  /** Among others "stopped", "crashed" while it waits to be respawned, and "failed". */
  state: z.string().catch(""),
  detail: z.string().catch(""),
  respawnFlags: z.array(z.string()).catch([]),
});

export type Job = z.infer<typeof record> & { id: string };

export function jobWithId(config: string, id: string): Job | undefined {
  const job = record.safeParse(readJson(join(config, "jobs", id, "state.json"))).data;
  return job && { ...job, id };
}

export function jobsIn(config: string): Job[] {
  try {
    return readdirSync(join(config, "jobs")).flatMap((id) => jobWithId(config, id) ?? []);
  } catch {
    return [];
  }
}
