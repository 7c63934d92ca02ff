// The tools that every member has.

import * as z from "zod";
import { refuse } from "../../team/core/refusal.ts";
import { isWithheldFrom } from "../../team/mail/parts.ts";
import { withdraw } from "../../team/questions/questions.ts";
import { handOver } from "../../team/recovery/restarts.ts";
import { isChief, isMember, memberIn } from "../../team/sessions/roster.ts";
import { leadOf } from "../../team/work/pieces.ts";
import { report } from "../../team/work/reports.ts";
import { latestWords, restartAdvice } from "../../writing/model/chief-notes.ts";
import { jobAfterReport } from "../../writing/model/job-mail.ts";
import { questionInFull, reportInFull, wordsInFull } from "../../writing/model/lookups.ts";
import { memberStatus } from "../../writing/model/member-status.ts";
import { fullText } from "../../writing/model/post.ts";
import { statusPage } from "../../writing/owner/status-page.ts";
import { CHAT_ROOM } from "../../writing/render/room.ts";
import { lookUp } from "../commands/replies.ts";
import { handToChief } from "../hooks/must-show.ts";
import { BRIEFLY } from "../observe/observer.ts";
import { pinClaims } from "../proof/claims.ts";
import { questionNumber, tool } from "./tool.ts";

export const statusTool = tool(
  "status",
  "The team's status page, true now.",
  {},
  async ({ service, session, catchUp, chat }) => {
    const { engine } = service;
    if (!isMember(session)) return chat(statusPage(engine.team, CHAT_ROOM).blocks);
    if (!isChief(engine.team, session)) return memberStatus(engine.team, session);
    await catchUp(BRIEFLY);
    const { team } = engine;
    const { blocks, given } = statusPage(team, CHAT_ROOM);
    const aside = `${restartAdvice(team, team.get("sessions", session.id)) ?? ""}${latestWords(team, 60)}`.trim();
    handToChief(service, session.id, given);
    return [chat(blocks), ...(aside ? [`---\nFor you, not for the owner. ${aside}`] : [])].join("\n\n");
  },
);

export const withdrawTool = tool(
  "withdraw",
  "Take back a question of yours that no longer needs the owner.",
  { number: questionNumber, why: z.string() },
  ({ run, session }, args) => {
    run(withdraw, { session: session.id, ...args });
    return `Question ${args.number} is withdrawn.`;
  },
);

const claim = z.strictObject({
  commit: z.string().optional(),
  pushed: z.string().optional().describe("A commit that is on the remote"),
  file: z.string().optional(),
  check: z.string().optional().describe("The name of a check in the charter"),
});

export const reportTool = tool(
  "report",
  "Report a finished piece of work or a review, after committing. The service checks the proof itself, and wakes you if it fails. Without proof it only informs.",
  {
    summary: z.string().describe("For the owner: what the work does, in a sentence or two, and not how far it has got"),
    proof: z.array(claim).max(50).nullish(),
    next: z.string().nullish().describe("The member who takes it from here"),
    job: z.string().nullish().describe('The job that this finishes, such as J3, or "none"'),
    verdict: z.enum(["PASS", "FIX", "STOP"]).nullish().describe("For a review. Name its commit and your review file"),
    notes: z
      .array(z.string())
      .max(10)
      .nullish()
      .describe("With a verdict: changes that you recommend but that block nothing. The owner rules on each"),
  },
  async ({ service, run, session, catchUp }, { summary, proof, next, job, verdict, notes }) => {
    const { commands } = service.observer;
    await commands.look();
    const pinned = await pinClaims(service, session, proof ?? [], {
      isReview: Boolean(verdict),
      isHandedOn: Boolean(next),
    });
    // The assignment that this report closes, and the end of a push, may still be on their way to the transcript.
    await catchUp(BRIEFLY);
    await commands.look();
    const id = run(report, {
      session: session.id,
      summary,
      ...pinned,
      next: next || null,
      job: job || null,
      verdict: verdict ?? null,
      notes: notes ?? [],
    });
    const { team } = service.engine;
    const filed = team.get("reports", id);
    const lead = verdict ? filed : leadOf(team, filed);
    return [
      `Report ${id} is filed.`,
      lead.id !== id && `It adds to the work that ${lead.by} reported in ${lead.id}, and is not listed apart.`,
      filed.state === "claimed"
        ? "It has no proof, so the owner sees it as claimed, not verified."
        : "Its proof is being checked; you hear again only if it fails.",
      filed.next && `${filed.next} gets it once your turn has ended, so you need not write to them.`,
      jobAfterReport(team, filed),
      restartAdvice(team, team.get("sessions", session.id)),
    ]
      .filter(Boolean)
      .join(" ");
  },
);

export const handoverTool = tool(
  "handover",
  "Ask to be restarted, with the prompt for your replacement: all that lives only in this chat. Commit your work first.",
  { prompt: z.string() },
  async ({ run, session, catchUp }, { prompt }) => {
    await catchUp(BRIEFLY);
    run(handOver, { session: session.id, prompt });
    return "Your hand-over is stored. End your turn and start nothing new. You hear again only if work of yours is uncommitted.";
  },
);

export const readTool = tool(
  "read",
  "The exact text behind any id, such as W12, J1 or, for a question, Q2.",
  { id: z.string() },
  ({ service: { engine }, session }, { id }) => {
    const { team } = engine;
    const { member } = memberIn(team, session.id);
    const found = lookUp(team, id);
    switch (found.kind) {
      case "handoff":
        return `From ${found.handoff.from} to ${found.handoff.to}:\n${found.handoff.text}`;
      case "report":
        return reportInFull(team, found.report);
      case "question":
        return questionInFull(team, found.question);
      case "words":
        if (isWithheldFrom(team, found.words, member)) refuse({ code: "words_withheld", words: found.words.id });
        return wordsInFull(team, found.words);
      case "message": {
        const { reply, to } = found.message;
        return fullText(team, found.message) + (reply ? `\n\n[The reply of ${to}]\n${reply.text}` : "");
      }
    }
  },
);
