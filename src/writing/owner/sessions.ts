import { OWNER } from "../../team/charter/names.ts";
import type { Language } from "../../team/core/records/charter.ts";
import type { StopReason } from "../../team/core/records/sessions.ts";
import type { Condition, MemberView } from "../../team/owner/status.ts";
import { awaitedCommand } from "../../team/sessions/background.ts";
import { catalogue, clockTime } from "../render/catalogue.ts";
import { type Block, bullets, heading } from "../render/document.ts";
import { tidy } from "../render/safe-text.ts";
import { maskSecrets } from "../render/secrets.ts";

const phrases = catalogue(
  {
    working: "working",
    longTool: (time: string) => `working, on one command since ${time}`,
    idle: "idle",
    waitingForOwner: "waiting for you",
    waitingAtDialog: "waiting for you at a dialog",
    waitingFor: (name: string) => `waiting for ${name}`,
    until: (time: string) => ` until ${time}`,
    why: (words: string) => ` ("${words}")`,
    stops: {
      usage_limit: "stopped: usage limit",
      billing: "stopped: billing",
      api_error: "stopped: the model's service failed",
      auth: "stopped: signed out",
      context_full: "stopped: its context is full",
      bad_request: "stopped: its requests are rejected",
      interrupted: "stopped: you interrupted it",
      unknown: "stopped: an error that we do not know",
      hung: "stopped: it seems to hang",
      loop: "stopped: it keeps repeating one step",
      exited: "stopped: crashed or closed while working",
      asleep: "asleep (chat closed)",
      idle_chat: "asleep (idle chat in the app)",
      not_started: "not started",
    } satisfies Record<StopReason, string>,
    tokens: (count: string) => `${count} tokens`,
    doing: (text: string) => `Doing: ${text}`,
    context: (text: string) => `Context (how much the conversation holds): ${text}`,
    where: (name: string, folder: string) => `Session "${name}" in ${folder}`,
  },
  {
    working: "工作中",
    longTool: (time) => `工作中，同一個指令從 ${time} 執行到現在`,
    idle: "閒置",
    waitingForOwner: "等你回覆",
    waitingAtDialog: "停在對話框等你",
    waitingFor: (name) => `等待 ${name}`,
    until: (time) => `，直到 ${time}`,
    why: (words) => `（「${words}」）`,
    stops: {
      usage_limit: "已停止：達到用量上限",
      billing: "已停止：帳務問題",
      api_error: "已停止：模型服務出錯",
      auth: "已停止：已登出",
      context_full: "已停止：上下文已滿",
      bad_request: "已停止：請求一再被拒絕",
      interrupted: "已停止：被你中斷",
      unknown: "已停止：無法辨識的錯誤",
      hung: "已停止：似乎卡住了",
      loop: "已停止：一直重複同一步",
      exited: "已停止：當機或在工作中被關閉",
      asleep: "休眠（對話已關閉）",
      idle_chat: "休眠（應用程式中閒置的對話）",
      not_started: "尚未啟動",
    },
    tokens: (count) => `${count} 個 token`,
    doing: (text) => `正在做：${text}`,
    context: (text) => `上下文（對話目前的大小）：${text}`,
    where: (name, folder) => `工作階段「${name}」，位於 ${folder}`,
  },
);

export const describeStop = (reason: StopReason, language: Language, why?: string): string =>
  phrases[language].stops[reason] + (why ? phrases[language].why(maskSecrets(tidy(why))) : "");

export function describeCondition(condition: Condition, language: Language): string {
  const t = phrases[language];
  switch (condition.state) {
    case "working":
      return condition.longToolSince === null ? t.working : t.longTool(clockTime(condition.longToolSince));
    case "idle":
      return t.idle;
    case "waiting":
      if (condition.dialog) return t.waitingAtDialog;
      return condition.for === OWNER ? t.waitingForOwner : t.waitingFor(condition.for);
    case "stopped": {
      const { reason, why, resetsAt } = condition;
      return describeStop(reason, language, why) + (resetsAt === null ? "" : t.until(clockTime(resetsAt)));
    }
  }
}

/** A percentage only where the window is known: a guessed one has shown 97% for a true 19%. */
export function describeContext({ progress, session }: MemberView, language: Language): string {
  const tokens = progress?.tokens ?? null;
  if (tokens === null) return "–";
  const count = phrases[language].tokens(tokens < 1000 ? String(tokens) : `${Math.round(tokens / 1000)}k`);
  return session?.window ? `${count} (${Math.round((100 * tokens) / session.window)}%)` : count;
}

export function doingOf({ condition, progress }: MemberView): string | null {
  if (!progress || condition.state === "stopped" || condition.state === "idle") return null;
  const isInBackground = condition.state === "working" && progress.finished;
  return (isInBackground ? awaitedCommand(progress)?.text : progress.calls.at(-1)?.doing) ?? null;
}

/** `lastLines` are the ends of the conversation, oldest first. */
export function peekBlocks(view: MemberView, lastLines: readonly string[], language: Language): Block[] {
  const t = phrases[language];
  const doing = doingOf(view);
  return [
    heading(`${view.name}: ${describeCondition(view.condition, language)}`),
    bullets([
      ...(view.session ? [t.where(view.session.name, view.session.folder)] : []),
      ...(doing ? [t.doing(doing)] : []),
      t.context(describeContext(view, language)),
    ]),
    ...lastLines.map((text): Block => ({ kind: "quote", text })),
  ];
}
