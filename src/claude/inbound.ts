import type { Running } from "../team/core/records/sessions.ts";
import type { Listed } from "./listing.ts";
import { settingsFiles, settingsIn } from "./settings.ts";

/** Whether a session has an inbox, and what the owner's `crossSessionInbound` setting does with mail to it. */
export function inboxOf(listed: Listed, root: string): Running["inbox"] {
  if (!listed.messagingSocketPath) return "none";
  const files = new Set([listed.cwd, root].flatMap((folder) => settingsFiles(listed.config, folder)));
  const values = [...files].map((file) => settingsIn(file).crossSessionInbound);
  if (values.includes("refuse")) return "refuses";
  return values.includes("hold") ? "holds" : "open";
}
