import type { Language } from "../../team/core/records/charter.ts";

/** The parser of the command line words its errors itself, in English, and has no way to be given others. */
const translations: Record<Language, readonly (readonly [RegExp, string])[]> = {
  en: [],
  "zh-TW": [
    [/^error: missing required argument '(.+)'/, "錯誤：缺少參數「$1」"],
    [/^error: option '(.+)' argument missing/, "錯誤：選項「$1」缺少它的值"],
    [/^error: option '(.+?)' argument '(.*)' is invalid\. /s, "錯誤：選項「$1」的值不能是「$2」。"],
    [/^error: option '(.+)' cannot be used with option '(.+)'/, "錯誤：選項「$1」不能和「$2」一起使用"],
    [/^error: unknown option '(.+)'/s, "錯誤：沒有「$1」這個選項"],
    [/^error: unknown command '(.+)'/s, "錯誤：沒有「$1」這個指令"],
    [
      /^error: too many arguments.* Expected (\d+) arguments? but got (\d+)\./,
      "錯誤：參數太多。應該有 $1 個，卻給了 $2 個。",
    ],
    [/Allowed choices are (.+)\.$/m, "可用的值：$1。"],
    [/^\(Did you mean (?:one of )?(.+)\?\)$/m, "（你是指 $1 嗎？）"],
  ],
};

export const describeUsageError = (english: string, language: Language): string =>
  translations[language].reduce((text, [pattern, words]) => text.replace(pattern, words), english);
