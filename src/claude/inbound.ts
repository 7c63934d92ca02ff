import { join } from "node:path";
import * as z from "zod";
import { readJson } from "../project/files.ts";
import type { Running } from "../team/roster.ts";
import type { Listed } from "./listing.ts";

const settings = z.object({ crossSessionInbound: z.string() });

const managedFolder: Partial<Record<NodeJS.Platform, string>> = {
  darwin: "/Library/Application Support/ClaudeCode",
  win32: "C:\\Program Files\\ClaudeCode",
};

/** Whether a session has an inbox, and what the owner's `crossSessionInbound` setting does with mail to it. */
export function inboxOf(listed: Listed, root: string): Running["inbox"] {
  if (!listed.messagingSocketPath) return "none";
  const folders = [...new Set([listed.cwd, root])].map((folder) => join(folder, ".claude"));
  const files = [
    join(managedFolder[process.platform] ?? "/etc/claude-code", "managed-settings.json"),
    ...folders.flatMap((folder) => [join(folder, "settings.local.json"), join(folder, "settings.json")]),
    join(listed.config, "settings.json"),
  ];
  const values = files.map((file) => settings.safeParse(readJson(file)).data?.crossSessionInbound);
  if (values.includes("refuse")) return "refuses";
  return values.includes("hold") ? "holds" : "open";
}
