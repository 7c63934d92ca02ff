// What the owner is told of a freeze: who has stopped, what was already running, and what went out before it.

import { LATELY_MINUTES, wentOutBeforeFreeze } from "../../../team/authority/went-out.ts";
import type { Team } from "../../../team/core/draft.ts";
import type { Language } from "../../../team/core/records/charter.ts";
import type { WentOut } from "../../../team/core/records/freeze.ts";
import { frozenMembers, isAllFrozen } from "../../../team/sessions/holds.ts";
import { guests, running, sessionOf } from "../../../team/sessions/roster.ts";
import { catalogue, clockTime, inSentences, list } from "../../render/catalogue.ts";
import { type Block, bullets, paragraph } from "../../render/document.ts";
import { maskSecrets } from "../../render/secrets.ts";

const phrases = catalogue(
  {
    all: (names: string) => `Everyone is frozen: ${names}.`,
    some: (names: string) => `Frozen: ${names}.`,
    until: "They can only read and reply until you say to carry on, or run `chief carry-on`.",
    unlinked: (name: string) => `${name} runs without our plugin, so we cannot stop it. Press Esc in its window.`,
    guests: (names: string) => `Not on the team, and so not frozen: ${names}.`,
    nothingRuns: "No command was running.",
    inBackground: "its work in the background",
    runs: (name: string, command: string) => `Still running for ${name} (you are told when it ends): ${command}`,
    ended: (name: string, command: string) => `Has ended for ${name}: ${command}`,
    nothingWent: `Nothing went out through the gate in the ${LATELY_MINUTES} minutes before.`,
    went: (name: string, time: string, count: number, failed: boolean, command: string) =>
      `Before the freeze, ${name} ${failed ? "tried this and failed" : "ran this"} ${count > 1 ? `${count} times, last ` : ""}at ${time}: ${command}`,
  },
  {
    all: (names) => `所有人都已凍結：${names}。`,
    some: (names) => `已凍結：${names}。`,
    until: "在你要求繼續（`chief carry-on`）之前，他們只能讀取和回覆。",
    unlinked: (name) => `${name} 沒有載入我們的外掛，我們無法讓它停下。請在它的視窗按 Esc。`,
    guests: (names) => `不屬於團隊，所以沒有凍結：${names}。`,
    nothingRuns: "當時沒有指令在執行。",
    inBackground: "它在背景的工作",
    runs: (name, command) => `${name} 仍在執行（結束時會通知你）：${command}`,
    ended: (name, command) => `${name} 已執行結束：${command}`,
    nothingWent: `凍結前 ${LATELY_MINUTES} 分鐘內，沒有任何指令經過把關送出。`,
    went: (name, time, count, failed, command) =>
      `${name} ${failed ? "執行失敗" : "已執行"}${count > 1 ? ` ${count} 次，最近一次` : "，"}在 ${time}：${command}`,
  },
);

const named = (command: string | null, language: Language): string =>
  command === null ? phrases[language].inBackground : maskSecrets(command);

export const describeEnded = (member: string, command: string | null, language: Language): string =>
  phrases[language].ended(member, named(command, language));

function wentOutLines(team: Team): string[] {
  const { language } = team.charter.settings;
  const t = phrases[language];
  const alike = new Map<string, WentOut & { count: number }>();
  for (const it of wentOutBeforeFreeze(team)) {
    const key = JSON.stringify([it.member, it.text, it.worked === false]);
    alike.set(key, { ...it, count: (alike.get(key)?.count ?? 0) + 1 });
  }
  const lines = [...alike.values()].map(({ member, at, count, worked, text }) =>
    t.went(member, clockTime(at), count, worked === false, named(text, language)),
  );
  return lines.length > 0 ? lines : [t.nothingWent];
}

/** Null while nobody is frozen. */
export function describeFreeze(team: Team): { headline: string; exceptions: string[]; details: string[] } | null {
  const members = frozenMembers(team);
  if (members.length === 0) return null;
  const { language } = team.charter.settings;
  const t = phrases[language];
  const others = isAllFrozen(team) ? guests(team).map(({ name }) => name) : [];
  const lingering = team.values.lingering.map(({ member, text, hasEnded }) =>
    (hasEnded ? t.ended : t.runs)(member, named(text, language)),
  );
  return {
    headline: inSentences(language, (isAllFrozen(team) ? t.all : t.some)(list(language, members)), t.until),
    exceptions: [
      ...members.filter((it) => running(sessionOf(team, it))?.linked === false).map(t.unlinked),
      ...(others.length > 0 ? [t.guests(list(language, others))] : []),
    ],
    details: [...(lingering.length > 0 ? lingering : [t.nothingRuns]), ...wentOutLines(team)],
  };
}

export function freezeBlocks(team: Team): Block[] {
  const freeze = describeFreeze(team);
  return freeze ? [paragraph(freeze.headline), bullets([...freeze.exceptions, ...freeze.details])] : [];
}
