// The things that the owner must see in the chief's chat, and the few lines that make up for each if it is left out.

import { wentOutBeforeFreeze } from "../../team/authority/went-out.ts";
import type { Team } from "../../team/core/draft.ts";
import type { Given, Message, News } from "../../team/core/records/mail.ts";
import type { Question } from "../../team/core/records/questions.ts";
import type { Report } from "../../team/core/records/work.ts";
import { same } from "../../team/core/text.ts";
import { chiefWasGiven } from "../../team/owner/seen.ts";
import { freezeBlocks } from "../../writing/owner/authority/freeze.ts";
import { describeDelivery, isHeldUp, leftOutBlocks, leftOutOf, whyUnread } from "../../writing/owner/delivery.ts";
import { doneLine, gistOf } from "../../writing/owner/done.ts";
import { newsBlocks, replyLine } from "../../writing/owner/news.ts";
import { wordingOf } from "../../writing/owner/questions/questions.ts";
import { pointerTo, questionBlock } from "../../writing/owner/questions/round.ts";
import { describeTrouble } from "../../writing/owner/troubles.ts";
import type { Block } from "../../writing/render/document.ts";
import { paragraph, render } from "../../writing/render/document.ts";
import { Room } from "../../writing/render/room.ts";
import type { Service } from "../runtime/service.ts";
import { markIn } from "../runtime/service.ts";
import type { MustShow } from "./backstop.ts";
import type { Said } from "./said.ts";

const LONGEST = { question: 600, lines: 8, reply: 240 };

const isShort = (team: Team, block: Block): boolean => {
  const text = render([block], "terminal", markIn(team));
  return text.length <= LONGEST.question && text.split("\n").length <= LONGEST.lines;
};

/** The chief may put a question in its own words or in another language, but a yes to a command needs that command. */
export function isNamed(team: Team, said: Said, question: Question): boolean {
  const { number } = question;
  const { text, call } = wordingOf(team, question);
  const isThere = said.namesQuestion(number, markIn(team)) || (said.hasNumber(number) && said.touchesOn(text));
  return isThere && said.has(call?.text ?? "");
}

export const tellsOfWork = (said: Said, report: Report): boolean =>
  said.hasMostOf(gistOf(report)) || (said.has(report.by) && said.touchesOn(gistOf(report)));

export const keyOf = (news: News): string => JSON.stringify(news);

function missingQuestion(team: Team, said: Said, question: Question): Block[] {
  // One that the chief has met with a fact is about to be withdrawn.
  if (question.outcome || question.lookedUp || isNamed(team, said, question)) return [];
  const block = questionBlock(team, question);
  return [isShort(team, block) ? block : pointerTo(team, question)];
}

export const theNews =
  (news: News): MustShow =>
  (team, said) => {
    const inFull = () => newsBlocks(team, news, new Room(markIn(team), LONGEST.question));
    switch (news.kind) {
      case "question":
        return missingQuestion(team, said, team.get("questions", String(news.number)));
      case "reply": {
        const message = team.get("messages", news.message);
        const { text = "", isRoutine = true } = message.reply ?? {};
        return isRoutine || said.hasMostOf(text) ? [] : [paragraph(replyLine(team, message, LONGEST.reply))];
      }
      case "report": {
        const report = team.get("reports", news.report);
        return tellsOfWork(said, report) ? [] : [paragraph(doneLine(team, report))];
      }
      case "incident": {
        const incident = team.values.incidents.find(({ key }) => key === news.key);
        if (!incident) return [];
        const text = describeTrouble(incident.trouble, team.charter.settings.language);
        return said.has(incident.trouble.member) && said.touchesOn(text) ? [] : inFull();
      }
      case "stuck":
        return whereItWent(news.message)(team, said);
      case "step":
      case "jobs_done":
      case "withdrawn":
        return [];
      default:
        return inFull().filter((block) => "text" in block && !said.hasMostOf(block.text));
    }
  };

/** Of a message that was shared out it is enough to hear who got a part. What went to nobody has to be quoted. */
function tellsOfPart(team: Team, said: Said, message: Message): boolean {
  const leftOut = leftOutOf(team, message);
  return leftOut ? said.hasMostOf(leftOut) : said.has(message.to);
}

/** The owner takes it that their words have arrived, whole, unless they are told otherwise. */
export const whereItWent =
  (id: string): MustShow =>
  (team, said) => {
    const message = team.get("messages", id);
    const why = isHeldUp(team, message) ? whyUnread(team, message) : null;
    return [
      ...(tellsOfPart(team, said, message) ? [] : leftOutBlocks(team, message)),
      ...(why === null || said.hasMostOf(why) ? [] : [paragraph(describeDelivery(team, message))]),
    ];
  };

/** The owner is waiting to hear that it has stopped, and what could not be stopped any more. */
export const theFreeze: MustShow = (team, said) => {
  const commands = [...team.values.lingering, ...wentOutBeforeFreeze(team)].flatMap((it) => it.text ?? []);
  const isTold = commands.every((command) => said.has(command)) && /fr[eo]e?z|stop|凍結|停/i.test(said.text);
  return isTold ? [] : freezeBlocks(team);
};

/** The chief has been handed these outside a digest, so it is not woken for them. Only what was still news must be passed on. */
export function handToChief({ engine, backstop }: Service, session: string, given: Given): void {
  const pending = engine.team.values.news.map(({ item }) => item);
  for (const item of given.news.filter((it) => pending.some((other) => same(it, other))))
    backstop.require(session, keyOf(item), theNews(item));
  engine.run(chiefWasGiven, { ...given, at: engine.team.now });
}
