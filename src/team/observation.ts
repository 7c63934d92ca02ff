import { reportUnverified, takeChatAnswers } from "./answers.ts";
import { endTurn, hearReply } from "./assignments.ts";
import type { Draft } from "./draft.ts";
import { RETURN_ADDRESS } from "./names.ts";
import { advance, type Happening } from "./progress.ts";
import { modelReplied, ownerPasted, postArrived } from "./receipts.ts";
import { isChief, isMember, type MemberSession, type Sighting, sessionsSeen } from "./roster.ts";
import { takeSetupAnswers } from "./setup.ts";
import { keepWords } from "./words.ts";

/** What a transcript has gained since its bookmark. */
export type Reading = { session: string; happenings: readonly Happening[]; bookmark: string };

export type Observation = {
  readings: readonly Reading[];
  sightings: readonly Sighting[];
  crashed: readonly string[];
};

/** Transcripts come first, so that a session's last acts count before it is found to be gone. */
export function observe(team: Draft, { readings, sightings, crashed }: Observation): void {
  for (const { session, happenings, bookmark } of readings) {
    for (const happening of happenings) {
      if (team.firstSight(`${session}/${happening.id}`)) follow(team, session, happening);
    }
    team.update("sessions", session, { bookmark });
  }
  sessionsSeen(team, sightings, crashed);
}

function follow(team: Draft, id: string, happening: Happening): void {
  const session = team.update("sessions", id, { progress: advance(team.get("sessions", id).progress, happening) });
  if (isMember(session)) {
    if (happening.at >= session.memberSince) followMember(team, session, happening);
  } else if (happening.kind === "owner_prompt") {
    takeSetupAnswers(team, session, happening.typed.text, happening.at);
  }
}

function followMember(team: Draft, session: MemberSession, happening: Happening): void {
  const { member } = session;
  if ("midTurn" in happening && !happening.midTurn) endTurn(team, session);
  switch (happening.kind) {
    case "owner_prompt": {
      const place = { kind: "chat", member, chief: isChief(team, session) } as const;
      const words = keepWords(team, happening.typed, place, happening.at);
      team.update("sessions", session.id, { latestWords: words.id });
      if (place.chief) takeChatAnswers(team, words);
      else ownerPasted(team, session, words.text);
      break;
    }
    case "other_prompt":
      if (isChief(team, session)) reportUnverified(team, happening.text, happening.at);
      break;
    case "our_post":
      postArrived(team, session, happening.post);
      break;
    case "model_step":
      modelReplied(team, session, happening.at);
      hearReply(team, member, happening.text);
      for (const send of happening.sends) if (send.to === RETURN_ADDRESS) hearReply(team, member, send.text);
      if (happening.last) team.markPageStale();
      break;
    case "turn_ended":
      endTurn(team, session);
      break;
    case "halted":
      team.journal({ kind: "session_halted", member, reason: happening.reason });
      break;
    case "compacted":
      break;
  }
}
