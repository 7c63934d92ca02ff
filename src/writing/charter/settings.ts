// Each setting's label in the charter, and the kind of value that it takes.

import { settingKeys } from "../../team/core/default-settings.ts";
import type { Language, Settings } from "../../team/core/records/charter.ts";
import {
  anyText,
  budget,
  type Codec,
  commandPatterns,
  count,
  duration,
  hours,
  key,
  kinds,
  markdownFile,
  oneOf,
  orNull,
  percent,
  pick,
  preparation,
  priceList,
  timeOfDay,
  tokens,
  toolNames,
  yesNo,
} from "./codecs.ts";

const settings: { [K in keyof Settings]: { label: readonly [string, string]; codec: Codec<Settings[K]> } } = {
  chief: { label: ["Chief", "幕僚長"], codec: anyText },
  chiefModel: { label: ["Chief's model", "幕僚長的模型"], codec: anyText },
  language: {
    label: ["Language", "語言"],
    codec: oneOf({
      en: ["en", "en", "English", "英文"],
      "zh-TW": ["zh-TW", "zh-TW", "Traditional Chinese", "繁體中文", "中文"],
    }),
  },
  restarts: {
    label: ["Restarts", "由誰重啟"],
    codec: oneOf({ owner: ["owner", "所有者", "the owner", "me"], chief: ["chief", "幕僚長", "the chief"] }),
  },
  permissionMode: {
    label: ["Permission mode of started members", "啟動成員時的權限模式"],
    codec: oneOf({
      own: ["own", "沿用我的設定", "my own", "unset"],
      plan: ["plan", "plan"],
      dontAsk: ["dontAsk", "dontAsk"],
      default: ["default", "default", "manual"],
      acceptEdits: ["acceptEdits", "acceptEdits"],
      auto: ["auto", "auto"],
      bypassPermissions: ["bypassPermissions", "bypassPermissions", "bypass"],
    }),
  },
  worktrees: { label: ["A worktree for each worker", "每位成員各用一個工作目錄"], codec: yesNo },
  updates: {
    label: ["Updates in the chat", "對話中的進度通報"],
    codec: oneOf({
      all: ["all", "全部", "everything"],
      finished: ["finished", "完成時", "finished work", "done"],
      blockers: ["blockers", "卡住時", "blockers only", "only blockers", "blocked"],
    }),
  },
  notifyFinished: { label: ["Notify when work is finished", "工作完成時通知"], codec: yesNo },
  notifyBlocked: { label: ["Notify when work waits for me", "工作在等我時通知"], codec: yesNo },
  notifyRestart: { label: ["Notify when a restart is due", "該重啟時通知"], codec: yesNo },
  notifyRisk: { label: ["Notify when something is at risk", "有風險時通知"], codec: yesNo },
  desk: { label: ["Desk", "工作台"], codec: yesNo },
  pageFile: { label: ["Status page", "狀態頁"], codec: markdownFile },
  commitPage: { label: ["Commit the status page", "提交狀態頁"], codec: yesNo },
  branch: { label: ["Branch", "分支"], codec: orNull(anyText, ["no branch", "沒有 git 分支"]) },
  commitEvery: { label: ["Commit at most every", "提交最短間隔"], codec: duration },
  mark: { label: ["Mark for questions", "問題標記"], codec: anyText },
  allClear: {
    label: ["When nothing needs me", "沒事時的說法"],
    codec: orNull(anyText, ["the usual sentence", "預設的句子"]),
  },
  retryAfter: { label: ["Retry unread mail after", "未讀訊息多久後重試"], codec: duration },
  digestAfter: { label: ["Gather a burst of news for", "彙整消息的等待時間"], codec: duration },
  resume: { label: ["Resume after a usage limit", "用量重置後自動繼續"], codec: yesNo },
  resumeGrace: { label: ["Wait after the reset", "重置後再等"], codec: duration },
  remindAfter: { label: ["Remind an idle member after", "閒置多久後提醒成員"], codec: duration },
  hangAfter: { label: ["Silence that counts as a hang", "沒有動靜多久算卡住"], codec: duration },
  loopAfter: { label: ["Repeats that count as a loop", "重複幾次算迴圈"], codec: count },
  chatterAfter: { label: ["Messages back and forth before a reminder", "來回幾則訊息後提醒"], codec: count },
  prepare: { label: ["Dependencies for checks", "檢查用的相依套件"], codec: preparation },
  checkLimit: { label: ["Time limit for a check", "檢查的時間上限"], codec: duration },
  alertAgainAfter: { label: ["Repeat an alert once after", "多久後再通知一次"], codec: duration },
  gate: { label: ["Commands that need my approval", "需要我核准的指令"], codec: kinds },
  gatedTools: { label: ["Tools that need my approval", "需要我核准的工具"], codec: toolNames },
  gatedCommands: { label: ["Other commands that need my approval", "其他需要我核准的指令"], codec: commandPatterns },
  grantFor: { label: ["An approval lasts", "核准的有效時間"], codec: duration },
  restartAtTokens: { label: ["Restart past", "超過多少就該重啟"], codec: tokens },
  restartAtPercent: { label: ["Restart past this share of the window", "超過視窗多少比例就該重啟"], codec: percent },
  dailyBudget: { label: ["Daily budget", "每日預算"], codec: orNull(budget, ["none", "無", "off", "no"]) },
  prices: { label: ["Prices of models", "模型價格"], codec: priceList },
  recapAt: {
    label: ["Daily recap at", "每日摘要的時間"],
    codec: orNull(timeOfDay, ["none", "無", "never", "off", "no"]),
  },
  assumeAfter: {
    label: ["Take a decision's recommendation after", "決定多久沒回答就照建議"],
    codec: orNull(duration, ["never", "永不", "none", "off", "no", "無"]),
  },
  stayAwake: { label: ["Keep the computer awake while work is open", "有工作時不讓電腦休眠"], codec: yesNo },
  quietHours: { label: ["Quiet hours", "勿擾時段"], codec: orNull(hours, ["none", "無"]) },
};

export const settingLabel = (name: keyof Settings, language: Language): string => pick(language, settings[name].label);

export const settingExpects = (name: keyof Settings, language: Language): string =>
  pick(language, settings[name].codec.expects);

export const settingOptions = <K extends keyof Settings>(name: K, language: Language): string[] =>
  settings[name].codec.values?.map((value) => writeSetting(name, value, language)) ?? [];

let byLabel: ReadonlyMap<string, keyof Settings> | undefined;

/** By its label in either language, or by its name in JSON. */
export function settingCalled(text: string): keyof Settings | undefined {
  byLabel ??= new Map(
    settingKeys.flatMap((name) => [name, ...settings[name].label].map((it) => [key(it), name] as const)),
  );
  return byLabel.get(key(text));
}

export const readSetting = <K extends keyof Settings>(name: K, text: string): Settings[K] | undefined =>
  settings[name].codec.read(text.replace(/\s+/g, " ").trim());

export const writeSetting = <K extends keyof Settings>(name: K, value: Settings[K], language: Language): string =>
  settings[name].codec.write(value, language);

/** How a setting is written when it is left empty. Null if it cannot be. */
export function blankSetting(name: keyof Settings, language: Language): string | null {
  const value = readSetting(name, "");
  return value === undefined ? null : writeSetting(name, value, language);
}
