import type { Team } from "../../../team/core/draft.ts";
import type { Language } from "../../../team/core/records/charter.ts";
import type { Asked, Lapse, Question } from "../../../team/core/records/questions.ts";
import { HISTORY_BRANCH } from "../../../team/owner/page.ts";
import { couldMislead } from "../../../team/questions/polarity.ts";
import { isAwaitingOwner } from "../../../team/recovery/restarts.ts";
import { running } from "../../../team/sessions/roster.ts";
import { addresseeOfNotes } from "../../../team/work/reviews.ts";
import { askToAccept } from "../../charter/changes.ts";
import { catalogue, shortId } from "../../render/catalogue.ts";
import { askToPermit, askToRun } from "../authority/gate.ts";
import { askToOverride, askToRestart } from "../restarts.ts";

const phrases = catalogue(
  {
    charterBlocks: "these changes; the team carries on under the charter that you confirmed",
    charterRecommended: "yes if you asked for these changes, otherwise no",
    workOf: (name: string) => `the current work of ${name}`,
    bind: (member: string, session: string) =>
      `The chief of staff asks to make the session ${session} the member ${member}. A session that loses its place on the team is no longer gated. Allow it?`,
    stop: (by: string) => `${by} stopped the work in review. Send these findings to its author, to be fixed?`,
    secondFix: (by: string) => `${by} has sent the same step back for the second time. Let its author try again?`,
    reviewRecommended: "send the findings back to the author, to be fixed as the reviewer describes",
    reviewBlocks: "this step",
    note: (by: string, to: string, note: string) => `Have ${to} act on this note from ${by}?\n${note}`,
    leaveNote: (by: string, note: string) => `Leave this note from ${by} for later?\n${note}`,
    later: "leave it for later",
    goWith: (by: string, recommended: string, asked: string) =>
      `Go with what ${by} recommends?\n${recommended}\n(It was deciding: ${asked})`,
    movePage: (page: string) =>
      `Take ${page} out of your branch? Our commits of it get in the way of members' git. It stays where it is, and any history goes to the branch ${HISTORY_BRANCH}. This takes one last commit, once nobody has open work in that checkout.`,
    movePageRecommended: "yes",
    lapsed: (number: number, why: string) => `Question ${number} was closed, and approves nothing: ${why}.`,
    askerLeft: (number: number) => `Question ${number} was closed unanswered, because its asker has left the team.`,
    lapses: {
      session_replaced: "the session that asked is being replaced. Its successor asks again if it still needs to",
      target_gone: "the session that it was about is no longer running",
      effect_grew: "the command would now do more than it showed, so a new question replaces it",
      now_allowed: "you had allowed the command in another way, and it has run",
    } satisfies Record<Exclude<Lapse, "asker_left">, string>,
    thaw: "The chief of staff asks to lift the freeze, or today's budget. Shall the team carry on?",
    thawRecommended: "yes if that is what you meant, otherwise no",
    thawBlocks: "all work that is stopped",
    phoneTest: "This is a test. Did it reach your phone?",
    phoneTestRecommended: "tap Yes in the ntfy app",
  },
  {
    charterBlocks: "這些變更；團隊會照你確認過的章程繼續運作",
    charterRecommended: "如果這些變更是你要的就回答「是」，否則回答「否」",
    workOf: (name) => `${name} 目前的工作`,
    bind: (member, session) =>
      `幕僚長要求讓工作階段 ${session} 擔任成員 ${member}。失去成員身分的工作階段不會再被把關。要允許嗎？`,
    stop: (by) => `${by} 在審查時喊停。要把這些意見交給作者修正嗎？`,
    secondFix: (by) => `${by} 第二次退回同一個步驟。要讓作者再改一次嗎？`,
    reviewRecommended: "把審查意見交回給作者，照審查者說的修正",
    reviewBlocks: "這個步驟",
    note: (by, to, note) => `要請 ${to} 照 ${by} 的這則建議做嗎？\n${note}`,
    leaveNote: (by, note) => `${by} 的這則建議要留到之後再說嗎？\n${note}`,
    later: "之後再說",
    goWith: (by, recommended, asked) => `要照 ${by} 的建議做嗎？\n${recommended}\n（它原本的問題：${asked}）`,
    movePage: (page) =>
      `要把 ${page} 移出你的分支嗎？我們對它的提交會妨礙成員使用 git。它會留在原處，歷史則改存到 ${HISTORY_BRANCH} 分支。這需要最後一個提交，會等那個工作目錄沒有人有未完成的工作時進行。`,
    movePageRecommended: "是",
    lapsed: (number, why) => `第 ${number} 題已關閉，沒有核准任何事：${why}。`,
    askerLeft: (number) => `第 ${number} 題的提問者已離開團隊，所以它沒有得到回答就關閉了。`,
    lapses: {
      session_replaced: "提問的工作階段正被替換，接手者如果還需要會再問一次",
      target_gone: "它所指的工作階段已不在執行",
      effect_grew: "這個指令現在會做的事比當時顯示的多，所以改由新的問題取代",
      now_allowed: "你已用其他方式允許這個指令，它已經執行了",
    },
    thaw: "幕僚長要求解除凍結或今天的預算限制。要讓團隊繼續嗎？",
    thawRecommended: "如果這就是你的意思就回答「是」，否則回答「否」",
    thawBlocks: "所有停下的工作",
    phoneTest: "這是測試。你的手機收到了嗎？",
    phoneTestRecommended: "在 ntfy 應用程式裡點「是」",
  },
);

/** What a question blocks when its asker did not say. */
export const workOf = (name: string, language: Language): string => phrases[language].workOf(name);

export function describeLapse(number: number, lapse: Lapse, language: Language): string {
  const t = phrases[language];
  return lapse === "asker_left" ? t.askerLeft(number) : t.lapsed(number, t.lapses[lapse]);
}

export type Wording = Pick<Asked, "text" | "recommended" | "blocks" | "choices"> & {
  /** An approval in its parts: what is asked, the command or the tool's arguments, and the advice without what to type. */
  call?: { lead: string; text: string; recommended: string };
  /** What else the owner could answer. */
  offer?: string | null;
  /** Commands in its text that the owner may want to copy. */
  snippets?: readonly string[];
};

/** An open question follows how things stand. A closed one stays as it was when the owner answered, or else was asked. */
function timeOfWording(team: Team, { outcome, askedAt }: Question): number | null {
  if (!outcome) return null;
  return outcome.kind === "answered" ? team.get("words", outcome.words).at : askedAt;
}

/** A member's question in its own words, or the service's wording of one that it raised, now or `asOf` an earlier time. */
export function wordingOf(team: Team, question: Question, asOf?: number): Wording {
  const { body, from, number } = question;
  const { language } = team.charter.settings;
  const t = phrases[language];
  if (!("subject" in body))
    return couldMislead(body) ? { ...body, text: t.goWith(from, body.recommended ?? "", body.text) } : body;
  const { subject } = body;
  const then = asOf ?? timeOfWording(team, question);
  const worded = (text: string, recommended: string, blocks: string | null) => ({
    text,
    recommended,
    blocks,
    choices: [],
  });
  switch (subject.kind) {
    case "charter":
      return worded(askToAccept(subject.source, subject.changes, language), t.charterRecommended, t.charterBlocks);
    case "bind": {
      const session = team.get("sessions", subject.to);
      return worded(
        t.bind(subject.member, `${session.name} (${shortId(session)})`),
        t.charterRecommended,
        t.charterBlocks,
      );
    }
    case "call":
      return {
        ...askToRun(team, { member: from, number, then }, subject),
        blocks: workOf(from, language),
        choices: [],
      };
    case "dialog":
      return { ...askToPermit(from, subject, language), blocks: workOf(from, language), choices: [] };
    case "restart":
    case "restart_anyway": {
      const restart = team.get("restarts", subject.restart);
      // A closed task keeps its steps for as long as one of them is left to do.
      const isLeftToDo = isAwaitingOwner(restart, number) || running(team.get("sessions", restart.old)) !== null;
      const isPast = asOf !== undefined || (then !== null && !isLeftToDo);
      const asked =
        subject.kind === "restart"
          ? askToRestart(team, restart, subject.byHand, { isPast })
          : askToOverride(restart, language, then === null ? undefined : subject.files);
      return { ...asked, blocks: workOf(restart.member, language), choices: [] };
    }
    case "move_page":
      return worded(t.movePage(team.charter.settings.pageFile), t.movePageRecommended, null);
    case "thaw":
      return worded(t.thaw, t.thawRecommended, t.thawBlocks);
    case "phone_test":
      return worded(t.phoneTest, t.phoneTestRecommended, null);
    case "review": {
      const { by, verdict, summary } = team.get("reports", subject.report);
      const lead = (verdict === "STOP" ? t.stop : t.secondFix)(by);
      return worded(`${lead}\n${summary}`, t.reviewRecommended, t.reviewBlocks);
    }
    case "review_note": {
      // The note is what the reviewer recommends.
      const report = team.get("reports", subject.report);
      const note = report.notes[subject.index] ?? "";
      if (!subject.asksToAct) return worded(t.leaveNote(report.by, note), t.later, null);
      return worded(t.note(report.by, addresseeOfNotes(team, report), note), note, null);
    }
  }
}
