import { MINUTE } from "../charter/charter.ts";
import type { Draft, Team } from "../core/draft.ts";
import { announce } from "../mail/news.ts";
import { memberIn, running } from "../sessions/roster.ts";
import { closeQuestion, raiseQuestion, subjectOf } from "./questions.ts";

/** One of Claude Code's own permission dialogs. `print` is that of its tool call. */
export type Prompt = {
  kind: "prompt";
  session: string;
  process: string;
  tool: string;
  text: string;
  folder: string;
  print: string;
};

/** A dialog that the owner answers within this wakes nobody. */
export const DIALOG_GRACE = MINUTE;

/** Lists the dialog in the round at once, and returns its number. */
export function promptShown(team: Draft, prompt: Omit<Prompt, "kind" | "process">): number {
  const session = memberIn(team, prompt.session);
  const subject = { kind: "prompt", process: running(session)?.process ?? "", ...prompt } as const;
  return raiseQuestion(team, session.member, "approval", subject, { quietly: true }).number;
}

export const openPrompts = (team: Team) =>
  team.open("questions").flatMap((question) => {
    const prompt = subjectOf(question, "prompt");
    return prompt ? { question, prompt } : [];
  });

/** Nothing tells us when a dialog is answered in its own window, except that the session moves on. */
export function followPrompts(team: Draft): void {
  for (const { question, prompt } of openPrompts(team)) {
    const { id, number, askedAt, announced } = question;
    const presence = running(team.get("sessions", prompt.session));
    const hasMovedOn =
      presence?.process !== prompt.process || (presence.activity !== "dialog" && presence.since > askedAt);
    if (hasMovedOn) closeQuestion(team, number, null);
    else if (!announced && team.reached(askedAt + DIALOG_GRACE)) {
      team.update("questions", id, { announced: true });
      announce(team, { kind: "question", number });
    }
  }
}

/** With several dialogs in a row the session stays at a dialog, and only a call's result shows that one is over. */
export function callEnded(team: Draft, session: string, print: string, at: number): void {
  for (const { question, prompt } of openPrompts(team)) {
    if (prompt.session === session && prompt.print === print && at > question.askedAt)
      closeQuestion(team, question.number, null);
  }
}
