import type { Team } from "../../team/core/draft.ts";
import type { Session } from "../../team/core/records/sessions.ts";
import { clip } from "../../team/core/text.ts";
import { deskLink } from "../../team/owner/desk.ts";
import { openQuestions } from "../../team/questions/questions.ts";
import { contextLine, restartReason } from "../../team/recovery/restart-reasons.ts";
import { wordingOf } from "../owner/questions/questions.ts";

// What tools and hooks add for the model alone, in English.

const MOST_QUESTIONS = 10;

export function latestWords(team: Team, length: number): string {
  const words = team.values.lately.words.slice(-5).map((id) => `${id}: ${clip(team.get("words", id).text, length)}`);
  return words.length > 0
    ? `\n\nThe owner's latest words to the chief of staff (\`read\` has each whole):\n${words.join("\n")}`
    : "";
}

/** What a new chief needs besides its notes. A hook's text is cut short, so the questions are only named. */
export function catchUpForChief(team: Team): string {
  const questions = openQuestions(team)
    .slice(0, MOST_QUESTIONS)
    .map((it) => `${it.number}. ${clip(wordingOf(team, it).text, 120)}`);
  const desk = deskLink(team);
  return (
    (desk ? `\n\nThe owner's desk is at ${desk.url} and \`act\` with open_desk signs them in.` : "") +
    latestWords(team, 200) +
    (questions.length > 0 ? `\n\nOpen questions (\`status\` has each in full):\n${questions.join("\n")}` : "")
  );
}

/** Said in a tool's reply, so that no turn is spent on it at full size. Null while none is due. */
export function restartAdvice(team: Team, session: Session): string | null {
  if (restartReason(team, session) !== "size") return null;
  return `A restart is due: your context holds ${session.progress.tokens} tokens, and the line is ${Math.round(contextLine(team, session))}. Hand over now, in this turn, as the chief:restart-ready skill says: save your state, then call \`handover\`.`;
}
