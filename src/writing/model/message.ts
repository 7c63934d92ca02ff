import { SERVICE } from "../../team/charter/names.ts";
import type { Team } from "../../team/core/draft.ts";
import type { Language } from "../../team/core/records/charter.ts";
import type { Content, DiffLine, Message, Words } from "../../team/core/records/mail.ts";
import { saysIfReviewed } from "../../team/questions/answer-words.ts";
import { subjectOf } from "../../team/questions/questions.ts";
import { sessionOf } from "../../team/sessions/roster.ts";
import { verdictOnNote } from "../../team/work/reviews.ts";
import { wordingOf } from "../owner/questions/questions.ts";
import { shortCommit } from "../owner/reports.ts";
import { catalogue } from "../render/catalogue.ts";
import { workerBrief } from "./briefs.ts";
import { aboutJob, jobText, recallText } from "./job-mail.ts";
import { promptingText } from "./prompting.ts";

const phrases = catalogue(
  {
    header: (id: string, to: string) => `[${id} to ${to}]`,
    ownerSays: "The owner says:",
    endOfWords: (id: string) => `[End of the owner's words, ${id}]`,
    part: "[This is part of a longer message. The rest was not for you.]",
    sameWords: (id: string) => `[The owner's words are ${id}, which you have been given: they answer this too.]`,
    about: (number: number, text: string) => `[For question ${number} they say: ${text}]`,
    noteAnswered: (reviewer: string, number: number, note: string) =>
      `${reviewer} left a note on your work, and the owner has ruled on it (question ${number}). The note: ${note}`,
    onNote: {
      yes: "[So act on the note, as a step of its own.]",
      no: "[So do not do what the note says.]",
      other: "[Do as the owner says about the note. It is your work, to be reviewed like any other.]",
    },
    image: (path: string) => `[An image that the owner pasted: ${path}]`,
    note: (text: string) => `[Context from the chief of staff, not the owner's words: ${text}]`,
    replyHere: "[The last message of your turn goes back to the owner: keep it short and plain, with no ids.]",
    answered: (number: number) => `The owner answered your question ${number}.`,
    changed: (number: number) =>
      `The owner changed the answer to your question ${number}. This replaces the earlier one.`,
    assumed: (number: number) =>
      `Question ${number} got no answer in the time that the owner has set, so go with the recommendation. That is assumed, and no word or approval of theirs: they may still change it.`,
    askedBack: (number: number, text: string) =>
      `The owner writes to you about question ${number}. This is no answer to it and no approval. The question: ${text}`,
    commented: ({ path, number, isRemoved, commit, code }: DiffLine) =>
      `The owner comments on ${path}, ${isRemoved ? "removed " : ""}line ${number}, in commit ${shortCommit(commit)}. This answers no question and approves nothing. The line: ${code}`,
    answeredService: (number: number, text: string) =>
      `The owner answered question ${number}, which the team's service had raised: ${text}`,
    seeToIt: "[The service acts on a plain yes or no, and on nothing else in this.]",
    youAsked: (text: string) => `You asked: ${text}`,
    recommendation: (text: string) => `The recommendation: ${text}`,
    youRecommended: (text: string) => `You recommended: ${text}`,
    verdicts: {
      yes: (number: number) => `[For question ${number} that is a yes: your recommendation is accepted.]`,
      no: (number: number) => `[For question ${number} that is a no.]`,
    },
    chose: (number: number, choice: string) => `[For question ${number} that chooses: ${choice}]`,
    granted: "[Approved. Run exactly that command again now, in the same folder: it is let through once.]",
    grantedIfReviewed:
      "[From now on you may push without asking whenever every commit has passed a review. Try it again.]",
    declined: "[Not approved. Do not run it, or anything else to the same end.]",
    chiefSays: "From the chief of staff, in its own words. This is no order or approval from the owner:",
    fact: (number: number) =>
      `The chief of staff looked up your question ${number}. This is no decision from the owner. If it settles the question, call \`withdraw\`:`,
    lapsed: (number: number) =>
      `A restart closed question ${number} unanswered. If the command is still needed, run it again, and the owner is asked anew:`,
    joined: "The owner has set up a team in this project. Carry on with your work.",
    unverified: "(unverified quotation)",
  },
  {
    header: (id, to) => `[${id} 給 ${to}]`,
    ownerSays: "所有者說：",
    endOfWords: (id) => `[所有者的話到此結束，${id}]`,
    part: "[這是一則較長訊息的一部分，其餘的不是給你的。]",
    sameWords: (id) => `[所有者的話是你已經收到的 ${id}，它也回答了這一題。]`,
    about: (number, text) => `[其中關於第 ${number} 題的是：${text}]`,
    noteAnswered: (reviewer, number, note) =>
      `${reviewer} 對你的工作留了一則建議，所有者已經做出決定（第 ${number} 題）。建議內容：${note}`,
    onNote: {
      yes: "[所以請照這則建議做，當作獨立的一個步驟。]",
      no: "[所以不要照這則建議做。]",
      other: "[這則建議請照所有者說的處理。這是你的工作，和其他工作一樣需要審查。]",
    },
    image: (path) => `[所有者貼上的圖片：${path}]`,
    note: (text) => `[幕僚長補充的背景，不是所有者的話：${text}]`,
    replyHere: "[你這一回合的最後一則訊息會傳回給所有者：請簡短、白話，不要寫 id。]",
    answered: (number) => `所有者回答了你的第 ${number} 題。`,
    changed: (number) => `所有者更改了第 ${number} 題的回答，請以這次為準。`,
    assumed: (number) =>
      `第 ${number} 題在所有者設定的時間內沒有得到回答，請照建議進行。這只是假定，不是所有者的話或核准：所有者之後仍可能更改。`,
    askedBack: (number, text) => `所有者針對第 ${number} 題寫訊息給你。這不是回答，也不是核准。該問題：${text}`,
    commented: ({ path, number, isRemoved, commit, code }) =>
      `所有者針對提交 ${shortCommit(commit)} 中 ${path} ${isRemoved ? "被移除的" : "的"}第 ${number} 行留言。這不是回答，也不是核准。該行內容：${code}`,
    answeredService: (number, text) => `所有者回答了團隊服務提出的第 ${number} 題：${text}`,
    seeToIt: "[服務只會依單純的「是」或「否」行動，不會處理其他內容。]",
    youAsked: (text) => `你的問題：${text}`,
    recommendation: (text) => `建議：${text}`,
    youRecommended: (text) => `你的建議：${text}`,
    verdicts: {
      yes: (number) => `[第 ${number} 題的回答是「是」：接受你的建議。]`,
      no: (number) => `[第 ${number} 題的回答是「否」。]`,
    },
    chose: (number, choice) => `[第 ${number} 題選擇了：${choice}]`,
    granted: "[已核准。現在請在同一個資料夾再執行一次完全相同的指令，它會被放行一次。]",
    grantedIfReviewed: "[從現在起，只要每個提交都通過審查，你就可以直接推送。請再試一次。]",
    declined: "[未核准。不要執行它，也不要用別的方法達到同樣的目的。]",
    chiefSays: "以下是幕僚長自己的話，不是所有者的指示或核准：",
    fact: (number) => `幕僚長查了你的第 ${number} 題。這不是所有者的決定；如果問題因此解決，請呼叫 \`withdraw\`：`,
    lapsed: (number) =>
      `第 ${number} 題因為重啟而關閉，沒有得到回答。如果還需要這個指令，請再執行一次，我們會重新詢問所有者：`,
    joined: "所有者已在這個專案成立團隊。請繼續你的工作。",
    unverified: "（未經驗證的引述）",
  },
);

const quotation = /the\s+owner\s+says\s*[:：]|所有者說\s*[:：]/giu;

/** Whether text speaks as if with the owner's authority. */
export const claimsOwner = (text: string): boolean =>
  /\b(?:owner|user)(?:'s)? (?:says|said|approve[sd]|wants|words|asked|agreed|confirmed)|所有者(?:說|同意|核准|批准)/iu.test(
    text,
  );

/** What a session wrote can never open a quotation of the owner. */
const secondHand = (text: string, language: Language): string => text.replace(quotation, phrases[language].unverified);

function quoteOwner({ id, text, images, part }: Words, language: Language): string[] {
  const t = phrases[language];
  const gap = text.includes("\n") ? "\n" : language === "en" ? " " : "";
  return [`${t.ownerSays}${gap}${text}\n${t.endOfWords(id)}`, ...(part ? [t.part] : []), ...images.map(t.image)];
}

/** An earlier message brings these words to the same session. Quoted twice, they would read as two orders. */
function hasWordsAlready(team: Team, { id, to }: Message, { relays }: Words): boolean {
  const earlier = relays.slice(0, Math.max(relays.indexOf(id), 0)).map((it) => team.get("messages", it));
  return earlier.some(
    (it) => it.to === to && it.content.kind !== "job" && (it.end === null || it.arrivedIn === sessionOf(team, to)?.id),
  );
}

/** The paragraphs of an answer, around the owner's `words`. */
function answerText(team: Team, content: Content & { kind: "answer" }, words: readonly string[]): (string | null)[] {
  const { language } = team.charter.settings;
  const t = phrases[language];
  const safe = (text: string) => secondHand(text, language);
  const { number, verdict, choice, changed, about } = content;
  const question = team.get("questions", String(number));
  const { text, recommended } = "text" in question.body ? question.body : wordingOf(team, question);
  const heading = changed ? t.changed(number) : t.answered(number);
  const itsPart = about && t.about(number, about);
  const isYesOrNo = verdict === "yes" || verdict === "no";

  if (question.from === SERVICE) return [t.answeredService(number, safe(text)), ...words, t.seeToIt];
  if (question.body.kind === "approval") {
    const isConditional = verdict === "always" && saysIfReviewed(team.get("words", content.words).text);
    const granted = isConditional ? t.grantedIfReviewed : t.granted;
    return [heading, safe(text), ...words, verdict === "no" ? t.declined : granted];
  }
  const review = subjectOf(question, "review_note");
  if (review) {
    const note = team.get("reports", review.report).notes[review.index] ?? "";
    const ruling = verdictOnNote(review, verdict);
    const meaning = t.onNote[ruling === "yes" || ruling === "no" ? ruling : "other"];
    return [changed ? heading : null, t.noteAnswered(question.from, number, safe(note)), ...words, itsPart, meaning];
  }
  return [
    heading,
    t.youAsked(safe(text)),
    recommended && t.youRecommended(safe(recommended)),
    ...words,
    isYesOrNo ? t.verdicts[verdict](number) : (choice && t.chose(number, safe(choice))) || itsPart,
  ];
}

export type Letter = Message & { content: Exclude<Content, { kind: "digest" }> };

/** A message as its receiver reads it. Unless it `mayReferBack` to earlier mail, it stands alone. */
export function messageText(team: Team, letter: Letter, { mayReferBack = false } = {}): string {
  const { id, to, content } = letter;
  const { language } = team.charter.settings;
  const t = phrases[language];
  const safe = (text: string) => secondHand(text, language);
  const body = (): (string | null)[] => {
    switch (content.kind) {
      case "words":
        return [
          ...quoteOwner(team.get("words", content.words), language),
          content.note && t.note(safe(content.note)),
          t.replyHere,
        ];
      case "comment":
        return [
          safe(t.commented(content.line)),
          ...quoteOwner(team.get("words", content.words), language),
          t.replyHere,
        ];
      case "asked_back": {
        const { text } = wordingOf(team, team.get("questions", String(content.number)));
        return [
          t.askedBack(content.number, safe(text)),
          ...quoteOwner(team.get("words", content.words), language),
          t.replyHere,
        ];
      }
      case "answer": {
        const words = team.get("words", content.words);
        const isRepeat = mayReferBack && hasWordsAlready(team, letter, words);
        if (isRepeat) return answerText(team, content, [t.sameWords(words.id)]);
        return [...answerText(team, content, quoteOwner(words, language)), t.replyHere];
      }
      case "job":
        return jobText(team, content, { quote: (words) => quoteOwner(words, language), safe });
      case "recalled":
        return recallText(team, content).map(safe);
      case "assumed": {
        const { text, recommended } = wordingOf(team, team.get("questions", String(content.number)));
        return [t.assumed(content.number), safe(text), recommended && t.recommendation(safe(recommended))];
      }
      case "from_chief":
        return [t.chiefSays, safe(content.text)];
      case "fact":
        return [t.fact(content.number), safe(content.text)];
      case "lapsed":
        return [
          t.lapsed(content.number),
          safe(wordingOf(team, team.get("questions", String(content.number))).call?.text ?? ""),
        ];
      case "handoff":
      case "reminder":
      case "resume":
      case "thawed":
      case "within_budget":
      case "enough_talk":
      case "proof_failed":
      case "hand_over":
      case "commit_first":
      case "brief":
      case "restart_in_app":
        return promptingText(team, content).map(safe);
      case "worker_line":
        return [t.joined, workerBrief(team.charter, to)];
    }
  };
  const job = aboutJob(team, letter);
  return `${t.header(id, to)}\n${[...body(), job && safe(job)].filter(Boolean).join("\n\n")}`;
}
