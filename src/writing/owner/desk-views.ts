// The words that the service gives the desk for conversations, holds, evidence and what an act would end.

import type { Language } from "../../team/core/records/charter.ts";
import type { DiffLine } from "../../team/core/records/mail.ts";
import { catalogue } from "../render/catalogue.ts";

const phrases = catalogue(
  {
    you: (where: string) => `You, ${where}`,
    part: (where: string) => `Part of what you wrote ${where}`,
    answer: (number: number) => `Your answer to question ${number}`,
    about: (number: number) => `You, about question ${number}`,
    comment: ({ number, path }: DiffLine) => `You, on line ${number} of ${path}`,
    job: (id: string) => `Your job ${id}`,
    asks: (member: string, number: number) => `${member} asks question ${number}`,

    holds: {
      paused: "Paused. Nobody is woken or given a job until you carry on. Your own messages still go.",
      budget: "Today's budget is used up, and the team has stopped until tomorrow. Carrying on lifts it for today.",
    },

    push: (places: string) => `The push to ${places}`,
    work: (member: string) => `The work of ${member}`,
    passed: (name: string, tests: number | null) =>
      `Check "${name}" passed${tests === null ? "" : ` (${tests} ${tests === 1 ? "test" : "tests"})`}`,
    failed: (name: string) => `Check "${name}" failed`,
    unrun: (name: string) => `Check "${name}" could not be run`,

    question: (number: number, text: string) => `Question ${number} is closed unanswered: ${text}`,
    message: (text: string) => `Your message is never read: ${text}`,
    orphans: (count: number) =>
      `${count === 1 ? "Its job waits" : `Its ${count} jobs wait`} until you choose another member under Jobs.`,
    permission: (sentence: string) => `This permission is revoked: ${sentence}`,
    dropped: (id: string, text: string) => `${id} is dropped: ${text}`,
    letOff: (text: string) => `It is let off this: ${text}`,
  },
  {
    you: (where) => `你，${where}`,
    part: (where) => `你${where}寫的一部分`,
    answer: (number) => `你對第 ${number} 題的回答`,
    about: (number) => `你，關於第 ${number} 題`,
    comment: ({ number, path }) => `你，針對 ${path} 第 ${number} 行`,
    job: (id) => `你交辦的任務 ${id}`,
    asks: (member, number) => `${member} 提出第 ${number} 題`,

    holds: {
      paused: "已暫停。在你按下繼續之前，不會喚醒成員或交辦任務；你自己的訊息照常送出。",
      budget: "今天的預算用完了，團隊會停到明天。按下繼續就會解除今天的限制。",
    },

    push: (places) => `推送到 ${places}`,
    work: (member) => `${member} 的工作`,
    passed: (name, tests) => `檢查「${name}」通過${tests === null ? "" : `（${tests} 項測試）`}`,
    failed: (name) => `檢查「${name}」未通過`,
    unrun: (name) => `檢查「${name}」無法執行`,

    question: (number, text) => `第 ${number} 題會直接關閉：${text}`,
    message: (text) => `你的這則訊息不會被讀到：${text}`,
    orphans: (count) => `它的 ${count} 項任務會等到你在「任務」改派給其他成員。`,
    permission: (sentence) => `這項許可會被撤銷：${sentence}`,
    dropped: (id, text) => `${id} 會被取消：${text}`,
    letOff: (text) => `它不必再做這件事：${text}`,
  },
);

export const viewWords = (language: Language) => phrases[language];
