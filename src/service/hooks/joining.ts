// The hooks' part when a chat becomes a member by what the owner types in it.

import type { HookReply } from "../../agent/hook.ts";
import { sameName } from "../../team/charter/names.ts";
import type { Team } from "../../team/core/draft.ts";
import type { Session } from "../../team/core/records/sessions.ts";
import { askToJoin, nameGiven } from "../../team/sessions/joining.ts";
import * as notes from "../../writing/model/hook-notes.ts";
import { whyNotJoined } from "../../writing/owner/joining.ts";
import { BRIEFLY } from "../observe/observer.ts";
import { languageIn, type Service } from "../runtime/service.ts";

/** For a background session to stop. A link waits only a little longer for a hook. */
const GIVING_WAY_MS = 5000;

export function answerJoin(service: Service, { id, name: chat }: Session, name: string): HookReply {
  const { engine } = service;
  const unjoined = engine.run(askToJoin, { session: id, name });
  if (!unjoined) return { context: notes.JOINING };
  const notice = whyNotJoined(engine.team, chat, unjoined, languageIn(engine.team));
  return { notice, context: notes.notJoined(notice), title: takeName(service, engine.team.get("sessions", id)) };
}

/**
 * A prompt that has yet to reach its transcript may seat it: the join command, or in the app the last answer to setup.
 */
function mayBeSeated(team: Team, id: string): boolean {
  const { charter, setup } = team.values;
  const { join, appChat } = team.get("sessions", id);
  return join?.step === "asked" || (!charter && setup?.session === id && appChat !== null);
}

/** The model's first call after such a prompt waits for the seat, so that its brief comes with that call. */
export async function awaitSeat({ engine, observer }: Service, id: string, call: string): Promise<Session> {
  const isSettled = (team: Team) => !mayBeSeated(team, id);
  if (!isSettled(engine.team)) await observer.catchUpWith(id, call, { ...BRIEFLY, orUntil: isSettled });
  await engine.until((team) => team.get("sessions", id).join?.step !== "typed", GIVING_WAY_MS);
  return engine.team.get("sessions", id);
}

/** Only once the chat has its seat: a guest that had the name would get the seat by that, whoever typed the command. */
export function takeName({ engine, agent }: Service, { id, member, name, join }: Session): string | undefined {
  if (member === null || join?.step !== "seated" || agent.isNameTaken(member, id)) return undefined;
  engine.run(nameGiven, id);
  return sameName(name, member) ? undefined : member;
}
