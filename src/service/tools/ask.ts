// The tool with which a member puts a question to the owner, or asks for a command's approval.

import * as z from "zod";
import { quotedCommands } from "../../gate/index.ts";
import { sha256 } from "../../project/sha256.ts";
import { plead } from "../../team/authority/approvals.ts";
import { standingOn } from "../../team/authority/standing.ts";
import type { MemberSession } from "../../team/core/records/sessions.ts";
import { checkText, fold } from "../../team/core/text.ts";
import { isFirstTime } from "../../team/decide.ts";
import { ask } from "../../team/questions/questions.ts";
import { memberIn } from "../../team/sessions/roster.ts";
import * as notes from "../../writing/model/hook-notes.ts";
import { withEffect } from "../hooks/effects.ts";
import { judge } from "../hooks/judging.ts";
import type { Service } from "../runtime/service.ts";
import { tool, type Use } from "./tool.ts";

const WAIT = "Do not act on it before the answer. Do other work or end your turn: you will be woken.";

const callFor = ({ agent, observer }: Service, session: MemberSession, command: string) =>
  agent.shellCall(command, observer.commands.folderOf(session));

async function askToRun({ service, run }: Use, session: MemberSession, command: string, text: string, risk: boolean) {
  const use = callFor(service, session, command);
  const judgement = await judge(service, session, use);
  if (judgement.kind === "forbidden") return notes.forbidden(judgement.why, service.engine.team.charter.members);
  const call = await withEffect(service, session, use, judgement);
  const ruling = run(plead, { session: session.id, call, plea: { from: "member", text, risk } });
  if (ruling.kind === "allow" || ruling.kind === "stand_aside") return notes.NEEDS_NO_ASKING;
  if (ruling.kind !== "refuse") return notes.heldBack(ruling);
  return `Question ${ruling.number}. It is with the owner, and their yes lets you run exactly that command, once. ${WAIT}`;
}

/** A command in the text that the gate would hold even after a yes to the question. */
async function gatedIn(service: Service, session: MemberSession, text: string): Promise<string | null> {
  for (const command of quotedCommands(text)) {
    const judgement = await judge(service, session, callFor(service, session, command));
    if (judgement.kind === "gated" && !standingOn(service.engine.team, session.member, judgement.call)) return command;
  }
  return null;
}

export const askTool = tool(
  "ask",
  "Put a numbered question to the owner, in plain words that stand alone. Returns at once.",
  {
    question: z.string(),
    recommended: z.string().describe('What a "yes" accepts, with its reason. Word the question to suit'),
    blocks: z.string().nullish().describe("The work that waits for it. Leave out if none does"),
    choices: z.array(z.string()).max(20).nullish(),
    kind: z
      .enum(["decision", "task"])
      .nullish()
      .describe("task: something that the owner must do. List its steps, and fence text to copy"),
    risk: z.boolean().nullish().describe("Data, devices, accounts or money are at risk now"),
    command: z.string().nullish().describe("The exact shell command that a yes lets you run"),
  },
  async (use, { question, recommended, blocks, choices, kind, risk, command }) => {
    const { service, run } = use;
    const session = memberIn(service.engine.team, use.session.id);
    if (command)
      return askToRun(use, session, checkText("command", command), checkText("question", question), risk ?? false);
    const quoted = kind === "task" ? null : await gatedIn(service, session, `${question}\n${recommended}`);
    if (quoted && service.engine.run(isFirstTime, `quoted/${session.id}/${sha256(fold(question))}`))
      return notes.quotesGated(quoted);
    const asked = {
      kind: kind ?? "decision",
      text: question,
      recommended,
      blocks: blocks ?? null,
      choices: choices ?? [],
      risk: risk ?? false,
    };
    const { number, repeat } = run(ask, { session: session.id, asked });
    const filed = repeat ? "You had asked this already, and it stands as first asked." : "It is with the owner.";
    return `Question ${number}. ${filed} ${WAIT}`;
  },
);
