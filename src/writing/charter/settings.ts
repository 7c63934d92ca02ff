import { CHARTER_FILE } from "../../team/charter/charter.ts";
import { choosableKinds, readKinds } from "../../team/charter/gate-kinds.ts";
import { settingKeys } from "../../team/core/default-settings.ts";
import type { Language, Settings } from "../../team/core/records/charter.ts";
import { fold } from "../../team/core/text.ts";
import { HOUR, MINUTE, SECOND } from "../../team/core/time.ts";
import { NO, whole, YES } from "../../team/questions/answer-words.ts";

/** How one kind of value is written in the charter. `read` gives undefined for text that is no such value. */
type Codec<Value> = {
  read(text: string): Value | undefined;
  write(value: Value, language: Language): string;
  /** For an error message, in English and Chinese. */
  expects: readonly [string, string];
  /** Every value, where there are few. */
  values?: readonly Value[];
};

const pick = (language: Language, [en, zh]: readonly [string, string]) => (language === "en" ? en : zh);

/** The form in which labels and listed values are compared. */
export const key = (text: string): string => fold(text).replace(/[\s:_*`'’.。-]/g, "");

const yesNo: Codec<boolean> = {
  read(text) {
    if (whole(`${YES}|on|true|開`).test(key(text))) return true;
    return whole(`${NO}|off|false|關`).test(key(text)) ? false : undefined;
  },
  write: (value, language) => pick(language, value ? ["yes", "是"] : ["no", "否"]),
  expects: ["yes or no", "是或否"],
  values: [true, false],
};

const anyText: Codec<string> = {
  read: (text) => text || undefined,
  write: (text) => text,
  expects: ["some text", "一段文字"],
};

function orNull<Value>(codec: Codec<Value>, word: readonly [string, string]): Codec<Value | null> {
  return {
    read: (text) => (text === "" || word.some((it) => fold(it) === fold(text)) ? null : codec.read(text)),
    write: (value, language) => (value === null ? pick(language, word) : codec.write(value, language)),
    expects: codec.expects,
  };
}

/** Each value with its English and Chinese word, then any other spellings. */
function oneOf<Value extends string>(options: Record<Value, readonly [string, string, ...string[]]>): Codec<Value> {
  const values = Object.keys(options) as Value[];
  const words = (index: 0 | 1) => values.map((value) => options[value][index]);
  return {
    read: (text) => values.find((value) => options[value].some((word) => key(word) === key(text))),
    write: (value, language) => options[value][language === "en" ? 0 : 1],
    expects: [words(0).join(" or "), words(1).join("或")],
    values,
  };
}

const units = [
  { size: HOUR, word: ["h", "小時"], spellings: /^(h|hrs?|hours?|小時)$/ },
  { size: MINUTE, word: ["min", "分鐘"], spellings: /^(m|mins?|minutes?|分鐘?)$/ },
  { size: SECOND, word: ["s", "秒"], spellings: /^(s|secs?|seconds?|秒鐘?)$/ },
] as const;

const duration: Codec<number> = {
  read(text) {
    const [, amount, unit = ""] = /^(\d{1,6}(?:\.\d{1,3})?) ?(\S+)$/.exec(fold(text)) ?? [];
    const size = units.find(({ spellings }) => spellings.test(unit))?.size;
    return size && Number(amount) > 0 ? Math.round(Number(amount) * size) : undefined;
  },
  write(value, language) {
    const { size, word } = units.find((unit) => value % unit.size === 0) ?? units[2];
    return `${value / size} ${pick(language, word)}`;
  },
  expects: ["a time such as 30 s, 5 min or 2 h", "一段時間，例如 30 秒、5 分鐘或 2 小時"],
};

const count: Codec<number> = {
  read: (text) => (/^([2-9]|1\d|20)$/.test(fold(text)) ? Number(fold(text)) : undefined),
  write: String,
  expects: ["a whole number from 2 to 20", "2 到 20 的整數"],
};

const tokens: Codec<number> = {
  read(text) {
    const [, amount, unit] =
      /^(\d{1,9}) ?([km])?(?: ?tokens?)?$/.exec(fold(text).replace(/(?<=\d)[, _](?=\d{3})/g, "")) ?? [];
    const value = Number(amount) * (unit === "m" ? 1e6 : unit === "k" ? 1e3 : 1);
    return value >= 1000 ? value : undefined;
  },
  write: (value) => (value % 1000 === 0 ? `${value / 1000}k tokens` : `${value} tokens`),
  expects: ["a number of tokens, such as 300k", "token 數量，例如 300k"],
};

const percent: Codec<number> = {
  read: (text) => Number(/^(100|[1-9]\d?) ?%?$/.exec(fold(text))?.[1]) || undefined,
  write: (value) => `${value}%`,
  expects: ["a share from 1% to 100%", "1% 到 100% 的比例"],
};

const hours: Codec<{ from: number; to: number }> = {
  read(text) {
    const times = fold(text)
      .split(/ ?(?:[-–—~]|to|到|至) ?/)
      .map((time) => /^([01]?\d|2[0-4]):([0-5]\d)$/.exec(time));
    const [from, to] = times.map((time) => (time ? (Number(time[1]) % 24) * 60 + Number(time[2]) : undefined));
    return times.length === 2 && from !== undefined && to !== undefined && from !== to ? { from, to } : undefined;
  },
  write: ({ from, to }) => [from, to].map((minute) => new Date(minute * MINUTE).toISOString().slice(11, 16)).join("-"),
  expects: ["two times such as 22:00-07:00, or none", "兩個時間（例如 22:00-07:00）或「無」"],
};

const kinds: Codec<Settings["gate"]> = {
  read: readKinds,
  write(value, language) {
    if (value === "all" || value.length === 0)
      return pick(language, value === "all" ? ["all", "全部"] : ["none", "無"]);
    return Object.entries(choosableKinds)
      .flatMap((names) => (value.includes(names[0]) ? pick(language, names) : []))
      .join(", ");
  },
  expects: [
    `all, none, or some of ${Object.keys(choosableKinds).join(", ")}`,
    `全部、無，或其中幾項：${Object.values(choosableKinds).join("、")}`,
  ],
};

const toolNames: Codec<readonly string[]> = {
  read(text) {
    const names = /^(none|無)?$/i.test(text) ? [] : text.split(/[\s,，、`]+/).filter(Boolean);
    return names.every((name) => /^[\w.-]+\*?$/.test(name)) ? names : undefined;
  },
  write: (names, language) => names.join(", ") || pick(language, ["none", "無"]),
  expects: [
    "tool names such as WebFetch or mcp__stripe__*, or none",
    "工具名稱（例如 WebFetch 或 mcp__stripe__*）或「無」",
  ],
};

const commandPatterns: Codec<readonly string[]> = {
  read: (text) => (/^(none|無)?$/i.test(text) ? [] : text.split(/[,，、`]/).flatMap((it) => it.trim() || [])),
  write: (patterns, language) => patterns.join(", ") || pick(language, ["none", "無"]),
  expects: [
    "commands such as shipit submit *, make publish, or none",
    "指令（例如 shipit submit *, make publish）或「無」",
  ],
};

const markdownFile: Codec<string> = {
  read(text) {
    const path = text.replaceAll("\\", "/");
    const isInside = path.split("/").every((part) => /^[\p{L}\p{N}_][^:]*$/u.test(part));
    return isInside && /\.md$/i.test(path) && fold(path) !== CHARTER_FILE ? path : undefined;
  },
  write: (path) => path,
  expects: ["a .md file inside the project", "專案內的 .md 檔案"],
};

const preparation: Codec<string | null> = {
  read: (text) => (/^(copy|複製)?$/i.test(text) ? null : /^(none|無)$/i.test(text) ? "" : text),
  write: (value, language) => value || pick(language, value === null ? ["copy", "複製"] : ["none", "無"]),
  expects: ["copy, none, or a command such as npm ci", "複製、無，或一個指令（例如 npm ci）"],
};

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
