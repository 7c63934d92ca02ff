// How the end of a subagent, or of a command in the background, shows in its session's transcript.
import type { EndedTask } from "../../team/core/records/sessions.ts";
import type { Entry } from "./entries.ts";

const NOTICE =
  /<task-id>([^<]*)<\/task-id>(?:\s*<[\w-]+>[^<]*<\/[\w-]+>){0,5}?\s*<status>(\w+)<\/status>\s*<summary>(Agent )?/g;

const some = (subagents: readonly EndedTask[], commands: readonly EndedTask[]) => ({
  ...(subagents.length > 0 && { subagents }),
  ...(commands.length > 0 && { commands }),
});

/** Those that ran in the background. Only its summary tells a subagent's notice from a command's. */
export function endedInNotice(text: string) {
  const notices = [...text.matchAll(NOTICE)];
  const ended = (isAgent: boolean) =>
    notices.flatMap(([, id = "", status, agent]) =>
      Boolean(agent) === isAgent ? { id, hasFinished: status === "completed" } : [],
    );
  return some(ended(true), ended(false));
}

/** A command that its session stops gets no notice, and one whose end it has asked about need not. */
export function endedInResults(entry: Entry) {
  const { task_id: id, task_type: type, status } = entry.toolUseResult?.task ?? entry.toolUseResult ?? {};
  const hasEnded = id && type === "local_bash" && status !== "running" && status !== "pending";
  return some(subagentsInResults(entry), hasEnded ? [{ id, hasFinished: status === "completed" }] : []);
}

/** One that its parent waited for. The result of one that died does not name it, so it goes by its call. */
function subagentsInResults({ message, toolUseResult: outcome }: Entry): EndedTask[] {
  if (outcome?.agentId && outcome.status === "completed") return [{ id: outcome.agentId, hasFinished: true }];
  return (message?.content ?? []).flatMap(({ is_error: isError, content, tool_use_id: id = "" }) =>
    isError && /^\W*(?:\w+>)?Agent terminated early/.test(String(content)) ? { id, hasFinished: false } : [],
  );
}
