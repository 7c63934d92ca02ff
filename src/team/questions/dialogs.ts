// Mirrors a session's own permission dialogs as questions.
import type { Draft, Team } from "../core/draft.ts";
import type { Dialog } from "../core/records/questions.ts";
import { MINUTE } from "../core/time.ts";
import { announce } from "../mail/news.ts";
import { memberIn, running } from "../sessions/roster.ts";
import { closeQuestion, raiseQuestion, subjectOf } from "./questions.ts";

/** A dialog that the owner answers within this wakes nobody. */
export const DIALOG_GRACE = MINUTE;

/** Lists the dialog in the round at once, and returns its number. */
export function dialogShown(team: Draft, dialog: Omit<Dialog, "kind" | "process">): number {
  const session = memberIn(team, dialog.session);
  const subject = { kind: "dialog", process: running(session)?.process ?? "", ...dialog } as const;
  return raiseQuestion(team, session.member, "approval", subject, { quietly: true }).number;
}

export const openDialogs = (team: Team) =>
  team.open("questions").flatMap((question) => {
    const dialog = subjectOf(question, "dialog");
    return dialog ? { question, dialog } : [];
  });

export const hasDialogInRound = (team: Team, session: string): boolean =>
  openDialogs(team).some(({ dialog }) => dialog.session === session);

/** Nothing tells us when a dialog is answered in its own window, except that the session moves on. */
export function followDialogs(team: Draft): void {
  for (const { question, dialog } of openDialogs(team)) {
    const { id, number, askedAt, announced } = question;
    const presence = running(team.get("sessions", dialog.session));
    const hasMovedOn =
      presence?.process !== dialog.process || (presence.activity !== "dialog" && presence.since > askedAt);
    if (hasMovedOn) closeQuestion(team, number, null);
    else if (!announced && team.reached(askedAt + DIALOG_GRACE)) {
      team.update("questions", id, { announced: true });
      announce(team, { kind: "question", number });
    }
  }
}

/** With several dialogs in a row the session stays at a dialog, and only a call's result shows that one is over. */
export function callEnded(team: Draft, session: string, print: string, at: number): void {
  for (const { question, dialog } of openDialogs(team)) {
    if (dialog.session === session && dialog.print === print && at > question.askedAt)
      closeQuestion(team, question.number, null);
  }
}
