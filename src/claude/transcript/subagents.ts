// How a subagent's end shows in its parent's transcript.
import type { Subagent } from "../../team/core/records/sessions.ts";
import type { Entry } from "./entries.ts";

const NOTICE =
  /<task-id>([^<]*)<\/task-id>(?:\s*<[\w-]+>[^<]*<\/[\w-]+>){0,5}?\s*<status>(\w+)<\/status>\s*<summary>Agent /g;

/** One that ran in the background. A background command gets the same notice, with another summary. */
export const subagentsInNotice = (text: string): Subagent[] =>
  [...text.matchAll(NOTICE)].map(([, id = "", status]) => ({ id, hasFinished: status === "completed" }));

/** One that its parent waited for. The result of one that died does not name it, so it goes by its call. */
export function subagentsInResults({ message, toolUseResult: outcome }: Entry): Subagent[] {
  if (outcome?.agentId && outcome.status === "completed") return [{ id: outcome.agentId, hasFinished: true }];
  return (message?.content ?? []).flatMap(({ is_error: isError, content, tool_use_id: id = "" }) =>
    isError && /^\W*(?:\w+>)?Agent terminated early/.test(String(content)) ? { id, hasFinished: false } : [],
  );
}
