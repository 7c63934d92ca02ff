// The tools that only the chief has.

import * as z from "zod";
import { actionArguments } from "../../api/commands.ts";
import { attachAnswer } from "../../team/authority/answers.ts";
import { refuse } from "../../team/core/refusal.ts";
import { clip } from "../../team/core/text.ts";
import { type Mailed, relay, send, wordsIn } from "../../team/mail/messages.ts";
import { newsOfQuestion } from "../../team/mail/news.ts";
import { chiefActs, wordsBehind } from "../../team/owner/actions.ts";
import { explain, giveFact } from "../../team/questions/questions.ts";
import { chiefCannotRestart } from "../../team/recovery/restart-ways.ts";
import { chiefBeginsRestart } from "../../team/recovery/restarts.ts";
import { chiefIn } from "../../team/sessions/roster.ts";
import { revisePlan } from "../../team/work/plan.ts";
import { describeAnswer } from "../../writing/owner/confirmations.ts";
import { leftOutBlocks } from "../../writing/owner/delivery.ts";
import { paragraph } from "../../writing/render/document.ts";
import { actionOf, parseArguments } from "../commands/arguments.ts";
import { afterAction, departure, peekAt, restartProgress } from "../commands/replies.ts";
import { handToChief, theFreeze, whereItWent } from "../hooks/must-show.ts";
import { openDesk } from "../web/sign-in.ts";
import { AlertStep, followsTest, takeAlertStep } from "./alert-test.ts";
import { questionNumber, tool, type Use } from "./tool.ts";

/** `relay` explains these two for all the tools that cite the owner. */
export const citing = { words: z.string().optional(), excerpt: z.string().optional() };

/** Until the transcript has caught up, "the latest" could be the message before the one that the chief means. */
export async function awaitWords({ service, session, catchUp }: Use, id: string | undefined): Promise<void> {
  chiefIn(service.engine.team, session.id);
  if (id && service.engine.team.find("words", id)) return;
  if (!(await catchUp()) && !id) refuse({ code: "no_words" });
}

async function receipt({ service, chat }: Use, { message, repeat }: Mailed): Promise<string> {
  return `${repeat ? "Not sent again: they have been sent this already. " : ""}${chat(await departure(service, [message]))}`;
}

/** The owner has to hear what was left out of their words, and if they cannot arrive. */
function mustKnow({ service: { engine, backstop }, session, chat }: Use, id: string): string[] {
  backstop.require(session.id, id, whereItWent(id));
  return leftOutBlocks(engine.team, engine.team.get("messages", id)).map((block) => chat([block]));
}

/** The chief has the question that its call raised, and need not be woken for it. */
function handOverQuestion({ service, session }: Use, number: number | null): void {
  if (number !== null) handToChief(service, session.id, { news: [newsOfQuestion(number)], numbers: [number] });
}

export const relayTool = tool(
  "relay",
  "Pass the owner's question or remark to a member exactly: all of it, unless some is not for them. Its reply comes back to you.",
  {
    to: z.string(),
    words: citing.words.describe("An id such as W12. Default: the owner's latest here"),
    excerpt: citing.excerpt.describe("Only these whole sentences of them, copied exactly"),
    note: z.string().optional().describe("Your own context. It follows the quote, marked as yours"),
  },
  async (use, args) => {
    const { service, session } = use;
    await awaitWords(use, args.words);
    const mailed = use.run(relay, { session: session.id, ...args });
    const journey = await receipt(use, mailed);
    const message = service.engine.team.get("messages", mailed.message);
    const { text } = service.engine.team.get("words", wordsIn(message) ?? "");
    return [
      `The words that went begin: ${clip(text, 80)}\nTell the owner, in a line or two:`,
      journey,
      ...mustKnow(use, message.id),
    ].join("\n");
  },
);

export const sendTool = tool(
  "send",
  "Send a member your own words, marked as yours. Never for what the owner said.",
  { to: z.string(), text: z.string() },
  (use, args) => receipt(use, use.run(send, { session: use.session.id, ...args })),
);

export const answerTool = tool(
  "answer",
  "For a question: attach the owner's words as its answer, or tell the asker a fact, or explain it.",
  {
    number: questionNumber,
    also: z.array(questionNumber).max(50).optional().describe("Other questions the same words answer"),
    ...citing,
    fact: z.string().optional().describe("What you looked up. It closes nothing"),
    explain: z.string().optional().describe("Plain words, in the owner's language"),
  },
  async (use, { number, also = [], words: id, excerpt: part, fact, explain: explanation }) => {
    const { service, run, chat } = use;
    const session = use.session.id;
    if ([id ?? part, fact, explanation].filter((it) => it !== undefined).length > 1) {
      refuse({ code: "bad_arguments", detail: "give only one of words, fact and explain." });
    }
    if (explanation !== undefined) {
      run(explain, { session, number, text: explanation });
      return `Your explanation is shown with question ${number}.`;
    }
    if (fact !== undefined) {
      const message = run(giveFact, { session, number, text: fact });
      return `${await receipt(use, { message, repeat: false })}\nQuestion ${number} stays open until its asker withdraws it.`;
    }
    await awaitWords(use, id);
    const answers = run(attachAnswer, { session, numbers: [number, ...also], words: id, excerpt: part });
    const messages = answers.flatMap((it) => it.message ?? []);
    const journey = await departure(service, messages);
    const recorded = answers.map((it) => paragraph(describeAnswer(service.engine.team, it)));
    return [chat([...recorded, ...journey]), ...new Set(messages.flatMap((it) => mustKnow(use, it)))].join("\n");
  },
);

export const peekTool = tool(
  "peek",
  "A member's state and last lines, without waking it.",
  { name: z.string() },
  ({ service, session, chat }, { name }) => {
    chiefIn(service.engine.team, session.id);
    return chat(peekAt(service, name).blocks);
  },
);

export const restartTool = tool(
  "restart",
  "Begin a member's restart.",
  { name: z.string(), byHand: z.boolean().optional().describe("You lack the app's tools for it") },
  async (use, { name, byHand }) => {
    use.run(byHand ? chiefCannotRestart : chiefBeginsRestart, { session: use.session.id, name });
    const { json, blocks } = await restartProgress(use.service, name);
    handOverQuestion(use, json.question);
    return use.chat(blocks);
  },
);

const roadmapItem = z.object({ what: z.string(), state: z.enum(["done", "now", "next", "later"]) });

export const planTool = tool(
  "plan",
  "Store your notes, a summary for the page, or plans beyond the jobs. Each replaces the old one.",
  {
    summary: z.string().optional(),
    next: z
      .array(z.object({ who: z.string(), what: z.string() }))
      .max(20)
      .optional(),
    roadmap: z
      .array(z.object({ stage: z.string(), items: z.array(roadmapItem).max(50) }))
      .max(30)
      .optional(),
    notes: z.string().max(6000).optional().describe("What the owner taught you and what you promised, for a new chief"),
  },
  ({ run, session }, args) => {
    run(revisePlan, { session: session.id, ...args });
    return "Kept.";
  },
);

export const actTool = tool(
  "act",
  "Do what the owner has just asked for. start runs everyone, or one, new or not; freeze stops all work, or one member's; pause only stops waking; carry_on lifts both and resends what stalled; dismiss drops a member's open work; allow keeps their words as a permission, or with no kind or command as a rule.",
  {
    ...actionArguments.shape,
    action: z.enum([...actionArguments.shape.action.options, "open_desk", "test_alert"]),
    ...citing,
  },
  async (use, { action: name, ...args }) => {
    const { engine, backstop } = use.service;
    if (name !== "freeze") await awaitWords(use, args.words);
    if (name === "open_desk") {
      wordsBehind(engine.team, { session: use.session.id, words: args.words });
      return openDesk(use.service);
    }
    if (name === "test_alert") {
      const { at } = wordsBehind(engine.team, { session: use.session.id, words: args.words });
      const step = parseArguments(z.object({ value: AlertStep }), { value: args.value || "test" }).value;
      return takeAlertStep(use, "act", step, followsTest(engine.team, at));
    }
    const action = actionOf({ action: name, ...args }, engine.team.charter.settings.language);
    const acted = use.run(chiefActs, { session: use.session.id, action, words: args.words, excerpt: args.excerpt });
    handOverQuestion(use, acted.approval);
    const { blocks } = await afterAction(use.service, action, acted);
    if (action.kind === "freeze") backstop.require(use.session.id, "freeze", theFreeze);
    return use.chat(blocks);
  },
);
