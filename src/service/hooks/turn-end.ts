// The end of a turn: what the owner has now had in front of them, and what our hook must add to that.

import { OWNER } from "../../team/charter/names.ts";
import type { Session } from "../../team/core/records/sessions.ts";
import { same } from "../../team/core/text.ts";
import { newsOfQuestion } from "../../team/mail/news.ts";
import { unseenWork } from "../../team/owner/finished-work.ts";
import { workSeen } from "../../team/owner/seen.ts";
import { openQuestions } from "../../team/questions/questions.ts";
import { questionsPassedOver } from "../../team/questions/rounds.ts";
import { isChief, isMember } from "../../team/sessions/roster.ts";
import { owedBy } from "../../team/work/assignments.ts";
import type { Service } from "../runtime/service.ts";
import { markIn } from "../runtime/service.ts";
import { isNamed, keyOf, tellsOfWork } from "./must-show.ts";

/** Returns the notice for the owner. */
export function closeTurn(service: Service, session: Session, lastMessage: string): string {
  const { engine, backstop } = service;
  const said = backstop.saidBy(session.id, lastMessage);
  const { notice, cut } = backstop.settle(engine.team, session.id, said, markIn(engine.team));
  if (!isMember(session) || !isChief(engine.team, session)) return notice;

  const { team } = engine;
  const unshown = openQuestions(team).filter(
    (it) =>
      cut.includes(keyOf(newsOfQuestion(it.number))) ||
      (team.values.passedOver.includes(it.number) && !isNamed(team, said, it)),
  );
  const passedOver = unshown.map(({ number }) => number);
  if (!same(passedOver, team.values.passedOver)) engine.run(questionsPassedOver, passedOver);

  // What the chief says in reply to the owner has been looked at. What it says unasked may be to an empty room.
  const isToOwner = owedBy(team, session.member).some(({ from }) => from === OWNER);
  const known = isToOwner ? unseenWork(team).filter((it) => it.chiefKnows) : [];
  // A summary that has some of the work stands for all of it. A page with only the rest would look like the whole.
  const seen = known.some((it) => tellsOfWork(said, it)) ? known : [];
  if (seen.length > 0)
    engine.run(
      workSeen,
      seen.map(({ id }) => id),
    );
  return notice;
}
