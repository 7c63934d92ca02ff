import { CHARTER_FILE } from "../../team/charter/charter.ts";
import type { Team } from "../../team/core/draft.ts";
import type { Charter, Language, Member } from "../../team/core/records/charter.ts";
import type { Proposal, Topic } from "../../team/core/records/setup.ts";
import { HISTORY_BRANCH } from "../../team/owner/page.ts";
import { memberViews, problemsOf } from "../../team/owner/status.ts";
import { running } from "../../team/sessions/roster.ts";
import type { Survey } from "../../team/setup/survey.ts";
import { layoutWords } from "../charter/layout.ts";
import { permissionLine } from "../charter/permissions.ts";
import { writeSetting } from "../charter/settings.ts";
import { chiefPrompt, workerLine } from "../model/briefs.ts";
import { catalogue, list, shellWord } from "../render/catalogue.ts";
import { type Block, bullets, code, heading, paragraph, quote } from "../render/document.ts";
import { describeProblem } from "./problems.ts";

type Asking = (proposal: Proposal, number: number) => [question: string, recommended: string, otherwise: string];

const commandsOf = ({ checks }: Charter) => checks.map((check) => `\`${check.command}\``).join(", ");

const preparing = ({ settings: { prepare } }: Charter, byCopy: string, byCommand: (command: string) => string) =>
  prepare === null ? byCopy : prepare && byCommand(prepare);

const phrases = catalogue(
  {
    anyJob: "Works on this project as the owner directs",
    builder: "Builds one step at a time and waits for its review (/chief:build-review-loop)",
    reviewer: "Reviews each reported commit in its own copy (/chief:build-review-loop)",
    found: "What is here",
    noSessions: "No Claude Code session is running in this project. Members can start later.",
    columns: ["Session", "Model", "Folder", "Has heard from"],
    docs: (names: string) => `Read for how the team works: ${names}.`,
    questions: "Questions",
    nobody: "No members yet.",
    recommended: (text: string) => `Recommended: ${text}`,
    otherwise: (text: string) => `Or: ${text}`,
    howTo: 'Type "yes" to accept every recommendation that is left, or answer by number, one to a line.',
    topics: {
      team: (_, n) => ["Is this the team?", "yes", `"${n} builder: writes the code; reviewer: checks it"`],
      chief: ({ charter }, n) => [
        "What should the chief of staff, the one session that you talk to, be called?",
        charter.settings.chief,
        `"${n} another-name"`,
      ],
      restarts: ({ charter }, n) => [
        "Who restarts a session whose conversation has grown too long? The chief can do it for background and desktop sessions. One that you have open in a terminal is always restarted by hand.",
        charter.settings.restarts === "owner" ? "you do" : "the chief of staff",
        `"${n} owner" or "${n} chief"`,
      ],
      permissions: ({ charter }, n) => [
        "Any standing permissions: things that members may always do without asking?",
        charter.permissions.map((it) => permissionLine(it)).join(" ") || "none",
        `"${n} push if reviewed", which code enforces for every commit, or "${n} <a rule in your own words>", which rests on the models`,
      ],
      notify: (_, n) => [
        "Notify you of four things only: work is finished, work waits for you, a restart is due, something is at risk?",
        "yes",
        `"${n} no"`,
      ],
      desk: (_, n) => ["Use the desk, a web page on this computer with all that waits for you?", "yes", `"${n} no"`],
      gate: ({ charter }, n) => [
        "Which commands must wait for your approval? The kinds are push, publish, deploy, install, delete (what cannot be got back), database and account (or money).",
        writeSetting("gate", charter.settings.gate, "en"),
        `"${n} push, deploy", or "${n} none"`,
      ],
      resume: (_, n) => [
        "When a usage limit has stopped members in the middle of their work, wake them automatically once it resets? That spends your allowance while you are away.",
        "yes",
        `"${n} no"`,
      ],
      checks: ({ charter }, n) => [
        `When a member says that the tests pass, check it by running ${commandsOf(charter)}? It runs on the member's commit in a checkout of our own${preparing(charter, ", with a copy of your installed dependencies", (it) => `, after \`${it}\``)}. It runs as you, with no sandbox.`,
        "yes",
        `"${n} no", or "${n} <another command>"`,
      ],
      commit: ({ charter }, n) => [
        `Commit ${CHARTER_FILE} to git, now and when it changes, and keep the history of ${charter.settings.pageFile} on a branch of its own (${HISTORY_BRANCH})? Nothing else is committed, and nothing is pushed.`,
        "yes",
        `"${n} no"`,
      ],
      worker_line: (_, n) => [
        "Send the running members these instructions now? It wakes each of them once.",
        "yes",
        `"${n} no"`,
      ],
      phone: (_, n) => [
        "Keep notifications on this computer for now? They can also go to your phone, with buttons to answer, through the ntfy app. Their text then leaves this computer for ntfy.sh, or for a server of your own.",
        "yes",
        `"${n} phone", or "${n} <your server's address>"`,
      ],
    } satisfies Record<Topic, Asking> as Record<Topic, Asking>,
    ready: "The team is set up",
    files: (page: string) => `The charter is ${CHARTER_FILE} and the status page is ${page}.`,
    start: (name: string, model: string) =>
      `Start the chief of staff in this project: a new session named exactly "${name}", on a mid-size model (${model}). In the desktop app, open a new chat and type /rename ${name}. In a terminal:`,
    prompt: "Then paste this as its first message",
    workerLine: "What every member is told when it starts. You need not paste it",
    desk: "`chief desk` opens the desk, a page with all that waits for you. You can also ask the chief to open it.",
    linked: (names: string) => `Linked: ${names}.`,
    absent: (name: string) =>
      `${name} is not running. Start it with \`claude --name ${name}\`, or give it a session with \`chief team bind\`.`,
  },
  {
    anyJob: "依所有者的指示在這個專案工作",
    builder: "一次完成一個步驟，然後等待審查（/chief:build-review-loop）",
    reviewer: "在自己的副本中審查每個回報的提交（/chief:build-review-loop）",
    found: "目前的情況",
    noSessions: "這個專案目前沒有執行中的 Claude Code 工作階段。成員可以之後再啟動。",
    columns: ["工作階段", "模型", "資料夾", "收過誰的訊息"],
    docs: (names) => `已參考這些文件了解團隊的做法：${names}。`,
    questions: "問題",
    nobody: "還沒有成員。",
    recommended: (text) => `建議：${text}`,
    otherwise: (text) => `或者：${text}`,
    howTo: "輸入「是」接受其餘所有建議，或依編號回答，一行一題。",
    topics: {
      team: (_, n) => ["團隊成員是這些嗎？", "是", `「${n} builder：寫程式；reviewer：審查」`],
      chief: ({ charter }, n) => [
        "幕僚長（你唯一需要對話的工作階段）要叫什麼名字？",
        charter.settings.chief,
        `「${n} 別的名稱」`,
      ],
      restarts: ({ charter }, n) => [
        "工作階段的對話太長時，由誰重啟？背景與桌面應用程式的工作階段可以交給幕僚長；你在終端機開著的一律由你手動重啟。",
        charter.settings.restarts === "owner" ? "由你" : "由幕僚長",
        `「${n} 我」或「${n} 幕僚長」`,
      ],
      permissions: ({ charter }, n) => [
        "有沒有常設許可，也就是成員不必問就能做的事？",
        charter.permissions.map((it) => permissionLine(it)).join(" ") || "無",
        `「${n} 審查通過就推送」（程式會逐一檢查每個提交），或「${n} 」加上你自己的一條規則（只靠模型遵守）`,
      ],
      notify: (_, n) => [
        "只在四種情況通知你：工作完成、工作在等你、該重啟了、有東西面臨風險。可以嗎？",
        "是",
        `「${n} 否」`,
      ],
      desk: (_, n) => ["要使用工作台嗎？那是這台電腦上的網頁，列出所有等你處理的事。", "是", `「${n} 否」`],
      gate: ({ charter }, n) => [
        "哪些指令必須等你核准？種類有：推送、發布、部署、安裝、刪除（無法復原的）、資料庫、帳號（或金錢）。",
        writeSetting("gate", charter.settings.gate, "zh-TW"),
        `「${n} 推送、部署」或「${n} 無」`,
      ],
      resume: (_, n) => [
        "成員在工作中因用量上限而停止時，額度重置後要自動喚醒它們嗎？這會在你不在時使用你的額度。",
        "是",
        `「${n} 否」`,
      ],
      checks: ({ charter }, n) => [
        `成員說測試通過時，要執行 ${commandsOf(charter)} 來確認嗎？它會在我們自己的副本中針對成員的提交執行${preparing(charter, "，並複製你已安裝的相依套件", (it) => `，執行前先跑 \`${it}\``)}。它會以你的身分執行，沒有沙箱保護。`,
        "是",
        `「${n} 否」，或「${n} 」加上別的指令`,
      ],
      commit: ({ charter }, n) => [
        `要把 ${CHARTER_FILE} 提交到 git（現在與之後每次變更），並把 ${charter.settings.pageFile} 的歷史存在獨立的分支（${HISTORY_BRANCH}）嗎？不會提交其他檔案，也不會推送。`,
        "是",
        `「${n} 否」`,
      ],
      worker_line: (_, n) => ["現在把以下說明傳給執行中的成員嗎？每位會被喚醒一次。", "是", `「${n} 否」`],
      phone: (_, n) => [
        "通知暫時只留在這台電腦上嗎？也可以透過 ntfy 應用程式送到手機，並附上回答的按鈕；通知的文字會因此離開這台電腦，送往 ntfy.sh 或你自己的伺服器。",
        "是",
        `「${n} 手機」，或「${n} 」加上你的伺服器網址`,
      ],
    },
    ready: "團隊已成立",
    files: (page) => `章程在 ${CHARTER_FILE}，狀態頁在 ${page}。`,
    start: (name, model) =>
      `請在這個專案啟動幕僚長：開一個名稱正好是「${name}」的新工作階段，使用中型模型（${model}）。在桌面應用程式中，開新對話並輸入 /rename ${name}。在終端機中：`,
    prompt: "然後貼上這段當作第一則訊息",
    workerLine: "給成員的說明；之後啟動的成員會自動收到",
    desk: "`chief desk` 會開啟工作台，那是列出所有等你處理事項的網頁。你也可以請幕僚長開啟。",
    linked: (names) => `已連結：${names}。`,
    absent: (name) =>
      `${name} 沒有在執行。請用 \`claude --name ${name}\` 啟動，或用 \`chief team bind\` 指定工作階段。`,
  },
);

/** A member of whom only the name is known. */
export const newcomer = (language: Language): Omit<Member, "name"> => ({
  job: phrases[language].anyJob,
  model: "default",
});

export const reviewTeam = (language: Language) =>
  (["builder", "reviewer"] as const).map((name) => ({ name, job: phrases[language][name] }));

function teamTable({ members, settings: { language } }: Charter): Block {
  const { name, job, model } = layoutWords[language].columns;
  if (members.length === 0) return paragraph(phrases[language].nobody);
  return { kind: "table", rows: [[name, job, model], ...members.map((it) => [it.name, it.job, it.model])] };
}

export function surveyBlocks({ sessions, docs }: Survey, language: Language): Block[] {
  const t = phrases[language];
  const rows = sessions.map((it) => [it.name, it.model ?? "–", it.folder, list(language, it.heardFrom) || "–"]);
  return [
    heading(t.found),
    rows.length > 0 ? { kind: "table", rows: [t.columns, ...rows] } : paragraph(t.noSessions),
    ...(docs.length > 0
      ? [
          paragraph(
            t.docs(
              list(
                language,
                docs.map((doc) => doc.path),
              ),
            ),
          ),
        ]
      : []),
  ];
}

/** The questions that are still unanswered, under the numbers that they have had from the start. */
export function proposalBlocks(proposal: Proposal): Block[] {
  const { language } = proposal.charter.settings;
  const t = phrases[language];
  const questions = proposal.unanswered.flatMap((topic): Block[] => {
    const number = proposal.topics.indexOf(topic) + 1;
    const [text, recommended, otherwise] = t.topics[topic](proposal, number);
    const question: Block = {
      kind: "question",
      number,
      text,
      details: [t.recommended(recommended), t.otherwise(otherwise)],
    };
    if (topic === "team") return [question, teamTable(proposal.charter)];
    return topic === "worker_line" ? [question, quote(workerLine(language))] : [question];
  });
  return [heading(t.questions), ...questions, paragraph(t.howTo)];
}

/** How setup ends: how to start the chief, which sessions are linked, and what to do about the others. */
export function handOverBlocks(team: Team): Block[] {
  const { language, chief, chiefModel, pageFile, desk } = team.charter.settings;
  const t = phrases[language];
  const views = memberViews(team).map(({ name, session }) => ({ name, presence: running(session ?? undefined) }));
  const linked = views.filter((it) => it.presence?.linked).map((it) => it.name);
  const absent = views.filter((it) => !it.presence).map((it) => it.name);
  const launch = [
    paragraph(t.start(chief, chiefModel)),
    code(`claude --name ${chief} --model ${shellWord(chiefModel)}`),
  ];
  return [
    heading(t.ready),
    paragraph(t.files(pageFile)),
    teamTable(team.charter),
    ...(absent.includes(chief) ? launch : []),
    { kind: "fold", summary: t.prompt, text: chiefPrompt(language) },
    { kind: "fold", summary: t.workerLine, text: workerLine(language) },
    bullets([
      ...(linked.length > 0 ? [t.linked(list(language, linked))] : []),
      ...problemsOf(team).map((problem) => describeProblem(problem, language)),
      ...absent.filter((name) => name !== chief).map(t.absent),
      ...(desk ? [t.desk] : []),
    ]),
  ];
}
