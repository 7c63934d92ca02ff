// What the owner is told when they change a setting: a plain sentence on what will now happen, where there is one.

import type { Team } from "../../../team/core/draft.ts";
import type { Settings } from "../../../team/core/records/charter.ts";
import { writeSetting } from "../../charter/settings.ts";
import { catalogue } from "../../render/catalogue.ts";
import type { Block } from "../../render/document.ts";
import { bullets, paragraph } from "../../render/document.ts";
import { settingsTable } from "../confirmations.ts";
import { jobWords } from "./jobs.ts";

type Effects = { [Key in keyof Settings]?: (value: string, settings: Settings, hasPhone: boolean) => string };

const effects = catalogue<Effects>(
  {
    updates: (_, { updates }) =>
      ({
        all: "The chief now tells you of every step.",
        finished: "The chief now tells you of finished work, and of what needs you.",
        blockers: "The chief now speaks up only when something needs you, or a member replies to you.",
      })[updates],
    dailyBudget: (value, { dailyBudget }) =>
      dailyBudget
        ? `The team stops until the next day at ${value}${dailyBudget.unit === "usd" ? ", estimated at list prices" : ""}. You are warned at 80%.`
        : "There is no daily budget.",
    recapAt: (value, { recapAt }, hasPhone) =>
      recapAt
        ? `A three-line recap comes every day at ${value}, to the desk and this computer${hasPhone ? " and your phone." : ". `chief phone on` brings it to your phone."}`
        : "There is no daily recap.",
    assumeAfter: (value, { assumeAfter }) =>
      assumeAfter
        ? `A decision that has waited ${value} takes its recommendation, and you can still change it. An approval, a task or a risk never does.`
        : "Every question waits for you.",
    stayAwake: (_, { stayAwake }) => (stayAwake ? jobWords("en").awake : "This computer may sleep while work is open."),
  },
  {
    updates: (_, { updates }) =>
      ({
        all: "幕僚長現在會通報每一個步驟。",
        finished: "幕僚長現在會通報完成的工作，以及需要你處理的事。",
        blockers: "幕僚長現在只在有事需要你，或成員回覆你時才會出聲。",
      })[updates],
    dailyBudget: (value, { dailyBudget }) =>
      dailyBudget
        ? `團隊每天用到 ${value}${dailyBudget.unit === "usd" ? "（依定價估算）" : " "}就會停到隔天，到 80% 時會先提醒你。`
        : "沒有每日預算。",
    recapAt: (value, { recapAt }, hasPhone) =>
      recapAt
        ? `每天 ${value} 會有三行摘要送到工作台和這台電腦${hasPhone ? "，還有你的手機。" : "。`chief phone on` 可以讓手機也收到。"}`
        : "沒有每日摘要。",
    assumeAfter: (value, { assumeAfter }) =>
      assumeAfter
        ? `等了 ${value}的決定會照建議進行，你之後仍然可以更改。核准、代辦和有風險的事絕不會如此。`
        : "每個問題都會等你回答。",
    stayAwake: (_, { stayAwake }) => (stayAwake ? jobWords("zh-TW").awake : "有工作時，這台電腦仍可能休眠。"),
  },
);

export function settingsInForce(team: Team, keys: readonly (keyof Settings)[]): Block[] {
  const { settings } = team.charter;
  const { language } = settings;
  const t = effects[language];
  const hasPhone = team.values.phone !== null;
  const sentences = keys.flatMap(
    (key) => t[key]?.(writeSetting(key, settings[key], language), settings, hasPhone) ?? [],
  );
  const others = keys.filter((key) => !t[key]);
  return [
    ...(sentences.length > 1 ? [bullets(sentences)] : sentences.map(paragraph)),
    ...(others.length > 0 ? [settingsTable(team, others)] : []),
  ];
}
