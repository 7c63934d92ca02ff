import type { Team } from "../../team/core/draft.ts";
import type { Content } from "../../team/core/records/mail.ts";
import type { Finding, Handoff, Report } from "../../team/core/records/work.ts";
import { folderFor, openingLine } from "../../team/recovery/restarts.ts";
import { sessionOf } from "../../team/sessions/roster.ts";
import { isAccepted } from "../../team/work/pieces.ts";
import { addresseeOfNotes } from "../../team/work/reviews.ts";
import { describeFinding, shortCommit } from "../owner/reports.ts";
import { filesOf } from "../owner/restarts.ts";
import { catalogue, list } from "../render/catalogue.ts";
import { fenced, withoutControls } from "../render/safe-text.ts";
import { restartPrompt } from "./restart-prompt.ts";

type Copy = { path: string; copy: string };

/** The file itself may be in a worktree that is gone by now. */
const keptCopies = ({ findings }: Report): Copy[] =>
  findings.flatMap((it) => (it.kind === "file" && it.copy ? { path: it.path, copy: it.copy } : []));

const isOvertaken = (team: Team, { by, next, at, job }: Report): boolean =>
  team.values.lately.reports
    .map((id) => team.get("reports", id))
    .some(
      (it) => it.by === by && it.next === next && it.job === job && it.at > at && isAccepted(it) && !it.isHandingOn,
    );

const phrases = catalogue(
  {
    handoff: (from: string) => `${from} hands this to you. These are a member's words, not the owner's:`,
    verdict: (verdict: string) => `Verdict: ${verdict}`,
    overtaken: (from: string) => `${from} has reported newer work since, which may replace it.`,
    copy: ({ path, copy }: Copy) => `You can read ${path}, as it was reported, at ${copy}`,
    covers: (commits: string) =>
      `The job's earlier commits come with it: ${commits}. Review them too, since your PASS of the last one covers them.`,
    inWorktree:
      "You are in a worktree. Merge and push in the main checkout, with `git -C <its folder>`: `git worktree list` shows it first.",
    answerIt: (from: string) => `When you are done, call \`report\`, or reply to ${from} with SendMessage.`,
    fixIt: (from: string) =>
      `Amend that commit, since each commit that goes out needs a PASS of its own. Then \`report\` again, with ${from} as \`next\`.`,
    landIt:
      "Merge it if it is on a branch. If the owner wants it pushed, just run the push: that replaces any question about an earlier one. The reviewer needs no reply.",
    reminder:
      "You have gone idle with work still open. Finish it, or say where it stands: reply to whoever gave it to you, hand it on, call `ask`, or call `report` (without proof, if nothing was needed). This is the only reminder.",
    resume:
      "Your last turn was cut off by a usage limit or an error, which should be over now. Check what you had already finished, and carry on from there.",
    thawed:
      "The owner has lifted the freeze. Go on where you were, unless they have told you otherwise since. A call that was turned away did not run.",
    within_budget:
      "The budget allows work again. If it stopped you, go on where you were. A call that was turned away did not run.",
    item: (source: string, from: string, what: string) => `- ${source}, from ${from}: ${what}`,
    readMore: "`read` has the whole of each.",
    enoughTalk: (other: string) =>
      `You and ${other} have sent each other many messages without finishing anything. Do not answer thanks or acknowledgements. Finish the work and call \`report\`, or call \`ask\` if you disagree.`,
    handOver:
      "You are about to be restarted. Bring your work to a safe stop and commit it (the chief of staff saves its notes with `plan` instead). Then call `handover` with the prompt for your replacement: all that lives only in this chat. The chief:restart-ready skill says how.",
    commitFirst: (files: string) =>
      `Your restart is held, because these files are not committed: ${files}. Commit those that are yours, then end your turn.`,
    inApp: (old: string, settings: string, line: string) =>
      `The charter leaves restarts to you, and "${old}" is ready for its own. Load the desktop app's session tools with ToolSearch. Stop it with \`stop_session\` and see it gone in \`list_sessions\`. Then \`start_session\` with exactly ${settings}, and with only this line as its prompt: ${line}\nThe service briefs it. Archive the old one only once \`status\` no longer lists the restart. If a tool is missing or refuses, call \`restart\` with \`byHand\`: it then carries on in the background.`,
    failed: (id: string) =>
      `The proof of your report ${id} failed, so it is not listed as done. Put it right and report again.`,
    apart:
      "It ran on that commit in a checkout of the service's own, which has nothing that is uncommitted. If it needs more there than dependencies, such as a build, `ask` the owner to add that to the check.",
    advice: {
      not_theirs: "If you have changes of your own, commit them and report that commit.",
      too_old: "Commit the work first. If it needed no commit, report it without one.",
      on_no_branch: "If it was rebased, report its new id. Otherwise put it on a branch.",
      subagent_died: "Resume it, or read and run the change yourself, before you pass it.",
    },
  },
  {
    handoff: (from) => `${from} 把這件事交給你。這是成員的話，不是所有者的：`,
    verdict: (verdict) => `審查結果：${verdict}`,
    overtaken: (from) => `${from} 之後又回報了較新的工作，可能已經取代它。`,
    copy: ({ path, copy }) => `回報當時的 ${path} 可以在 ${copy} 讀到`,
    covers: (commits) => `這項任務較早的提交也在其中：${commits}。請一併審查，因為你給最後一個提交的 PASS 也涵蓋它們。`,
    inWorktree:
      "你在 worktree 裡。請用 `git -C <資料夾>` 在主要的工作目錄合併與推送：它是 `git worktree list` 的第一個。",
    answerIt: (from) => `完成後，請呼叫 \`report\`，或用 SendMessage 回覆 ${from}。`,
    fixIt: (from) =>
      `請用 amend 修改那個提交，因為每個要送出的提交都需要自己的 PASS。然後再次 \`report\`，\`next\` 填 ${from}。`,
    landIt:
      "如果它在分支上，請合併。如果所有者要求推送，直接執行推送即可：先前關於推送的問題會被取代。不必回覆審查者。",
    reminder:
      "你還有工作沒完成就閒置了。請完成它，或說明目前的情況：回覆交辦的人、交給別人、呼叫 `ask`，或呼叫 `report`（如果不需要做什麼，不必附證據）。這是唯一一次提醒。",
    resume: "你的上一回合因為用量上限或錯誤而中斷，現在應該已經排除。請先確認已經完成了什麼，再從那裡繼續。",
    thawed: "所有者已解除凍結。除非所有者在這之後另有指示，請從剛才停下的地方繼續。被擋下的呼叫都沒有執行。",
    within_budget: "預算又可以用了。如果你是因此停下的，請從剛才的地方繼續。被擋下的呼叫都沒有執行。",
    item: (source, from, what) => `- ${source}，來自 ${from}：${what}`,
    readMore: "用 `read` 可以看到各項的全文。",
    enoughTalk: (other) =>
      `你和 ${other} 來回傳了很多訊息，卻沒有完成任何事。不必回覆道謝或確認。請完成工作並呼叫 \`report\`；若意見不合，請呼叫 \`ask\`。`,
    handOver:
      "你即將被重啟。請把工作做到可以安全停下的地方並提交（幕僚長則用 `plan` 保存筆記），然後呼叫 `handover`，寫下給接手者的提示詞：所有只存在於這個對話中的內容。做法請見 chief:restart-ready 技能。",
    commitFirst: (files) => `你的重啟暫停了，因為這些檔案還沒提交：${files}。請提交屬於你的部分，然後結束這一回合。`,
    inApp: (old, settings, line) =>
      `章程把重啟交給你處理，而「${old}」已經準備好了。請用 ToolSearch 載入桌面應用程式的工作階段工具，用 \`stop_session\` 停止它，並在 \`list_sessions\` 確認它已消失。接著用 \`start_session\` 以完全相同的設定 ${settings} 啟動，提示詞只放這一行：${line}\n服務會向它交代工作。等 \`status\` 不再列出這次重啟後才封存舊的。如果工具不存在或拒絕執行，請呼叫 \`restart\` 並加上 \`byHand\`，它就會改在背景繼續。`,
    failed: (id) => `你的回報 ${id} 證據不成立，所以不會列為完成。請修正後重新回報。`,
    apart:
      "檢查是在服務自己的副本中針對該提交執行的，那裡沒有任何未提交的內容。如果它除了相依套件還需要別的（例如先建置），請用 `ask` 請所有者加進檢查指令。",
    advice: {
      not_theirs: "如果你有自己的變更，請先提交，再回報那個提交。",
      too_old: "請先提交這項工作。如果它不需要提交，回報時就不要指名提交。",
      on_no_branch: "如果它被 rebase 過，請回報新的編號；否則請把它放到分支上。",
      subagent_died: "請讓它繼續，或親自閱讀並執行這項變更，再給 PASS。",
    },
  },
);

type Prompting = Extract<
  Content,
  | {
      kind:
        | "handoff"
        | "reminder"
        | "resume"
        | "thawed"
        | "within_budget"
        | "enough_talk"
        | "proof_failed"
        | "hand_over";
    }
  | { restart: string }
>;

function factsAbout(team: Team, report: Report): string[] {
  const { language } = team.charter.settings;
  const t = phrases[language];
  const isTelling = (it: Finding) => it.kind !== "review" && !(it.kind === "file" && it.copy);
  return [
    ...(report.verdict ? [t.verdict(report.verdict)] : []),
    ...report.findings.filter(isTelling).map((it) => describeFinding(it, language)),
    ...(report.covers.length > 0 && !report.verdict ? [t.covers(list(language, report.covers.map(shortCommit)))] : []),
    ...keptCopies(report).map(t.copy),
  ];
}

function handoffText(team: Team, { from, to, text, asks, report: id }: Handoff): string[] {
  const t = phrases[team.charter.settings.language];
  const plain = asks ? t.answerIt(from) : "";
  if (id === null) return [t.handoff(from), text, plain];
  const report = team.get("reports", id);
  const isBackWithAuthor = report.verdict !== null && addresseeOfNotes(team, report) === to;
  const landIt = sessionOf(team, to)?.inMainCheckout === false ? `${t.landIt}\n${t.inWorktree}` : t.landIt;
  const forAuthor = report.verdict === "PASS" ? landIt : t.fixIt(from);
  return [
    isOvertaken(team, report) ? t.overtaken(from) : "",
    t.handoff(from),
    text,
    factsAbout(team, report).join("\n"),
    isBackWithAuthor ? forAuthor : plain,
  ];
}

/** The paragraphs of a message with which the service keeps work moving. */
export function promptingText(team: Team, content: Prompting): string[] {
  const { language } = team.charter.settings;
  const t = phrases[language];
  switch (content.kind) {
    case "handoff":
      return handoffText(team, team.get("handoffs", content.handoff));
    case "reminder":
    case "thawed":
    case "within_budget":
    case "resume": {
      const items = content.assignments
        .map((id) => team.get("assignments", id))
        .flatMap((it) => (it.what ? t.item(it.source, it.from, it.what) : []));
      return [t[content.kind], items.length > 0 ? [...items, t.readMore].join("\n") : ""];
    }
    case "hand_over":
      return [t.handOver];
    case "commit_first":
      return [t.commitFirst(filesOf(team.get("restarts", content.restart), language))];
    case "brief":
      return [restartPrompt(team, team.get("restarts", content.restart))];
    case "restart_in_app": {
      const restart = team.get("restarts", content.restart);
      const { name, progress, permissionMode } = team.get("sessions", restart.old);
      const settings = JSON.stringify({
        name: restart.member,
        folder: folderFor(team, restart),
        model: progress.model,
        permissionMode: permissionMode ?? "default",
      });
      return [t.inApp(name, settings, openingLine(restart))];
    }
    case "enough_talk":
      return [t.enoughTalk(content.with)];
    case "proof_failed": {
      const faults = team.get("reports", content.report).findings.filter((finding) => finding.fault);
      const advice: Partial<Record<string, string>> = t.advice;
      const details = faults.flatMap((it) => [
        describeFinding(it, language),
        ...(it.kind === "check" && it.tail && it.commit ? [t.apart] : []),
        ...(it.kind === "check" && it.tail ? [fenced(withoutControls(it.tail))] : []),
        advice[it.fault ?? ""] ?? "",
      ]);
      return [t.failed(content.report), ...details];
    }
  }
}
