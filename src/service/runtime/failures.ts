import { databasePath } from "../../api/address.ts";
import { isStorageFault, messageOf } from "../../project/files.ts";
import { Refused } from "../../team/core/refusal.ts";
import { describeRefusal } from "../../writing/owner/refusals.ts";
import { languageIn, type Service } from "./service.ts";

/** Why something was not done, in the team's language. It reads the same in a terminal, a chat, the status and the desk. */
export function describeFailure({ engine, project }: Service, error: unknown): string {
  const language = languageIn(engine.team);
  return error instanceof Refused
    ? describeRefusal(error.refusal, language)
    : messageOf(error, databasePath(project), language);
}

/** The log tells a fault of the disk from one of ours. */
export function logFailedRequest({ log }: Service, request: string, error: unknown): void {
  log(isStorageFault(error) ? `The disk refused the request ${request}` : `The request ${request} failed`, error);
}
