import type { Effect } from "../../../gate/index.ts";
import { canStand, offersIfReviewed } from "../../../team/authority/approvals.ts";
import type { Team } from "../../../team/core/draft.ts";
import type { Language } from "../../../team/core/records/charter.ts";
import type { Act, Dialog, GatedCall, Subject } from "../../../team/core/records/questions.ts";
import { withFactsUpTo } from "../../../team/work/facts.ts";
import { catalogue, inSentences } from "../../render/catalogue.ts";
import { visible } from "../../render/visible.ts";
import { readableArguments } from "./arguments.ts";
import { effectLines } from "./at-stake.ts";
import { gateEffects } from "./gate-effects.ts";

const phrases = catalogue(
  {
    would: (effects: readonly string[]) => `It would ${effects.join(", and ")}.`,
    useTool: (tool: string) => `use the tool ${tool}, which the charter gates`,
    changeSettings: "change Claude Code's own settings, which can switch off these checks",
    call: (member: string, folder: string | null) => `May ${member} run this, once${folder ? `, in ${folder}` : ""}?`,
    prompt: (member: string, tool: string, folder: string) =>
      `Claude Code asks whether ${member} may use ${tool} in ${folder}, as follows.`,
    recommended: "yes if you expected this, otherwise no",
    recommendedWithSecrets: "no, unless you know that those files hold nothing secret",
    always: (number: number) => `"${number} always" allows this command from now on`,
    ifReviewed: (number: number) => `"${number} always if reviewed" allows reviewed pushes from now on`,
    plea: {
      member: (member: string, text: string) => `In the words of ${member}: ${text}`,
      agent: (_member: string, text: string) => `Claude Code's auto mode refused it: ${text}`,
    },
    harmless: "This does not need the owner.",
    down: "The team's service cannot be reached, so this is asked here (`chief service start` starts it).",
    gone: "The team's service cannot be reached, because its records are gone. `chief init` sets the team up again, and `chief uninstall --purge` removes what is left.",
    linkDead:
      "This session's link to its team is down. The gate still holds, but the team's tools are gone. Type /reload-plugins here to reconnect, or in the desktop app reopen the chat.",
    reload:
      "The charter now says that the tool Read needs your approval, and this session started before that. Type " +
      "/reload-plugins here, or in the desktop app reopen this chat. Until then, it reads files without asking you.",
  },
  {
    would: (effects) => `它會${effects.join("，並且")}。`,
    useTool: (tool) => `使用章程列管的工具 ${tool}`,
    changeSettings: "更改 Claude Code 自己的設定，這可能關掉這些把關",
    call: (member, folder) => `要讓 ${member} ${folder ? `在 ${folder} ` : ""}執行這個指令一次嗎？`,
    prompt: (member, tool, folder) => `Claude Code 詢問是否讓 ${member} 在 ${folder} 使用 ${tool}，內容如下。`,
    recommended: "如果這在你的預期之中就回答「是」，否則回答「否」",
    recommendedWithSecrets: "否，除非你確定那些檔案沒有機密",
    always: (number) => `「${number} 一律同意」會允許以後同樣的指令`,
    ifReviewed: (number) => `「${number} 審查通過就一律同意」會允許以後已審查的推送`,
    plea: {
      member: (member, text) => `${member} 的說法：${text}`,
      agent: (_member, text) => `Claude Code 的自動模式拒絕了它：${text}`,
    },
    harmless: "這不需要所有者核准。",
    down: "連不上團隊的服務，所以改在這裡詢問（`chief service start` 可以啟動它）。",
    gone: "連不上團隊的服務，因為它的紀錄不見了。`chief init` 可以重新成立團隊，`chief uninstall --purge` 則會移除剩下的東西。",
    linkDead:
      "這個工作階段與團隊的連結中斷了。把關仍然有效，但團隊工具無法使用。請在這裡輸入 /reload-plugins 重新連結；桌面應用程式請重新開啟對話。",
    reload:
      "章程現在規定 Read 工具需要你核准，但這個工作階段在那之前就啟動了。請在這裡輸入 /reload-plugins；" +
      "桌面應用程式請重新開啟對話。在那之前，它讀取檔案時不會先問你。",
  },
);

/** In plain words, what a command would do. */
export function describeActs(acts: readonly Act[], language: Language): string {
  const t = phrases[language];
  const effects = acts.map(({ effect, words }) =>
    effect === "tool"
      ? t.useTool(words.join())
      : effect === "claude_settings"
        ? t.changeSettings
        : gateEffects[language][effect as Effect],
  );
  return acts.length > 0 ? t.would([...new Set(effects)]) : t.harmless;
}

function askAbout(lead: string, given: string, recommended: string) {
  const text = visible(given);
  return { text: `${lead}\n${text}`, recommended, call: { lead, text, recommended } };
}

/** `then` is the time whose facts it tells, if not the present. */
type Asking = { member: string; number: number; then: number | null };

export function askToRun(team: Team, { member, number, then }: Asking, { call, plea }: Subject & { kind: "call" }) {
  const { language } = team.charter.settings;
  const t = phrases[language];
  const folder = call.folder === team.values.roots.root ? null : call.folder;
  const others = call.acts.filter((act) => !call.pushes || act.kind !== "push");
  const lead = [
    inSentences(language, t.call(member, folder), others.length > 0 ? describeActs(others, language) : null),
    ...effectLines(then === null ? team : withFactsUpTo(team, then), call).map(visible),
    ...(plea ? [t.plea[plea.from](member, visible(plea.text.replace(/\s+/g, " ")))] : []),
  ].join("\n");
  const advice = call.pushes?.some(({ secrets }) => secrets) ? t.recommendedWithSecrets : t.recommended;
  const asked = askAbout(lead, readableArguments(call.text), advice);
  const offer = offersIfReviewed(team, call) ? t.ifReviewed(number) : canStand(call) ? t.always(number) : null;
  return { ...asked, offer, recommended: offer ? `${advice} (${offer})` : advice };
}

export function askToPermit(member: string, { tool, folder, text }: Dialog, language: Language) {
  const t = phrases[language];
  return askAbout(t.prompt(member, tool, folder), readableArguments(text), t.recommended);
}

export const serviceIsDown = (call: GatedCall, language: Language): string =>
  inSentences(language, describeActs(call.acts, language), phrases[language].down);

export const recordsAreGone = (call: GatedCall, language: Language): string =>
  inSentences(language, describeActs(call.acts, language), phrases[language].gone);

export const linkIsDead = (language: Language): string => phrases[language].linkDead;

export const reloadToGateReads = (language: Language): string => phrases[language].reload;
