import type { Team } from "../../team/core/draft.ts";
import type { Session } from "../../team/core/records/sessions.ts";
import { clip } from "../../team/core/text.ts";
import { deskLink } from "../../team/owner/desk.ts";
import { openQuestions } from "../../team/questions/questions.ts";
import { contextLine, restartReason } from "../../team/recovery/restart-reasons.ts";
import { wordingOf } from "../owner/questions.ts";
import { describeReason } from "../owner/restarts.ts";

// What tools and hooks add for the model alone, in English.

export function latestWords(team: Team, length: number): string {
  const words = team.values.lately.words.slice(-5).map((id) => `${id}: ${clip(team.get("words", id).text, length)}`);
  return words.length > 0
    ? `\n\nThe owner's latest words to the chief of staff (\`read\` has each whole):\n${words.join("\n")}`
    : "";
}

/** What a new chief needs besides its notes. A hook's text is cut short, so the questions are only named. */
export function catchUpForChief(team: Team): string {
  const questions = openQuestions(team).map((it) => `${it.number}. ${clip(wordingOf(team, it).text, 120)}`);
  const desk = deskLink(team);
  return (
    (desk ? `\n\nThe owner's desk is at ${desk.url} and \`act\` with open_desk signs them in.` : "") +
    latestWords(team, 200) +
    (questions.length > 0 ? `\n\nOpen questions (\`status\` has each in full):\n${questions.join("\n")}` : "")
  );
}

/** Said in a tool's reply, so that no turn is spent on it at full size. */
export function sizeAdvice(team: Team, session: Session): string {
  const reason = restartReason(team, session);
  const { tokens } = session.progress;
  const size =
    tokens === null
      ? ""
      : `Your context holds ${tokens} tokens, and the line for a restart is ${Math.round(contextLine(team, session))}.`;
  if (reason !== "size") return size;
  return `${size} A restart is due: ${describeReason(reason, "en")}. Hand over now, in this turn, as the chief:restart-ready skill says: save your state, then call \`handover\`.`;
}
