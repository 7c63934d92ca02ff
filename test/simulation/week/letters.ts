import { jobOfMessage } from "../../../src/team/mail/job-mail.ts";

function handoffIn(team, id) {
  const { from, text, report: reportId } = team.get("handoffs", id);
  const report = reportId && team.get("reports", reportId);
  return { kind: "handoff", from, text, verdict: report?.verdict, commit: report?.commit };
}

/** What `read` gives of an assignment that a reminder or a brief lists. */
function itemOf(team, { source }) {
  if (source.startsWith("H")) return handoffIn(team, source);
  return source.startsWith("M") ? letterOf(team, team.get("messages", source)) : [];
}

function detailsOf(team, { to, content }) {
  if (content.kind === "handoff") return handoffIn(team, content.handoff);
  if (content.kind === "words") return { text: team.get("words", content.words).text };
  if (content.kind === "recalled") return { job: content.job };
  if (content.kind === "proof_failed") return { commit: team.get("reports", content.report).commit };
  const listed =
    content.kind === "brief"
      ? team.open("assignments").filter((it) => it.member === to && it.isOwed)
      : (content.assignments ?? []).map((id) => team.get("assignments", id)).filter((it) => it.what);
  return { items: listed.flatMap((it) => itemOf(team, it)) };
}

/** What the text of a message tells its receiver, as data. A member knows no more of the service's state than this. */
export const letterOf = (team, message) => ({
  ...message.content,
  job: jobOfMessage(team, message),
  ...detailsOf(team, message),
});
