// Says at once what will become of a prompt that has the form of answers. They are recorded from the transcript.

import type { HookReply } from "../../agent/hook.ts";
import { readInChat } from "../../team/authority/chat-answers.ts";
import type { Team } from "../../team/core/draft.ts";
import type { MemberSession } from "../../team/core/records/sessions.ts";
import { closedRefusal } from "../../team/questions/questions.ts";
import { isChief } from "../../team/sessions/roster.ts";
import * as notes from "../../writing/model/hook-notes.ts";
import { describeAnswer } from "../../writing/owner/confirmations.ts";
import { howToGrant, notYetGranted } from "../../writing/owner/questions/round.ts";
import { describeRefusal } from "../../writing/owner/refusals.ts";

const MOST_LISTED = 10;

export function noteOnAnswers(team: Team, session: MemberSession, text: string): HookReply {
  const { language } = team.charter.settings;
  const { items, ungranted, near, lapsed } = readInChat(team, session, text, team.now);
  const notice = [
    ...(lapsed ? [describeRefusal(closedRefusal(lapsed), language)] : []),
    ...ungranted.map((number) => (number === near ? notYetGranted : howToGrant)(number, language)),
  ].join("\n");
  const inChiefsChat = isChief(team, session);
  const context = [
    inChiefsChat &&
      items.length > 0 &&
      notes.answerForm(items.slice(0, MOST_LISTED).map((it) => describeAnswer(team, it))),
    notice && notes.notTaken(notice),
    inChiefsChat && near !== undefined && notes.REST_OF_YES,
  ];
  return { notice, context: context.filter(Boolean).join("\n") };
}
