import type { StartJson } from "../writing/owner/starting.ts";
import { send } from "./requests.ts";
import { statusWords } from "./words/status.ts";

/** With no names, everyone who is not running. It rejects with why a member could not be started. */
export async function startMembers(...names: string[]): Promise<void> {
  const { failed = [] } = (await send("start", { names })) as StartJson;
  if (failed.length > 0)
    throw new Error(failed.map(({ name, why }) => statusWords.value.notStarted(name, why)).join("\n"));
}
