// Each piece of news, as the owner should see it.

import type { Team } from "../../team/core/draft.ts";
import type { Message, News } from "../../team/core/records/mail.ts";
import { clip } from "../../team/core/text.ts";
import { closedRefusal, questionNumbered } from "../../team/questions/questions.ts";
import { catalogue, inSentences } from "../render/catalogue.ts";
import type { Block } from "../render/document.ts";
import { paragraph } from "../render/document.ts";
import type { Room } from "../render/room.ts";
import { describeEnded } from "./authority/freeze.ts";
import { deliveryBlocks } from "./delivery.ts";
import { doneLine } from "./done.ts";
import { describeProblem } from "./problems.ts";
import { describeAssumed } from "./questions/decided.ts";
import { howToGrant } from "./questions/round.ts";
import { describeRefusal } from "./refusals.ts";
import { describeMove } from "./starting.ts";
import { describeTrouble } from "./troubles.ts";
import { jobWords } from "./work/jobs.ts";
import { describeBudget } from "./work/spending.ts";

/** Of a reply that has no room. */
const START_OF_REPLY = 1000;
const LONGEST_SUMMARY = 1000;

const phrases = catalogue(
  {
    replies: (name: string) => `${name} replies:`,
    rest: (id: string) => `\`chief read ${id}\` has all of it.`,
    handsOn: (by: string, to: string, summary: string) => `${by} to ${to}: ${summary}`,
    done: (line: string) => `Done by ${line}`,
  },
  {
    replies: (name) => `${name} 回覆：`,
    rest: (id) => `全文請見 \`chief read ${id}\`。`,
    handsOn: (by, to, summary) => `${by} 交給 ${to}：${summary}`,
    done: (line) => `已完成：${line}`,
  },
);

/** A chat gets it as code, to be passed on exactly. Of one that has no room it gets the start. */
export function replyIn(room: Room, team: Team, message: Message, as: "quote" | "code"): Block[] {
  const text = message.reply?.text ?? "";
  const whole = [paragraph(replyHeading(team, message)), { kind: as, text }];
  return room.fits(whole) ? whole : [paragraph(replyLine(team, message, START_OF_REPLY))];
}

export const replyHeading = (team: Team, { to }: Message): string =>
  phrases[team.charter.settings.language].replies(to);

export function replyLine(team: Team, message: Message, longest: number): string {
  const { language } = team.charter.settings;
  const text = message.reply?.text ?? "";
  const rest = text.length > longest ? phrases[language].rest(message.id) : null;
  return inSentences(language, replyHeading(team, message), clip(text, longest), rest);
}

/** A question has no words beyond the round. */
export function newsBlocks(team: Team, news: News, room: Room): Block[] {
  const { language } = team.charter.settings;
  const t = phrases[language];
  switch (news.kind) {
    case "question":
    case "recap":
      return [];
    case "jobs_done":
      return [paragraph(jobWords(language).dry(news.count))];
    case "budget":
      return team.values.budget ? [paragraph(describeBudget(team.values.budget, language))] : [];
    case "assumed":
      return [paragraph(describeAssumed(team, news.number))];
    case "withdrawn":
      return [paragraph(describeRefusal(closedRefusal(questionNumbered(team, news.number)), language))];
    case "incident":
      return team.values.incidents.flatMap(({ key, trouble }) =>
        key === news.key ? paragraph(describeTrouble(trouble, language)) : [],
      );
    case "reply":
      return replyIn(room, team, team.get("messages", news.message), "code");
    case "report": {
      const report = team.get("reports", news.report);
      return [paragraph(t.done(doneLine(team, report, report.wasTold ? undefined : LONGEST_SUMMARY)))];
    }
    case "step": {
      const { by, next, verdict, summary } = team.get("reports", news.report);
      return [paragraph(t.handsOn(by, next ?? "–", clip(verdict ? `${verdict}. ${summary}` : summary, 240)))];
    }
    case "stuck": {
      const blocks = deliveryBlocks(team, team.get("messages", news.message));
      return room.fits(blocks) ? blocks : blocks.slice(0, 1);
    }
    case "ended":
      return [paragraph(describeEnded(news.member, news.command, language))];
    case "moved":
      return [paragraph(describeMove(team, news.member))];
    case "unverified":
      return [paragraph(describeProblem(news, language))];
    case "not_granted":
      return news.numbers.map((number) => paragraph(howToGrant(number, language)));
  }
}
