// How each kind of value is read from the charter, and written to it.

import { CHARTER_FILE } from "../../team/charter/charter.ts";
import { choosableKinds, readKinds } from "../../team/charter/gate-kinds.ts";
import type { Language, Settings } from "../../team/core/records/charter.ts";
import type { Budget } from "../../team/core/records/spending.ts";
import { Price } from "../../team/core/records/spending.ts";
import { fold } from "../../team/core/text.ts";
import { DAY, HOUR, MINUTE, SECOND } from "../../team/core/time.ts";
import { NO, whole, YES } from "../../team/questions/answer-words.ts";

/** How one kind of value is written in the charter. `read` gives undefined for text that is no such value. */
export type Codec<Value> = {
  read(text: string): Value | undefined;
  write(value: Value, language: Language): string;
  /** For an error message, in English and Chinese. */
  expects: readonly [string, string];
  /** Every value, where there are few. */
  values?: readonly Value[];
};

export const pick = (language: Language, [en, zh]: readonly [string, string, ...string[]]) =>
  language === "en" ? en : zh;

/** The form in which labels and listed values are compared. */
export const key = (text: string): string => fold(text).replace(/[\s:_*`'’.。-]/g, "");

export const yesNo: Codec<boolean> = {
  read(text) {
    if (whole(`${YES}|on|true|開`).test(key(text))) return true;
    return whole(`${NO}|off|false|關`).test(key(text)) ? false : undefined;
  },
  write: (value, language) => pick(language, value ? ["yes", "是"] : ["no", "否"]),
  expects: ["yes or no", "是或否"],
  values: [true, false],
};

export const anyText: Codec<string> = {
  read: (text) => text || undefined,
  write: (text) => text,
  expects: ["some text", "一段文字"],
};

/** `word` is how null is written, in English and Chinese, and then any other spellings. */
export function orNull<Value>(codec: Codec<Value>, word: readonly [string, string, ...string[]]): Codec<Value | null> {
  return {
    read: (text) => (text === "" || word.some((it) => fold(it) === fold(text)) ? null : codec.read(text)),
    write: (value, language) => (value === null ? pick(language, word) : codec.write(value, language)),
    expects: codec.expects,
  };
}

/** Each value with its English and Chinese word, then any other spellings. */
export function oneOf<Value extends string>(
  options: Record<Value, readonly [string, string, ...string[]]>,
): Codec<Value> {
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
  { size: DAY, word: ["d", "天"], spellings: /^(d|days?|天|日)$/ },
  { size: HOUR, word: ["h", "小時"], spellings: /^(h|hrs?|hours?|小時)$/ },
  { size: MINUTE, word: ["min", "分鐘"], spellings: /^(m|mins?|minutes?|分鐘?)$/ },
  { size: SECOND, word: ["s", "秒"], spellings: /^(s|secs?|seconds?|秒鐘?)$/ },
] as const;

export const duration: Codec<number> = {
  read(text) {
    const [, amount, unit = ""] =
      /^(\d{1,6}(?:\.\d{1,3})?) ?(\S+)$/.exec(fold(text).replace(/^(?:an?|one) |^一/, "1")) ?? [];
    const size = units.find(({ spellings }) => spellings.test(unit))?.size;
    return size && Number(amount) > 0 ? Math.round(Number(amount) * size) : undefined;
  },
  write(value, language) {
    const { size, word } = units.find((unit) => value % unit.size === 0) ?? units[3];
    if (size === DAY && language === "en") return value === DAY ? "1 day" : `${value / DAY} days`;
    return `${value / size} ${pick(language, word)}`;
  },
  expects: ["a time such as 30 s, 5 min, 2 h or 1 day", "一段時間，例如 30 秒、5 分鐘、2 小時或 1 天"],
};

export const count: Codec<number> = {
  read: (text) => (/^([2-9]|1\d|20)$/.test(fold(text)) ? Number(fold(text)) : undefined),
  write: String,
  expects: ["a whole number from 2 to 20", "2 到 20 的整數"],
};

export const tokens: Codec<number> = {
  read(text) {
    const [, amount, unit] =
      /^(\d{1,9}) ?([km])?(?: ?tokens?)?$/.exec(fold(text).replace(/(?<=\d)[, _](?=\d{3})/g, "")) ?? [];
    const value = Number(amount) * (unit === "m" ? 1e6 : unit === "k" ? 1e3 : 1);
    return value >= 1000 ? value : undefined;
  },
  write: (value) => (value % 1000 === 0 ? `${value / 1000}k tokens` : `${value} tokens`),
  expects: ["a number of tokens, such as 300k", "token 數量，例如 300k"],
};

export const percent: Codec<number> = {
  read: (text) => Number(/^(100|[1-9]\d?) ?%?$/.exec(fold(text))?.[1]) || undefined,
  write: (value) => `${value}%`,
  expects: ["a share from 1% to 100%", "1% 到 100% 的比例"],
};

export const hours: Codec<{ from: number; to: number }> = {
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

export const kinds: Codec<Settings["gate"]> = {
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

export const toolNames: Codec<readonly string[]> = {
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

export const commandPatterns: Codec<readonly string[]> = {
  read: (text) => (/^(none|無)?$/i.test(text) ? [] : text.split(/[,，、`]/).flatMap((it) => it.trim() || [])),
  write: (patterns, language) => patterns.join(", ") || pick(language, ["none", "無"]),
  expects: [
    "commands such as shipit submit *, make publish, or none",
    "指令（例如 shipit submit *, make publish）或「無」",
  ],
};

export const markdownFile: Codec<string> = {
  read(text) {
    const path = text.replaceAll("\\", "/");
    const isInside = path.split("/").every((part) => /^[\p{L}\p{N}_][^:]*$/u.test(part));
    return isInside && /\.md$/i.test(path) && fold(path) !== CHARTER_FILE ? path : undefined;
  },
  write: (path) => path,
  expects: ["a .md file inside the project", "專案內的 .md 檔案"],
};

export const preparation: Codec<string | null> = {
  read: (text) => (/^(copy|複製)?$/i.test(text) ? null : /^(none|無)$/i.test(text) ? "" : text),
  write: (value, language) => value || pick(language, value === null ? ["copy", "複製"] : ["none", "無"]),
  expects: ["copy, none, or a command such as npm ci", "複製、無，或一個指令（例如 npm ci）"],
};

const NUMBER = String.raw`(?:\d{1,3}(?:,\d{3})+|\d{1,12})(?:\.\d{1,4})?`;
const DOLLARS = new RegExp(`^(?:(?:us)?\\$|usd) ?(${NUMBER})(?: ?usd)?$|^(${NUMBER}) ?(?:\\$|usd|dollars?|美元|美金)$`);
const TOKENS = new RegExp(`^(${NUMBER}) ?(k|m|million|b|萬)? ?個? ?tokens?$`);
const scales: Record<string, number> = { k: 1e3, 萬: 1e4, m: 1e6, million: 1e6, b: 1e9 };

/** A bare number could be either, so it is neither. */
export const budget: Codec<Budget> = {
  read(given) {
    const text = fold(given).replace(/^每天 ?| ?(?:a|per|\/) ?day$/g, "");
    const [dollars, tokens] = [DOLLARS.exec(text), TOKENS.exec(text)];
    const figure = Number((dollars?.[1] ?? dollars?.[2] ?? tokens?.[1])?.replaceAll(",", ""));
    const amount = tokens ? Math.round(figure * (scales[tokens[2] ?? ""] ?? 1)) : figure;
    return amount > 0 ? { amount, unit: tokens ? "tokens" : "usd" } : undefined;
  },
  write({ amount, unit }) {
    if (unit === "usd")
      return `$${Number.isInteger(amount * 10) && !Number.isInteger(amount) ? amount.toFixed(2) : amount}`;
    if (amount % 1e5 === 0 && amount >= 1e6) return `${amount / 1e6}M tokens`;
    return amount % 1e3 === 0 ? `${amount / 1e3}k tokens` : `${amount} tokens`;
  },
  expects: ["an amount such as $20 or 5M tokens, or none", "一個額度（例如 $20 或 5M tokens）或「無」"],
};

/** "6" could be morning or evening, so an hour needs its minutes, or am or pm. */
export const timeOfDay: Codec<string> = {
  read(text) {
    const [, hour, minute, half] = /^(\d\d?)(?::([0-5]\d))? ?(?:([ap])\.?m\.?)?$/.exec(fold(text)) ?? [];
    const isValid = half ? Number(hour) >= 1 && Number(hour) <= 12 : minute !== undefined && Number(hour) < 24;
    const hours = half ? (Number(hour) % 12) + (half === "p" ? 12 : 0) : Number(hour);
    return isValid ? `${String(hours).padStart(2, "0")}:${minute ?? "00"}` : undefined;
  },
  write: (time) => time,
  expects: ["a time of day such as 18:00, or none", "一個時間（例如 18:00）或「無」"],
};

function readPrice(entry: string): [string, Price] | undefined {
  const [, model, figures = ""] = /^([a-z0-9][\w.:@+[\]-]*?) ?[:=] ?([\d./$ ]+)$/.exec(entry) ?? [];
  const all = figures
    .replaceAll("$", "")
    .split("/")
    .map((it) => Number(it.trim() || Number.NaN));
  const [input, output, cacheRead, cacheWrite, longCacheWrite = cacheWrite] = all;
  const price = Price.safeParse({ input, output, cacheRead, cacheWrite, longCacheWrite }).data;
  return model && price && all.length <= 5 ? [model, price] : undefined;
}

export const priceList: Codec<Settings["prices"]> = {
  read(text) {
    if (/^(list prices|none|定價|無)?$/i.test(text)) return {};
    const entries = fold(text)
      .split(/ ?[,;、] ?/)
      .filter(Boolean)
      .map(readPrice);
    return entries.every((it) => it !== undefined) ? Object.fromEntries(entries) : undefined;
  },
  write: (prices, language) =>
    Object.entries(prices)
      .map(
        ([model, it]) => `${model}: ${[it.input, it.output, it.cacheRead, it.cacheWrite, it.longCacheWrite].join("/")}`,
      )
      .join("; ") || pick(language, ["list prices", "定價"]),
  expects: [
    "dollars for a million tokens of input/output/cache read/cache write, such as opus: 5/25/0.5/6.25, or none",
    "每百萬 token 的輸入/輸出/快取讀取/快取寫入美元價格（例如 opus: 5/25/0.5/6.25）或「無」",
  ],
};
