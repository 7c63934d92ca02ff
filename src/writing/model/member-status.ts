// The status as a worker needs it: its own work first, and nothing that speaks to the owner.

import { OWNER } from "../../team/charter/names.ts";
import type { Team } from "../../team/core/draft.ts";
import type { MemberSession } from "../../team/core/records/sessions.ts";
import { clip } from "../../team/core/text.ts";
import { finishedWork } from "../../team/owner/finished-work.ts";
import type { MemberView } from "../../team/owner/status.ts";
import { memberViews } from "../../team/owner/status.ts";
import { openQuestions, subjectOf } from "../../team/questions/questions.ts";
import { isFrozen } from "../../team/sessions/holds.ts";
import { doneLine } from "../owner/done.ts";
import { wordingOf } from "../owner/questions/questions.ts";
import { CHAT_ROOM, Room } from "../render/room.ts";
import { restartAdvice } from "./chief-notes.ts";
import { openWorkLines } from "./open-work.ts";

function stateOf(team: Team, { name, condition }: MemberView): string {
  if (isFrozen(team, name)) return "frozen by the owner";
  if (condition.state === "waiting") return `waiting for ${condition.for === OWNER ? "the owner" : condition.for}`;
  return condition.state === "stopped" ? `stopped (${condition.reason})` : condition.state;
}

const RECENT = 5;

export function memberStatus(team: Team, session: MemberSession): string {
  const { member } = session;
  const room = new Room(team.charter.settings.mark, CHAT_ROOM);
  const section = (title: string, lines: readonly string[]) => {
    const shown = room.lines(lines);
    return shown.length > 0 ? [title, ...shown].join("\n") : [];
  };
  const asked = openQuestions(team).filter((it) => it.from === member && !subjectOf(it, "review_note"));
  const sections = [
    section("Your open work (`read` has the whole of each):", openWorkLines(team, member)),
    section(
      "The team:",
      memberViews(team).map((view) => `- ${view.name}${view.name === member ? " (you)" : ""}: ${stateOf(team, view)}`),
    ),
    section(
      "Your questions, which the owner has not answered yet:",
      asked.map((it) => `- ${it.number}. ${clip(wordingOf(team, it).text, 200)}`),
    ),
    section(
      "Finished lately:",
      finishedWork(team)
        .slice(-RECENT)
        .map((report) => `- ${doneLine(team, report)}`),
    ),
  ].flat();
  return [...sections, room.omitted > 0 && `${room.omitted} more have no room here.`, restartAdvice(team, session)]
    .filter(Boolean)
    .join("\n\n");
}
