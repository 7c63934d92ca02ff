import { randomBytes } from "node:crypto";
import { sha256 } from "../../project/sha256.ts";
import { refuse } from "../../team/core/refusal.ts";
import { DESK_PATH, issueTicket, localOrigin, sharedOrigin } from "../../team/owner/desk.ts";
import type { Service } from "../runtime/service.ts";

/** Only its digest is stored, so a copy of the database signs nobody in. */
export const newSecret = (): string => randomBytes(24).toString("base64url");

/** A link that signs one browser in. It is the owner's authority, so it is never given to a session. */
export async function signInLink({ engine, desk }: Service, isForOtherDevice: boolean): Promise<string> {
  if (!engine.team.charter.settings.desk) refuse({ code: "no_desk" });
  await desk.settled();
  const state = engine.team.values.desk;
  if (isForOtherDevice && !state.sharing) refuse({ code: "not_shared" });
  const origin =
    (isForOtherDevice ? sharedOrigin : localOrigin)(state) ?? refuse({ code: "desk_failed", why: state.failure ?? "" });
  const ticket = newSecret();
  engine.run(issueTicket, sha256(ticket));
  return `${origin}${DESK_PATH}enter/${ticket}`;
}

/** For a session that acts on the owner's words. The link goes straight to the browser, and the session is told only how that went. */
export async function openDesk(service: Service): Promise<string> {
  return (await service.openInBrowser(await signInLink(service, false)))
    ? "The desk is open in the owner's browser."
    : "No browser could be opened from here. The owner can run `chief desk` in a terminal.";
}
