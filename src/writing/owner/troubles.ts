import { OWNER, SERVICE } from "../../team/charter/names.ts";
import type { Language } from "../../team/core/records/charter.ts";
import type { Trouble } from "../../team/core/records/owner.ts";
import type { StopReason } from "../../team/core/records/sessions.ts";
import { FLOOD } from "../../team/recovery/incidents.ts";
import { MOST_LAUNCHES_AN_HOUR } from "../../team/sessions/starts.ts";
import { catalogue, clockTime, type Sentences, sentenceFor } from "../render/catalogue.ts";
import { describeStop } from "./sessions.ts";
import { describeFailedStart } from "./starting.ts";

const remedies = catalogue<Record<StopReason, string>>(
  {
    usage_limit: "Resuming by itself is off. Run `chief carry-on`, and it is woken after the reset.",
    billing: "Check your plan or your credit, then run `chief carry-on`.",
    api_error: "Our retries did not get through. Run `chief carry-on` to try again.",
    auth: "Type /login in its window, then run `chief carry-on`.",
    context_full: "Type /compact in its window, or start a new session under its name.",
    bad_request: "Trying again did not help. `chief restart` replaces it.",
    interrupted: "Work waits for it, and we do not wake it. Write to it when it should go on.",
    unknown: "Its window shows the error. Run `chief carry-on` to try again.",
    hung: "Look at its window: Esc stops the turn. `chief restart` replaces it.",
    loop: "Look at its window: Esc stops the turn. `chief restart` replaces it.",
    exited: "Work waits for it. Resume it, or run `chief start`.",
    asleep: "Work waits for it. Resume it, or run `chief start`.",
    idle_chat:
      "Work waits for it. Idle chats close by themselves, and lose nothing. Open its chat in the Claude app and type anything, or press Start on the desk (`chief start`).",
    not_started: "Work waits for it. `chief start` starts it.",
  },
  {
    usage_limit: "自動繼續已關閉。執行 `chief carry-on`，它就會在額度重置後被喚醒。",
    billing: "請檢查你的方案或餘額，然後執行 `chief carry-on`。",
    api_error: "重試了幾次都沒有成功。執行 `chief carry-on` 可以再試一次。",
    auth: "請在它的視窗輸入 /login，然後執行 `chief carry-on`。",
    context_full: "請在它的視窗輸入 /compact，或用它的名稱啟動新的工作階段。",
    bad_request: "重試也沒有用。`chief restart` 可以替換它。",
    interrupted: "有工作在等它，但我們不會喚醒它。要它繼續時請傳訊息給它。",
    unknown: "它的視窗會顯示錯誤內容。執行 `chief carry-on` 可以再試一次。",
    hung: "請查看它的視窗。按 Esc 可以中止這一回合，`chief restart` 可以替換它。",
    loop: "請查看它的視窗。按 Esc 可以中止這一回合，`chief restart` 可以替換它。",
    exited: "有工作在等它。請恢復它，或執行 `chief start`。",
    asleep: "有工作在等它。請恢復它，或執行 `chief start`。",
    idle_chat:
      "有工作在等它。閒置的對話會自動關閉，內容都還在。請在 Claude 應用程式開啟它的對話並隨意輸入一句，或在工作台按「啟動」（`chief start`）。",
    not_started: "有工作在等它。`chief start` 可以啟動它。",
  },
);

const sentences = catalogue<Sentences<Trouble, "kind">>(
  {
    stopped: ({ member, reason }) => `${member} is ${describeStop(reason, "en")}. ${remedies.en[reason]}`,
    long_limit: ({ member, until }) =>
      `${member} is at a usage limit until ${clockTime(until)}, with work open. It is woken then. If you raise the limit, run \`chief carry-on --now\`.`,
    oversize: ({ member }) =>
      `${member} is due for a restart: its conversation has grown too long. \`chief restart ${member}\` replaces it.`,
    old_runs: ({ member, name }) =>
      `The old session of ${member}, now ${name}, is still running. It gets no more mail. Close or archive it.`,
    flood: ({ member }) =>
      `${member} has ${FLOOD} or more questions open, and may have lost its way. Tell it what to do, or run \`chief freeze ${member}\`.`,
    dialog: ({ member }) => `${member} shows a dialog in its own window, and waits for you there.`,
    stalled: ({ member, from }) =>
      `${member} went idle on ${from === SERVICE ? "a failed proof" : `work from ${from === OWNER ? "you" : from}`}, and a reminder did not help. Tell it what to do, or run \`chief dismiss ${member}\`.`,
    job_stalled: ({ member, job }) =>
      `${member} keeps leaving ${job} unfinished, and reminders did not help. \`chief peek ${member}\` shows why. Then \`chief carry-on\` tries again, or \`chief job drop ${job}\` ends it.`,
    jobs_orphaned: ({ member }) =>
      `${member} has left the team, and its jobs wait. Give them to another member with \`chief job move\`, or drop them.`,
    deadlock: ({ member, with: other }) =>
      `${member} and ${other} are waiting for each other. Tell one of them to go first.`,
    chatter: ({ member, with: other }) =>
      `${member} and ${other} keep messaging each other without finishing anything. Tell them what to do.`,
    cannot_start: ({ member, why }) =>
      why === null
        ? `${member} has been started ${MOST_LAUNCHES_AN_HOUR} times within the hour, so the next start waits. \`chief start ${member}\` does it now.`
        : describeFailedStart(member, why, "en"),
    gave_up: ({ member }) =>
      `The work of ${member} waits for something that the service keeps failing at. \`chief status\` has the cause. Put that right, then run \`chief carry-on\`.`,
    held: ({ member, from }) =>
      `A message from ${from} has not reached ${member}. Claude Code may be holding it for you to accept in the window of ${member}. If it is not there, \`chief carry-on\` delivers it.`,
  },
  {
    stopped: ({ member, reason }) => `${member} ${describeStop(reason, "zh-TW")}。${remedies["zh-TW"][reason]}`,
    long_limit: ({ member, until }) =>
      `${member} 的工作還沒完成，但用量上限要到 ${clockTime(until)} 才重置，屆時會喚醒它。如果你提高了上限，請執行 \`chief carry-on --now\`。`,
    oversize: ({ member }) => `${member} 該重啟了：它的對話太長了。\`chief restart ${member}\` 可以替換它。`,
    old_runs: ({ member, name }) =>
      `${member} 的舊工作階段（現在叫 ${name}）仍在執行，但不會再收到訊息。請關閉或封存它。`,
    flood: ({ member }) =>
      `${member} 有 ${FLOOD} 個以上的問題還沒結束，可能迷失方向了。請告訴它該怎麼做，或執行 \`chief freeze ${member}\`。`,
    dialog: ({ member }) => `${member} 的視窗出現對話框，正在那裡等你。`,
    stalled: ({ member, from }) =>
      `${member} 沒處理完${from === SERVICE ? "未通過的證據" : `${from === OWNER ? "你" : ` ${from} `}交付的工作`}就閒置了，提醒過也沒有用。請告訴它該怎麼做，或執行 \`chief dismiss ${member}\`。`,
    job_stalled: ({ member, job }) =>
      `${member} 一直沒有做完 ${job}，提醒過也沒有用。\`chief peek ${member}\` 可以看原因，之後用 \`chief carry-on\` 再試一次，或用 \`chief job drop ${job}\` 取消。`,
    jobs_orphaned: ({ member }) =>
      `${member} 已離開團隊，它的任務還在等。請用 \`chief job move\` 交給其他成員，或取消。`,
    deadlock: ({ member, with: other }) => `${member} 和 ${other} 在互相等待。請告訴其中一位先動手。`,
    chatter: ({ member, with: other }) => `${member} 和 ${other} 一直互傳訊息，卻沒有完成任何事。請告訴它們該怎麼做。`,
    cannot_start: ({ member, why }) =>
      why === null
        ? `${member} 在一小時內已經啟動了 ${MOST_LAUNCHES_AN_HOUR} 次，下一次要等一等。\`chief start ${member}\` 可以立刻啟動它。`
        : describeFailedStart(member, why, "zh-TW"),
    gave_up: ({ member }) =>
      `${member} 的工作在等一件服務一再失敗的事。\`chief status\` 會顯示原因。排除後請執行 \`chief carry-on\`。`,
    held: ({ member, from }) =>
      `${from} 的訊息還沒送到 ${member}。Claude Code 可能正等你在 ${member} 的視窗接受它。如果那裡沒有，執行 \`chief carry-on\` 就會補送。`,
  },
);

/** What is wrong, and what the owner can do about it. */
export const describeTrouble = (trouble: Trouble, language: Language): string =>
  sentenceFor(sentences[language], "kind", trouble);
