// What the status says when a part of the service itself has failed. The cause comes last, in the system's words.
import { CHARTER_FILE } from "../../team/charter/charter.ts";
import type { Effect } from "../../team/core/effects.ts";
import type { Language } from "../../team/core/records/charter.ts";
import type { SetAside } from "../../team/core/records/faults.ts";
import type { Problem } from "../../team/owner/status.ts";
import { catalogue, inSentences } from "../render/catalogue.ts";

const phrases = catalogue(
  {
    aside: {
      record: (name: string) =>
        `Something that the team had stored (${name}) could not be read whole and was set aside. The rest runs on. \`chief carry-on\` clears this.`,
      duty: (name: string) =>
        `One of the service's duties (${name}) is failing and is set aside until it works. The rest runs on.`,
      transcript: (name: string) =>
        `The transcript of ${name} cannot be read and is set aside until it can, so what it has done since is unknown.`,
      entry: (name: string) =>
        `Part of the transcript of ${name} could not be followed and was set aside. If you typed something there, see that it took effect. \`chief carry-on\` clears this.`,
    } satisfies Record<SetAside["kind"], (name: string) => string>,
    failed: {
      post: "Mail could not be sent.",
      verify: "A report's proof could not be checked.",
      look_at_remotes: "We could not see what has been pushed.",
      inspect: "The folder of a member that is being restarted could not be looked at.",
      launch: "A session could not be started.",
      stop: "A session could not be stopped.",
      stop_old: "A session could not be stopped for its restart.",
      start_new: "A new session could not be started.",
      revive: "A session could not be resumed.",
      alert: "A notification could not be shown.",
      push: "A notification could not be sent to your phone.",
      write_recap: "The daily recap could not be written.",
      write_charter: "The charter could not be written.",
      write_page: "The status page could not be written.",
      commit_docs: `The charter could not be committed. Commit ${CHARTER_FILE} yourself.`,
      move_page: "The status page could not be taken out of your branch.",
      take_stock: "We could not tell which commands were running at the freeze.",
      commit_page: "The status page could not be committed.",
    } satisfies Record<Effect["kind"], string>,
    givenUp: "We have stopped trying, and `chief carry-on` tries again.",
    cause: (why: string) => `The cause: ${why}`,
  },
  {
    aside: {
      record: (name) =>
        `團隊儲存的一筆資料（${name}）無法完整讀取，已先擱置，其餘照常運作。執行 \`chief carry-on\` 可以清除這則訊息。`,
      duty: (name) => `服務的一項例行工作（${name}）發生錯誤，在恢復之前先擱置，其餘照常運作。`,
      transcript: (name) => `無法讀取 ${name} 的對話紀錄，在恢復之前先擱置，所以無法得知它之後做了什麼。`,
      entry: (name) =>
        `${name} 的對話紀錄有一部分無法處理，已先擱置。如果你在那裡輸入過內容，請確認是否已生效。執行 \`chief carry-on\` 可以清除這則訊息。`,
    },
    failed: {
      post: "無法送出訊息。",
      verify: "無法查核一份回報的證據。",
      look_at_remotes: "無法確認哪些提交已經推送。",
      inspect: "無法查看正在重啟的成員的資料夾。",
      launch: "無法啟動工作階段。",
      stop: "無法停止工作階段。",
      stop_old: "無法停止要重啟的工作階段。",
      start_new: "無法啟動新的工作階段。",
      revive: "無法恢復一個工作階段。",
      alert: "無法顯示通知。",
      push: "無法把通知送到你的手機。",
      write_recap: "無法整理每日摘要。",
      write_charter: "無法寫入章程。",
      write_page: "無法寫入狀態頁。",
      commit_docs: `無法提交章程，請自行提交 ${CHARTER_FILE}。`,
      move_page: "無法把狀態頁移出你的分支。",
      take_stock: "無法得知凍結時有哪些指令正在執行。",
      commit_page: "無法提交狀態頁。",
    },
    givenUp: "我們已停止嘗試，執行 `chief carry-on` 會再試一次。",
    cause: (why) => `原因：${why}`,
  },
);

export function describeSetAside({ kind, name, why }: SetAside, language: Language): string {
  const t = phrases[language];
  return inSentences(language, t.aside[kind](name), t.cause(why));
}

export function describeFailedEffect(
  failed: Omit<Problem & { kind: "effect_failed" }, "kind">,
  language: Language,
): string {
  const t = phrases[language];
  return inSentences(language, t.failed[failed.effect.kind], failed.isGivenUp ? t.givenUp : null, t.cause(failed.why));
}
