import type { Team } from "../../team/core/draft.ts";
import type { Language } from "../../team/core/records/charter.ts";
import type { Alert, Trigger } from "../../team/core/records/owner.ts";
import { clip } from "../../team/core/text.ts";
import { catalogue } from "../render/catalogue.ts";
import { withoutControls, withoutMarks } from "../render/safe-text.ts";
import { maskSecrets } from "../render/secrets.ts";
import { describeEnded } from "./authority/freeze.ts";
import { whyUnread } from "./delivery.ts";
import { doneLine } from "./done.ts";
import { wordingOf } from "./questions/questions.ts";
import { describeMove } from "./starting.ts";
import { describeTrouble } from "./troubles.ts";
import { jobWords } from "./work/jobs.ts";
import { describeBudget } from "./work/spending.ts";

const MOST_LINES = 4;
const byUrgency: readonly Trigger[] = ["notifyRisk", "notifyBlocked", "notifyRestart", "dailyBudget", "notifyFinished"];

const phrases = catalogue(
  {
    notifyRisk: "something is at risk",
    notifyBlocked: "work waits for you",
    notifyRestart: "a restart is due",
    notifyFinished: "work is finished",
    dailyBudget: "the daily budget",
    recapAt: "the daily recap",
    moved: "a member has moved to the background",
    more: (count: number) => `…and ${count} more. See chief status.`,
    outage: "The service cannot keep up with the team, so mail and questions may be waiting.",
  },
  {
    notifyRisk: "有東西面臨風險",
    notifyBlocked: "有工作在等你",
    notifyRestart: "該重啟了",
    notifyFinished: "工作完成了",
    dailyBudget: "每日預算",
    recapAt: "每日摘要",
    moved: "有成員改在背景執行",
    more: (count) => `……還有 ${count} 項，請見 chief status。`,
    outage: "服務無法跟上團隊的進度，可能有訊息和問題卡住了。",
  },
);

type Cause = Pick<Alert, "about" | "trigger">;

function lineOf(team: Team, { about }: Cause): string {
  const { language, mark } = team.charter.settings;
  const { budget, recap } = team.values;
  const safe = (text: string | null | undefined) =>
    clip(withoutMarks(maskSecrets(withoutControls(text ?? "")), mark), 200);
  switch (about.kind) {
    case "question":
      return `${mark} ${about.number}. ${safe(wordingOf(team, team.get("questions", String(about.number))).text)}`;
    case "report":
      return safe(doneLine(team, team.get("reports", about.report)));
    case "jobs_done":
      return jobWords(language).dry(about.count);
    case "budget":
      return budget ? describeBudget(budget, language) : "";
    case "recap":
      return maskSecrets(recap?.lines.join("\n") ?? "");
    case "ended":
      return safe(describeEnded(about.member, about.command, language));
    case "moved":
      return safe(describeMove(team, about.member));
    case "incident": {
      const incident = team.values.incidents.find((it) => it.key === about.key);
      return safe(incident && describeTrouble(incident.trouble, language));
    }
    default:
      return "message" in about ? safe(whyUnread(team, team.get("messages", about.message))) : "";
  }
}

/** One notification for a batch of alerts, the most urgent first. It may show on a locked screen, so secrets are masked. */
export function alertText(team: Team, project: string, alerts: readonly Cause[]): { title: string; body: string } {
  const t = phrases[team.charter.settings.language];
  const sorted = alerts.toSorted((a, b) => byUrgency.indexOf(a.trigger) - byUrgency.indexOf(b.trigger));
  const lines = sorted.slice(0, MOST_LINES).map((alert) => lineOf(team, alert));
  const more = sorted.length > MOST_LINES ? [t.more(sorted.length - MOST_LINES)] : [];
  const topic = sorted.every(({ about }) => about.kind === "moved") ? "moved" : (sorted[0]?.trigger ?? "notifyBlocked");
  return { title: `${project}: ${t[topic]}`, body: [...lines, ...more].join("\n") };
}

export function outageText(project: string, language: Language): { title: string; body: string } {
  const t = phrases[language];
  return { title: `${project}: ${t.notifyRisk}`, body: t.outage };
}
