import * as z from "zod";
import { statusShown } from "../../team/page.ts";
import { ask, withdraw } from "../../team/questions.ts";
import { report } from "../../team/reports.ts";
import { isChief, memberIn } from "../../team/roster.ts";
import { clip } from "../../team/text.ts";
import { provenance } from "../../writing/hook-notes.ts";
import { fullText } from "../../writing/post.ts";
import { statusBlocks } from "../../writing/status-page.ts";
import { thePage } from "../owed.ts";
import { lookUp } from "../shared.ts";
import { questionNumber, tool } from "./tool.ts";

export const statusTool = tool(
  "status",
  "The team's status page, true now.",
  {},
  async ({ service, session, catchUp, chat }) => {
    const { engine, backstop } = service;
    if (!isChief(engine.team, session)) return chat(statusBlocks(engine.team));
    await catchUp();
    const { team } = engine;
    const page = chat(statusBlocks(team));
    const words = team.facts.lately.words.slice(-5).map((id) => `${id}: ${clip(team.get("words", id).text, 80)}`);
    backstop.owe(session.id, "page", thePage(team));
    engine.run(statusShown, { inChat: true, whole: true });
    return words.length > 0
      ? `${page}\n\n---\nFor you, not for the page. The owner's latest words to you:\n${words.join("\n")}`
      : page;
  },
);

export const askTool = tool(
  "ask",
  "Put a numbered question to the owner, in plain words that stand alone. Returns at once; you are woken with the answer.",
  {
    question: z.string(),
    recommended: z.string().describe('The answer that "yes" accepts, with its reason'),
    blocks: z.string().nullish().describe("The work that waits for it. Leave out if none does"),
    choices: z.array(z.string()).max(20).nullish(),
    kind: z.enum(["decision", "task"]).nullish().describe("task: something that the owner must do"),
  },
  ({ run, session }, { question, recommended, blocks, choices, kind }) => {
    const asked = {
      kind: kind ?? "decision",
      text: question,
      recommended,
      blocks: blocks ?? null,
      choices: choices ?? [],
    };
    const { number, repeat } = run(ask, { session: session.id, asked });
    const filed = repeat ? "You had asked this already, and it stands as first asked." : "It is with the owner.";
    return `Question ${number}. ${filed} Do not act on it before the answer. Do other work or end your turn: you will be woken.`;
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

export const reportTool = tool(
  "report",
  "Report that a unit of work is finished, with its proof.",
  {
    summary: z.string(),
    proof: z
      .array(
        z.union([
          z.strictObject({ commit: z.string() }),
          z.strictObject({ file: z.string() }),
          z.strictObject({ check: z.string() }),
        ]),
      )
      .max(50)
      .nullish(),
    next: z.string().nullish().describe("The member who takes it from here"),
    verdict: z.enum(["PASS", "FIX", "STOP"]).nullish().describe("For a review"),
  },
  ({ run, session }, { summary, proof, next, verdict }) => {
    const id = run(report, {
      session: session.id,
      summary,
      claims: proof ?? [],
      next: next || null,
      verdict: verdict ?? null,
    });
    return `Report ${id} is filed. The owner sees it as claimed, not verified.`;
  },
);

export const readTool = tool(
  "read",
  "The exact text of the owner's words (W12) or of a message (M40).",
  { id: z.string() },
  ({ service: { engine }, session }, { id }) => {
    const { team } = engine;
    memberIn(team, session.id);
    const { words, message } = lookUp(team, id);
    if (words) return [`${provenance(words)}:`, words.text, ...words.images].join("\n");
    return fullText(team, message) + (message.reply ? `\n\n[The reply of ${message.to}]\n${message.reply.text}` : "");
  },
);
