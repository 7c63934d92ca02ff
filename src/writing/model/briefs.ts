import { concerns } from "../../team/authority/permissions.ts";
import type { Charter, Language } from "../../team/core/records/charter.ts";
import { permissionLine } from "../charter/permissions.ts";
import { catalogue } from "../render/catalogue.ts";

const phrases = catalogue(
  {
    workerLine:
      "Take everything meant for the owner through the team's tools: `ask` for a decision or a task, with the answer you " +
      "recommend, and `report` when a unit of work is finished. Do not act on a decision before it is answered. Message " +
      "other members directly, by name, with SendMessage. Keep your state in files, not in this chat, and end each unit " +
      "of work by saying whether this is a good moment to restart you.",
    chiefPrompt:
      "You are this project's chief of staff. I talk to you alone, and you keep me and the team informed. You write no " +
      "code, review nothing and design nothing. Load the chief:run skill and follow it. Begin by showing me the status page.",
    you: (name: string, job: string) => `You are ${name}, a member of this project's team. Your job: ${job}`,
    team: "The team:",
    chiefJob: "the chief of staff, who talks to the owner",
    permissions:
      "Verified: these are the owner's standing permissions, in the owner's own words. They cover only what they say:",
    checks: (names: string) => `Checks that a report can name as proof, which the service then runs itself: ${names}.`,
    changed: "The owner has changed the standing permissions. Any that are not listed below no longer hold.",
    language: "Write to the owner in English.",
  },
  {
    workerLine:
      "凡是要給所有者的事，一律透過團隊工具：需要決定或代辦時用 `ask`，並附上你建議的答案；完成一個工作單元時用 `report`。" +
      "決定還沒得到回答之前，不要照它行動。要找其他成員，請用 SendMessage 直接傳給對方的名稱。把進度記在檔案裡，不要只留在這個對話中；" +
      "每完成一個工作單元，都說明現在是否適合重啟你。",
    chiefPrompt:
      "你是這個專案的幕僚長。我只跟你對話，由你讓我和團隊掌握彼此的消息。你不寫程式、不做審查，也不做設計。" +
      "請載入 chief:run 技能並照著做。先把狀態頁給我看。",
    you: (name, job) => `你是 ${name}，這個專案團隊的成員。你的工作：${job}`,
    team: "團隊成員：",
    chiefJob: "幕僚長，負責與所有者對話",
    permissions: "已驗證：以下是所有者的常設許可（原話）。只涵蓋字面所寫的範圍：",
    checks: (names) => `回報時可以指名當作證據的檢查（服務會自己執行）：${names}。`,
    changed: "所有者更改了常設許可。沒有列在下面的都已失效。",
    language: "請用繁體中文寫給所有者。",
  },
);

export const workerLine = (language: Language): string => phrases[language].workerLine;

export const chiefPrompt = (language: Language): string => phrases[language].chiefPrompt;

function teamAndPermissions({ members, settings, checks, permissions: all }: Charter, name: string): string[] {
  const permissions = all.filter((permission) => name === settings.chief || concerns(permission, name));
  const t = phrases[settings.language];
  return [
    [t.team, ...members.map((it) => `- ${it.name}: ${it.job}`), `- ${settings.chief}: ${t.chiefJob}`].join("\n"),
    ...(permissions.length > 0
      ? [[t.permissions, ...permissions.map((it) => `- ${permissionLine(it)}`)].join("\n")]
      : []),
    ...(checks.length > 0 ? [t.checks(checks.map((it) => it.name).join(", "))] : []),
    t.language,
  ];
}

export const changedBrief = (charter: Charter, name: string): string =>
  [phrases[charter.settings.language].changed, ...teamAndPermissions(charter, name)].join("\n\n");

/** What a worker is told when it joins, and again when its context has been emptied. */
export function workerBrief(charter: Charter, name: string): string {
  const t = phrases[charter.settings.language];
  const job = charter.members.find((member) => member.name === name)?.job ?? "";
  return [t.you(name, job), t.workerLine, ...teamAndPermissions(charter, name)].join("\n\n");
}

/** Enough for a chief that was started without its prompt. The `run` skill has the rest. */
export function chiefBrief(charter: Charter, notes: string | null): string {
  return [
    `You are ${charter.settings.chief}, this project's chief of staff. Your only job is the team's communication: write no code, ` +
      "review nothing, design nothing. Load the chief:run skill now. Call `status` and give the owner the status page " +
      "first. Pass the owner's words on with `relay`, never in your own words. You are woken when there is news, so never poll.",
    ...teamAndPermissions(charter, charter.settings.chief),
    ...(notes ? [`Your own notes, kept with \`plan\`:\n${notes}`] : []),
  ].join("\n\n");
}
