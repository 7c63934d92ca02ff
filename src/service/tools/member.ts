// The tools that every member has.
import * as z from "zod";
import { statusShown } from "../../team/owner/seen.ts";
import { withdraw } from "../../team/questions/questions.ts";
import { handOver } from "../../team/recovery/restarts.ts";
import { isChief, memberIn } from "../../team/sessions/roster.ts";
import { leadOf } from "../../team/work/pieces.ts";
import { report } from "../../team/work/reports.ts";
import { latestWords, sizeAdvice } from "../../writing/model/chief-notes.ts";
import { provenance } from "../../writing/model/hook-notes.ts";
import { fullText } from "../../writing/model/post.ts";
import { statusBlocks } from "../../writing/owner/status-page.ts";
import { lookUp } from "../commands/replies.ts";
import { thePage } from "../hooks/must-show.ts";
import { BRIEFLY } from "../observe/observer.ts";
import { pinClaims } from "../proof/claims.ts";
import { questionNumber, tool } from "./tool.ts";

export const statusTool = tool(
  "status",
  "The team's status page, true now.",
  {},
  async ({ service, session, catchUp, chat }) => {
    const { engine, backstop } = service;
    if (!isChief(engine.team, session)) return chat(statusBlocks(engine.team));
    await catchUp(BRIEFLY);
    const { team } = engine;
    const page = chat(statusBlocks(team));
    backstop.require(session.id, "page", thePage(team));
    engine.run(statusShown, { inChat: true, whole: true });
    return `${page}\n\n---\nFor you, not for the page. ${sizeAdvice(team, team.get("sessions", session.id))}${latestWords(team, 80)}`;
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
    summary: z.string(),
    proof: z.array(claim).max(50).nullish(),
    next: z.string().nullish().describe("The member who takes it from here"),
    verdict: z.enum(["PASS", "FIX", "STOP"]).nullish().describe("For a review. Name its commit and your review file"),
    notes: z.array(z.string()).max(10).nullish().describe("A review's non-blocking notes, as optional questions"),
  },
  async ({ service, run, session, catchUp }, { summary, proof, next, verdict, notes }) => {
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
      verdict: verdict ?? null,
      notes: notes ?? [],
    });
    const { team } = service.engine;
    const filed = team.get("reports", id);
    const isChecked = filed.state !== "claimed";
    const lead = verdict ? filed : leadOf(team, filed);
    const joins =
      lead.id === id ? "" : ` It adds to the work that ${lead.by} reported in ${lead.id}, and is not listed apart.`;
    const fate = isChecked
      ? "Its proof is being checked; you hear again only if it fails."
      : "It has no proof, so the owner sees it as claimed, not verified.";
    return `Report ${id} is filed.${joins} ${fate} ${sizeAdvice(team, team.get("sessions", session.id))}`;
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
  "The exact text of the owner's words (W12), a message (M40) or a hand-off (H3).",
  { id: z.string() },
  ({ service: { engine }, session }, { id }) => {
    const { team } = engine;
    memberIn(team, session.id);
    const { words, handoff, message } = lookUp(team, id);
    if (handoff) return `From ${handoff.from} to ${handoff.to}:\n${handoff.text}`;
    if (words) return [`${provenance(words)}:`, words.text, ...words.images].join("\n");
    return fullText(team, message) + (message.reply ? `\n\n[The reply of ${message.to}]\n${message.reply.text}` : "");
  },
);
