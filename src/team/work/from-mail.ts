import type { Draft } from "../core/draft.ts";
import type { Message } from "../core/records/mail.ts";
import type { MemberSession } from "../core/records/sessions.ts";
import { endChatter } from "../mail/chatter.ts";
import { jobOfMessage } from "../mail/job-mail.ts";
import { openAssignment } from "./assignments.ts";
import { assign } from "./handoffs.ts";
import { jobTaken, questionSettled } from "./job-links.ts";

/** Opens the assignment that a message brings, once its receiver has read it. */
export function assignFromMail(team: Draft, session: MemberSession, message: Message): void {
  const { id: source, from, content } = message;
  const openedAt = message.attempts[0]?.at ?? message.at;
  const job = jobOfMessage(team, message);
  if (content.kind === "job") jobTaken(team, content.job, openedAt);
  if (job !== null && (content.kind === "answer" || content.kind === "assumed"))
    questionSettled(team, job, content.number);
  if ("words" in content) {
    const what = team.get("words", content.words).text;
    openAssignment(team, session, { from, source, job, what, openedAt, continues: content.kind === "answer" });
    endChatter(team, session.member);
  } else if (content.kind === "handoff") {
    assign(team, session, team.get("handoffs", content.handoff), openedAt);
  } else if (content.kind === "from_chief" || content.kind === "fact") {
    openAssignment(team, session, { from, source, job, what: content.text, openedAt, isOwed: false });
  } else if (["brief", "assumed", "recalled", "lapsed"].includes(content.kind)) {
    openAssignment(team, session, { from, source, job, what: "", openedAt, isOwed: false });
  } else if (content.kind === "proof_failed") {
    const { summary } = team.get("reports", content.report);
    openAssignment(team, session, { from, source, job, what: summary, openedAt, continues: true });
  }
}
