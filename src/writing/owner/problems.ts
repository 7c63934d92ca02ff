import { CHARTER_FILE } from "../../team/charter/charter.ts";
import type { Language } from "../../team/core/records/charter.ts";
import type { Session } from "../../team/core/records/sessions.ts";
import type { Problem } from "../../team/owner/status.ts";
import { catalogue, inSentences, list, shortId } from "../render/catalogue.ts";
import { describeFault } from "./refusals.ts";
import { describeFailedEffect, describeSetAside } from "./set-aside.ts";
import { describeBudget, describeUnpriced } from "./work/spending.ts";

const phrases = catalogue(
  {
    broken: (fault: string) => `${fault} The team carries on under the charter that you confirmed.`,
    declined: `${CHARTER_FILE} still has the changes that you declined. They have no effect. \`chief charter restore\` puts the file back.`,
    unlinked: (member: string, fix: string) =>
      `${member} is not linked: it can be sent mail, but has none of the team's tools, and its commands are not gated. ${fix}`,
    lostLink: (member: string, fix: string) =>
      `${member} has lost its link. The gate still holds, but it has none of the team's tools. ${fix}`,
    link: {
      terminal: "Type /reload-plugins in its window.",
      background: "Attach to it and type /reload-plugins.",
      desktop: "Close its chat and open it again.",
    } satisfies Record<Session["kind"], string>,
    inWorktree: "If it stays so in that worktree, run `chief init` again first.",
    namesakes: (member: string, bound: string | null, others: string) =>
      `${bound ? `${member} is session ${bound}, but ${others} also goes by that name.` : `${member} has no session, and we will not guess among those with its name: ${others}.`} Rename one, or choose with \`chief team bind ${member} <id>\`.`,
    unverified: (numbers: string) =>
      `Something in the chief's chat looked like an answer to ${numbers}, but we could not verify that you typed it, so it answered nothing. If it was you, type it again.`,
    misnamed: (member: string, name: string) =>
      `The session of ${member} is called "${name}". Type /chief:join ${member} in it.`,
    notRestarted: (name: string) =>
      `You said that ${name} is restarted, but no new session has started. \`chief restart ${name} --prompt\` gives its prompt.`,
    leftBehind: (member: string) =>
      `The folder of ${member} has been moved or removed, so it can run no command. Restart it with \`chief restart ${member}\`.`,
    unprepared: (why: string, log: string) =>
      `Checks cannot run, so new work is untested. We could not prepare our checkout: ${why} (see ${log}). Unless the commit itself broke the install, \`chief charter set prepare\` chooses another way, and \`chief carry-on\` tries again.`,
    paused: "Automatic waking is paused. `chief carry-on` lifts that.",
    alertFailed: (why: string) => `A notification could not be shown: ${why}`,
    phoneFailed: (why: string) => `Your phone's ntfy server cannot be reached, and we keep trying: ${why}`,
    deskFailed: (why: string) => `The desk cannot listen at its address, and we keep trying: ${why}`,
    deskMoved: (from: number, to: number) =>
      `Another program has the desk's port ${from}, so for now it is on ${to}. \`chief desk\` opens it.`,
  },
  {
    broken: (fault) => `${fault}團隊會照你確認過的章程繼續運作。`,
    declined: `${CHARTER_FILE} 仍留著你拒絕的變更，它們不會生效。\`chief charter restore\` 可以還原檔案。`,
    unlinked: (member, fix) => `${member} 尚未連結：它收得到訊息，但沒有團隊工具，指令也不會被把關。${fix}`,
    lostLink: (member, fix) => `${member} 的連結中斷了。把關仍然有效，但它沒有團隊工具。${fix}`,
    link: {
      terminal: "請在它的視窗輸入 /reload-plugins。",
      background: "請連上它並輸入 /reload-plugins。",
      desktop: "請關閉它的對話再重新開啟。",
    },
    inWorktree: "如果在那個工作樹中仍然如此，請先重新執行 `chief init`。",
    namesakes: (member, bound, others) =>
      `${bound ? `${member} 是工作階段 ${bound}，但 ${others} 也用這個名稱。` : `${member} 還沒有工作階段，同名的有 ${others}，我們不會自行猜測。`}請改掉其中一個的名稱，或用 \`chief team bind ${member} <id>\` 指定。`,
    unverified: (numbers) =>
      `幕僚長的對話中有內容看起來像第 ${numbers} 題的回答，但無法確認是你輸入的，所以沒有採用。如果是你，請再輸入一次。`,
    misnamed: (member, name) => `${member} 的工作階段名稱是「${name}」。請在其中輸入 /chief:join ${member}。`,
    notRestarted: (name) =>
      `你說 ${name} 已經重啟，但新的工作階段還沒有啟動。\`chief restart ${name} --prompt\` 可以取得它的提示詞。`,
    leftBehind: (member) =>
      `${member} 的資料夾已被搬移或移除，現在無法執行指令。請用 \`chief restart ${member}\` 重啟它。`,
    unprepared: (why, log) =>
      `檢查無法執行，所以新的工作未經測試。我們無法準備檢查用的副本：${why}（見 ${log}）。如果不是該提交本身弄壞了安裝，\`chief charter set prepare\` 可以改用別的方式，\`chief carry-on\` 會再試一次。`,
    paused: "自動喚醒已暫停。執行 `chief carry-on` 可以恢復。",
    alertFailed: (why) => `無法顯示通知：${why}`,
    phoneFailed: (why) => `連不上手機通知用的 ntfy 伺服器，我們會繼續嘗試：${why}`,
    deskFailed: (why) => `工作台無法使用它的位址，我們會繼續嘗試：${why}`,
    deskMoved: (from, to) => `工作台的連接埠 ${from} 被其他程式占用，目前改用 ${to}。\`chief desk\` 可以開啟它。`,
  },
);

export function describeProblem(problem: Problem, language: Language): string {
  const t = phrases[language];
  switch (problem.kind) {
    case "charter_broken":
      return t.broken(describeFault(problem.fault, language));
    case "charter_declined":
      return t.declined;
    case "unlinked": {
      const { lostLink, kind, inMainCheckout } = problem.session;
      if (lostLink) return t.lostLink(problem.member, t.link[kind]);
      return t.unlinked(problem.member, inSentences(language, t.link[kind], inMainCheckout ? null : t.inWorktree));
    }
    case "namesakes":
      return t.namesakes(
        problem.member,
        problem.bound && shortId(problem.bound),
        list(language, problem.others.map(shortId)),
      );
    case "unverified":
      return t.unverified(list(language, problem.numbers));
    case "misnamed":
      return t.misnamed(problem.member, problem.name);
    case "not_restarted":
      return t.notRestarted(problem.member);
    case "left_behind":
      return t.leftBehind(problem.member);
    case "unprepared":
      return t.unprepared(problem.why, problem.log);
    case "budget":
      return describeBudget(problem, language);
    case "unpriced":
      return describeUnpriced(problem.models, language);
    case "paused":
      return t.paused;
    case "alert_failed":
      return t.alertFailed(problem.why);
    case "phone_failed":
      return t.phoneFailed(problem.why);
    case "desk_failed":
      return t.deskFailed(problem.why);
    case "desk_moved":
      return t.deskMoved(problem.from, problem.to);
    case "set_aside":
      return describeSetAside(problem.part, language);
    case "effect_failed":
      return describeFailedEffect(problem, language);
  }
}
