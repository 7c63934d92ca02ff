// All that the owner and one member have said to each other, wherever they said it.

import type { Link, Page, Turn } from "../../api/desk-reads.ts";
import type { JournalLine } from "../../store/store.ts";
import type { Team } from "../../team/core/draft.ts";
import type { Event } from "../../team/core/events.ts";
import type { Message, Words } from "../../team/core/records/mail.ts";
import { viewWords } from "../../writing/owner/desk-views.ts";
import { replyIn } from "../../writing/owner/history/activity.ts";
import { describePlace, describeReport } from "../../writing/owner/history/journal.ts";
import { wordingOf } from "../../writing/owner/questions/questions.ts";
import { textOfJob } from "../../writing/owner/work/jobs.ts";
import { visible } from "../../writing/render/visible.ts";
import type { Service } from "../runtime/service.ts";
import { journalPage, linkOf } from "./activity.ts";
import { givenAnswer, isMarkdown } from "./cards.ts";
import { exchangeView, imageNames, isUnseenOnDesk, shown } from "./exchanges.ts";

const PAGE = 60;
const spoken: readonly Event["kind"][] = ["owner_spoke", "message_queued", "replied", "said", "asked", "reported"];

type Said = Omit<Turn, "seq" | "at">;

const plain = { code: null, images: [], link: null, journey: null, unseen: [] };

const byMember = (label: string, text: string, isMarkdown = true): Said => ({
  ...plain,
  isOwn: false,
  label,
  quote: { text: shown(text), isMarkdown },
});

function byOwner(team: Team, words: Words): Said {
  const { language } = team.charter.settings;
  const label = viewWords(language)[words.part ? "part" : "you"](describePlace(words.place, language));
  return { ...plain, isOwn: true, label, quote: { text: words.text, isMarkdown: false }, images: imageNames(words) };
}

/** Null for mail that is not the owner's, and for a job that is handed out again or was taken back unsent. */
function mailed(team: Team, message: Message): Said | null {
  const { content } = message;
  if (!("words" in content)) return null;
  const t = viewWords(team.charter.settings.language);
  const said = { ...byOwner(team, team.get("words", content.words)), journey: exchangeView(team, message) };
  const as = (label: string, link: Link, text = said.quote.text): Said => ({
    ...said,
    label: shown(label),
    link,
    quote: { text, isMarkdown: false },
  });
  switch (content.kind) {
    case "words":
      return said;
    case "comment":
      return {
        ...as(t.comment(content.line), { kind: "change", id: content.source, comment: message.id }),
        code: visible(content.line.code),
      };
    case "asked_back":
      return as(t.about(content.number), { kind: "card", id: String(content.number) });
    case "answer": {
      const { decided, words } = givenAnswer(team, content.number, content);
      const text = [decided, words].filter(Boolean).join("\n");
      return as(t.answer(content.number), { kind: "card", id: String(content.number) }, text);
    }
    case "job":
      if (content.isAgain || (message.end === "dropped" && message.attempts.length === 0)) return null;
      return as(t.job(content.job), { kind: "job", id: content.job }, textOfJob(team, team.get("jobs", content.job)));
  }
}

function saidIn(team: Team, event: Event): Said | null {
  const { language } = team.charter.settings;
  const member = event.member ?? "";
  switch (event.kind) {
    case "owner_spoke":
      return byOwner(team, team.get("words", event.words));
    case "message_queued":
      return mailed(team, team.get("messages", event.message));
    case "said":
      return byMember(member, event.text);
    case "replied": {
      const text = replyIn(team, event);
      const unseen = isUnseenOnDesk(team, team.get("messages", event.message)) ? [event.message] : [];
      return text ? { ...byMember(member, text), unseen } : null;
    }
    case "asked": {
      const question = team.get("questions", String(event.number));
      const { text } = wordingOf(team, question, question.askedAt);
      const label = viewWords(language).asks(member, event.number);
      return { ...byMember(label, text, isMarkdown(question)), link: linkOf(team, event) };
    }
    case "reported": {
      const label = describeReport(team.get("reports", event.report), language);
      return { ...byMember(label, event.summary), link: linkOf(team, event) };
    }
    default:
      return null;
  }
}

/** Messages that were read together share one reply, which is shown once. */
function turnsIn(team: Team, lines: readonly JournalLine[]): Turn[] {
  const turns: Turn[] = [];
  for (const { seq, at, event } of lines) {
    const [said, last] = [saidIn(team, event), turns.at(-1)];
    if (!said) continue;
    if (event.kind === "replied" && last?.at === at && last.quote.text === said.quote.text && !last.isOwn)
      last.unseen = [...last.unseen, ...said.unseen];
    else turns.push({ seq, at, ...said });
  }
  return turns;
}

/** Newest first. */
export const conversation = (service: Service, member: string, from: number | undefined): Page<Turn> =>
  journalPage(service, { member, only: spoken, from, limit: PAGE }, (lines) => turnsIn(service.engine.team, lines));
