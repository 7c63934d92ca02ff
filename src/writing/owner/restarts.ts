import type { Team } from "../../team/core/draft.ts";
import type { Language } from "../../team/core/records/charter.ts";
import type { ByHand, Restart, RestartStep } from "../../team/core/records/restarts.ts";
import type { RestartReason } from "../../team/recovery/restart-reasons.ts";
import { folderFor, inspectionOf } from "../../team/recovery/restarts.ts";
import { isSpoilt } from "../../team/sessions/progress.ts";
import { running } from "../../team/sessions/roster.ts";
import { catalogue, list, shellWord } from "../render/catalogue.ts";

const MOST_FILES = 20;

type NewSession = { name: string; model: string; folder: string };

const phrases = catalogue(
  {
    reasons: {
      size: "its context is past the charter's line",
      hung: "it seems to hang",
      loop: "it keeps repeating one step",
      context_full: "its context is full",
      bad_request: "its requests are rejected",
      exited: "it crashed with work open",
      own_wish: "it says so itself",
    } satisfies Record<RestartReason, string>,
    steps: {
      handing_over: "it is writing its hand-over",
      checking: "its work is being checked",
      held: "held by uncommitted work",
      by_owner: "waiting for you to start the new session",
      stopping: "the old session is being stopped",
      starting: "the new session is starting",
      in_app: "the chief is replacing it in the desktop app",
      briefing: "the new session is being briefed",
      done: "done",
      cancelled: "cancelled",
    } satisfies Record<RestartStep, string>,
    byHand: {
      in_window: "This one is by hand, because we cannot replace a session in a window of yours.",
      still_working: "This one is by hand, because we never end a session while it works.",
      too_often: "This one is by hand, because it has been restarted several times within the hour.",
      failed: "This one is by hand, because starting it for you did not work.",
    } satisfies Record<ByHand, string>,
    restartOf: (name: string, step: string) => `Restart of ${name}: ${step}.`,
    files: (files: string) => ` Not committed: ${files}.`,
    task: ({ name, model, folder }: NewSession) =>
      `Restart ${name}: open a new chat in ${folder}, with the model ${model}, and type /chief:join ${name}. It is then given its prompt without your pasting it, and this task closes by itself.`,
    pastTask: (name: string) => `Restart ${name}: start a new session for it.`,
    oldOne:
      "Close or archive the old one only once the new one has its commit, since archiving in the desktop app removes its worktree. Or just type /clear in the old one's window.",
    command: (command: string) => `In a terminal: ${command}`,
    inBackground: (name: string) => `Or have it carry on in the background: chief start ${name}`,
    fromFacts: "It could not hand over, so the prompt is built from facts.",
    resume: (command: string) => `Its conversation is intact, so resuming it may be better: ${command}`,
    taskRecommended: 'do it when it suits you; "no" cancels the restart',
    anyway: (name: string, files: string) =>
      `${name} is to be restarted, but this work of its is not committed: ${files}. Restart it anyway? The files stay as they are.`,
    anywayRecommended:
      'yes if the new session will work in the same folder; or wait, since once they are committed the restart goes on by itself, and "no" cancels it',
    promptFor: (name: string) => `The prompt for ${name}, in case you need to paste it`,
  },
  {
    reasons: {
      size: "上下文超過章程的上限",
      hung: "似乎卡住了",
      loop: "一直重複同一步",
      context_full: "上下文已滿",
      bad_request: "請求一再被拒絕",
      exited: "在工作未完成時當機",
      own_wish: "它自己要求",
    },
    steps: {
      handing_over: "正在撰寫交接",
      checking: "正在檢查它的工作",
      held: "因為有未提交的工作而暫停",
      by_owner: "等你啟動新的工作階段",
      stopping: "正在停止舊的工作階段",
      starting: "新的工作階段正在啟動",
      in_app: "幕僚長正在桌面應用程式中替換它",
      briefing: "正在向新的工作階段交代工作",
      done: "完成",
      cancelled: "已取消",
    },
    byHand: {
      in_window: "這次需要你動手，因為我們無法替換你視窗中的工作階段。",
      still_working: "這次需要你動手，因為我們不會結束正在工作的工作階段。",
      too_often: "這次需要你動手，因為它在一小時內已經重啟了好幾次。",
      failed: "這次需要你動手，因為自動啟動沒有成功。",
    },
    restartOf: (name, step) => `重啟 ${name}：${step}。`,
    files: (files) => `尚未提交：${files}。`,
    task: ({ name, model, folder }) =>
      `請重啟 ${name}：在 ${folder} 開一個新對話，使用模型 ${model}，然後輸入 /chief:join ${name}。它會自動收到提示詞，不必貼上，這項工作也會自動結束。`,
    pastTask: (name) => `請重啟 ${name}：為它啟動一個新的工作階段。`,
    oldOne:
      "等新的拿到提交後再關閉或封存舊的，因為在桌面應用程式中封存會移除它的工作目錄。也可以直接在舊的視窗輸入 /clear。",
    command: (command) => `在終端機中：${command}`,
    inBackground: (name) => `也可以讓它在背景繼續：chief start ${name}`,
    fromFacts: "它無法交接，所以提示詞是依事實整理的。",
    resume: (command) => `它的對話還很完整，恢復它也許更好：${command}`,
    taskRecommended: "方便時再做；回答「否」會取消重啟",
    anyway: (name, files) => `${name} 要重啟，但它的這些工作還沒提交：${files}。仍然要重啟嗎？檔案會維持原樣。`,
    anywayRecommended:
      "如果新的工作階段會在同一個資料夾工作，就回答「是」；也可以等它們提交，重啟會自動繼續；回答「否」會取消重啟",
    promptFor: (name) => `${name} 的提示詞（需要貼上時使用）`,
  },
);

export const describeReason = (reason: RestartReason, language: Language): string => phrases[language].reasons[reason];

export const describeStep = (member: string, step: RestartStep, language: Language): string =>
  phrases[language].restartOf(member, phrases[language].steps[step]);

export const promptTitle = (member: string, language: Language): string => phrases[language].promptFor(member);

export function filesOf(
  restart: Restart,
  language: Language,
  files = inspectionOf(restart)?.uncommitted ?? [],
): string {
  return list(language, files.length > MOST_FILES ? [...files.slice(0, MOST_FILES), "…"] : files);
}

export const describeRestart = (restart: Restart, language: Language): string =>
  describeStep(restart.member, restart.step, language) +
  (restart.step === "held" ? phrases[language].files(filesOf(restart, language)) : "");

/**
 * The command holds no prompt: Claude Code would record one as typed by the owner. A task that `isPast` leaves out how to
 * do it, which depends on how the old session stands.
 */
export function askToRestart(team: Team, restart: Restart, byHand: ByHand | null, { isPast = false } = {}) {
  const { member: name, old: id, handover } = restart;
  const { language, chief, chiefModel } = team.charter.settings;
  const t = phrases[language];
  if (isPast) return { text: t.pastTask(name), recommended: t.taskRecommended, snippets: [] };
  const old = team.get("sessions", id);
  const folder = folderFor(team, restart);
  const chosen = name === chief ? chiefModel : team.charter.members.find((member) => member.name === name)?.model;
  const model = old.progress.model ?? chosen ?? "default";
  const inFolder = (options: string) => `cd ${shellWord(folder)} && claude ${options}`;
  const isIntact = folder === old.folder && !running(old) && handover === null && !isSpoilt(old.progress.halt?.reason);
  const [start, resume] = [inFolder(`--name ${name} --model ${shellWord(model)}`), inFolder(`--resume ${id}`)];
  const lines = [
    t.task({ name, model, folder }),
    byHand && t.byHand[byHand],
    running(old) && t.oldOne,
    t.command(start),
    t.inBackground(name),
    handover === null && t.fromFacts,
    isIntact && t.resume(resume),
  ];
  return {
    text: lines.filter(Boolean).join("\n"),
    recommended: t.taskRecommended,
    snippets: isIntact ? [start, resume] : [start],
  };
}

export function askToOverride(restart: Restart, language: Language, files?: readonly string[]) {
  const t = phrases[language];
  return { text: t.anyway(restart.member, filesOf(restart, language, files)), recommended: t.anywayRecommended };
}
