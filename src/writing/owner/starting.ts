// What the owner is told of members that we start.

import type { Team } from "../../team/core/draft.ts";
import type { Language, Settings } from "../../team/core/records/charter.ts";
import { MINUTE } from "../../team/core/time.ts";
import { isStarting } from "../../team/recovery/starting.ts";
import { hasRivals } from "../../team/recovery/supervising.ts";
import { HAND_BACK_AFTER } from "../../team/sessions/endings.ts";
import { holdOn } from "../../team/sessions/holds.ts";
import { running, sessionOf } from "../../team/sessions/roster.ts";
import { startOf } from "../../team/sessions/starts.ts";
import { catalogue, inSentences, list, shortId } from "../render/catalogue.ts";
import { type Block, paragraph } from "../render/document.ts";

const phrases = catalogue(
  {
    started: (names: string) => `Started in the background: ${names}.`,
    mode: (mode: string) => `Permission mode: ${mode}.`,
    ownMode: "A new session has the permission mode of your own `claude` here.",
    ownModeAndHow:
      "New sessions have the permission mode of your own `claude` here; `chief start --mode` chooses another.",
    inWorktrees: "Each new worker has a worktree of its own.",
    running: (names: string) => `Already running: ${names}.`,
    keepMode: "Each keeps the permission mode that it has until `chief restart <name>`.",
    hasOtherMode: (name: string, mode: string) => `${name} keeps the mode that it had, ${mode}.`,
    bypass:
      "Claude Code starts no session in this mode until you have run `claude --dangerously-skip-permissions` once.",
    keepFolder: "A worker moves to its worktree at its next restart.",
    slow: (names: string) => `Still starting: ${names}. \`chief status\` shows how it goes on.`,
    held: "A pause, a freeze or the budget holds the team until `chief carry-on`.",
    failed: (names: string, why: string) => `${names} could not be started. ${why}`,
    again:
      "Put that right, then run `chief start`. Or open a chat for each in this project, and type /chief:join and its name.",
    rivals: "Several sessions go by its name. Choose one with `chief team bind`.",
    tooOften: "It has been started several times within the hour.",
    talk: (command: string) => `To talk to the chief of staff: ${command}`,
    watch: (command: string) => `To look in: ${command}`,
    moved: (name: string) => `${name} could not go on in its window, and carries on in the background.`,
    lent: (name: string, minutes: number) =>
      `The chat of ${name} was closed, so it works in the background. You can open it in the Claude app again ${minutes} minutes after it has finished.`,
  },
  {
    started: (names) => `已在背景啟動：${names}。`,
    mode: (mode) => `權限模式：${mode}。`,
    ownMode: "新工作階段的權限模式與你自己在這裡執行 `claude` 時相同。",
    ownModeAndHow: "新工作階段的權限模式與你自己在這裡執行 `claude` 時相同；`chief start --mode` 可以另外指定。",
    inWorktrees: "每位新啟動的成員都有自己的工作目錄。",
    running: (names) => `原本就在執行：${names}。`,
    keepMode: "它們會維持目前的權限模式，直到執行 `chief restart <名稱>`。",
    hasOtherMode: (name, mode) => `${name} 維持原本的模式 ${mode}。`,
    bypass: "要先執行過一次 `claude --dangerously-skip-permissions`，Claude Code 才會以這個模式啟動工作階段。",
    keepFolder: "成員會在下次重啟時搬到自己的工作目錄。",
    slow: (names) => `仍在啟動：${names}。\`chief status\` 會顯示後續狀況。`,
    held: "團隊目前因暫停、凍結或預算而停下，執行 `chief carry-on` 才會繼續。",
    failed: (names, why) => `無法啟動 ${names}。${why}`,
    again: "排除後請執行 `chief start`。也可以在這個專案為每位成員各開一個對話，輸入 /chief:join 加上它的名稱。",
    rivals: "有好幾個工作階段都用這個名稱。請用 `chief team bind` 選一個。",
    tooOften: "它在一小時內已經啟動了好幾次。",
    talk: (command) => `要跟幕僚長對話：${command}`,
    watch: (command) => `要查看它：${command}`,
    moved: (name) => `${name} 無法在原本的視窗繼續，已改在背景執行。`,
    lent: (name, minutes) =>
      `${name} 的對話已關閉，所以它改在背景工作。它做完 ${minutes} 分鐘後，就能再從 Claude 應用程式開啟。`,
  },
);

/** Null for a member that is not in the background. Its name would not do: another session's name may contain it. */
export function attachCommand(team: Team, member: string): string | null {
  const session = sessionOf(team, member);
  return session?.kind === "background" ? `claude attach ${session.launch.job ?? shortId(session)}` : null;
}

export function howToAttach(team: Team, member: string): string | null {
  const { language, chief } = team.charter.settings;
  const command = attachCommand(team, member);
  return command && phrases[language][member === chief ? "talk" : "watch"](`\`${command}\``);
}

export function describeMove(team: Team, member: string): string {
  const { language } = team.charter.settings;
  if (sessionOf(team, member)?.appChat) return phrases[language].lent(member, HAND_BACK_AFTER / MINUTE);
  return inSentences(language, phrases[language].moved(member), howToAttach(team, member));
}

export function describeFailedStart(names: string, why: string, language: Language): string {
  const t = phrases[language];
  return inSentences(language, t.failed(names, /[.。!?]$/.test(why) ? why : `${why}.`), t.again);
}

/** The members that the owner named, and those of them that were launched for it. */
type StartRequest = { wanted: readonly string[]; starting: readonly string[]; settings: Partial<Settings> };

function outcomeOf(team: Team, { wanted, starting }: StartRequest) {
  const t = phrases[team.charter.settings.language];
  const whyNot = (name: string): string | null => {
    const { failure, isBlocked } = startOf(team, name);
    if (failure !== null || isBlocked) return failure ?? t.tooOften;
    return !running(sessionOf(team, name)) && hasRivals(team, name) ? t.rivals : null;
  };
  const failed = wanted.flatMap((name) => {
    const why = whyNot(name);
    return why === null ? [] : { name, why };
  });
  const others = wanted.filter((name) => !failed.some((it) => it.name === name));
  const up = others.filter((name) => running(sessionOf(team, name)) && !isStarting(team, name));
  return {
    started: up.filter((name) => starting.includes(name)),
    wereRunning: up.filter((name) => !starting.includes(name)),
    slow: others.filter((name) => !up.includes(name)),
    failed,
  };
}

export type StartJson = { started: string[]; failed?: { name: string; why: string }[] };

export function startJson(team: Team, request: StartRequest): StartJson {
  const { started, failed } = outcomeOf(team, request);
  return { started, ...(failed.length > 0 && { failed }) };
}

export function startBlocks(team: Team, request: StartRequest): Block[] {
  const { language, chief, permissionMode, worktrees } = team.charter.settings;
  const t = phrases[language];
  const { wanted, settings } = request;
  const { started, wereRunning, slow, failed } = outcomeOf(team, request);
  const naming = (names: readonly string[]) => list(language, names);
  const ownMode = wanted.length > 1 ? t.ownModeAndHow : t.ownMode;
  const mode = permissionMode === "own" ? ownMode : t.mode(permissionMode);
  const hasWorktrees = worktrees && started.some((name) => sessionOf(team, name)?.inMainCheckout === false);
  const toAttach = [...started, ...wereRunning].find((name) => name === chief || wanted.length === 1);
  const failures = [...new Set(failed.map(({ why }) => why))].map((why) =>
    describeFailedStart(naming(failed.flatMap((it) => (it.why === why ? it.name : []))), why, language),
  );
  const otherModes = started.flatMap((name) => {
    const had = sessionOf(team, name)?.permissionMode;
    return had && permissionMode !== "own" && had !== permissionMode ? t.hasOtherMode(name, had) : [];
  });
  const lines = [
    started.length > 0 &&
      inSentences(language, t.started(naming(started)), mode, ...otherModes, hasWorktrees ? t.inWorktrees : null),
    wereRunning.length > 0 &&
      inSentences(
        language,
        t.running(naming(wereRunning)),
        settings.permissionMode ? t.keepMode : null,
        settings.worktrees ? t.keepFolder : null,
      ),
    settings.permissionMode === "bypassPermissions" && request.starting.length === 0 && t.bypass,
    slow.length > 0 && t.slow(naming(slow)),
    ...failures,
    started.some((name) => holdOn(team, name)) && t.held,
    toAttach && howToAttach(team, toAttach),
  ];
  return lines.flatMap((line) => (line ? paragraph(line) : []));
}
