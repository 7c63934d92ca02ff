// The things that the owner must see in the chief's chat, for the backstop.
import { wentOutBeforeFreeze } from "../../team/authority/went-out.ts";
import type { Team } from "../../team/core/draft.ts";
import type { News } from "../../team/core/records/mail.ts";
import { wordsIn } from "../../team/mail/messages.ts";
import { openQuestions } from "../../team/questions/questions.ts";
import { frozenMembers } from "../../team/sessions/holds.ts";
import { freezeBlocks } from "../../writing/owner/authority/freeze.ts";
import { deliveryBlocks } from "../../writing/owner/delivery.ts";
import { newsBlocks } from "../../writing/owner/news.ts";
import { wordingOf } from "../../writing/owner/questions.ts";
import { roundBlocks } from "../../writing/owner/round.ts";
import { statusBlocks } from "../../writing/owner/status-page.ts";
import type { MustShow } from "./backstop.ts";

/** A question that the chief has met with a fact is about to be withdrawn, and need not trouble the owner. */
const questionsInFull = (team: Team): string[] =>
  openQuestions(team).flatMap((it) => (it.lookedUp ? [] : [String(it.number), wordingOf(team, it).text]));

export const theRound: MustShow = (team) => ({
  proof: [...questionsInFull(team), ...team.values.incidents.map((it) => it.trouble.member)],
  blocks: roundBlocks(team),
});

/** The page as it stood when the chief was handed it, since handing it over marks its news as shown. */
export function thePage(then: Team): MustShow {
  const blocks = statusBlocks(then);
  const replies = then.values.lately.exchanges.flatMap((id) => {
    const message = then.get("messages", id);
    const wasAskedHere = then.get("words", wordsIn(message) ?? "").place.kind === "chat";
    return wasAskedHere && message.reply?.shown === false ? message.reply.text : [];
  });
  const proof = [...then.charter.members.map((member) => member.name), ...replies, ...questionsInFull(then)];
  return () => ({ proof, blocks });
}

export const theFreeze: MustShow = (team) => ({
  proof: [
    ...frozenMembers(team),
    ...[...team.values.lingering, ...wentOutBeforeFreeze(team)].flatMap((it) => it.text ?? []),
  ],
  blocks: freezeBlocks(team),
});

export const whereItWent =
  (id: string): MustShow =>
  (team) => {
    const message = team.get("messages", id);
    const blocks = deliveryBlocks(team, message);
    return { proof: [message.to, ...blocks.flatMap((block) => (block.kind === "fold" ? block.text : []))], blocks };
  };

export const theNews =
  (news: News): MustShow =>
  (team) => {
    const blocks = newsBlocks(team, news);
    if (news.kind === "reply") return { proof: [team.get("messages", news.message).reply?.text ?? ""], blocks };
    if (news.kind === "report") return { proof: [team.get("reports", news.report).by], blocks };
    if (news.kind === "stuck") return whereItWent(news.message)(team);
    return { proof: blocks.flatMap((block) => ("text" in block ? block.text : [])), blocks };
  };
