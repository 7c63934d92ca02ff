// What the team has spent, and how that stands against the budget.

import type { Team } from "../../../team/core/draft.ts";
import type { Language } from "../../../team/core/records/charter.ts";
import type { Budget, BudgetState } from "../../../team/core/records/spending.ts";
import type { Bill } from "../../../team/sessions/prices.ts";
import { tokenCount } from "../../../team/sessions/prices.ts";
import type { Costs } from "../../../team/sessions/spending.ts";
import { billToday, shareOf } from "../../../team/sessions/spending.ts";
import { writeSetting } from "../../charter/settings.ts";
import { catalogue, clockTime, inSentences, isoTime, list } from "../../render/catalogue.ts";
import type { Block } from "../../render/document.ts";
import { bullets, paragraph } from "../../render/document.ts";
import { gistOfJob } from "./jobs.ts";

const MOST_JOBS = 10;

const phrases = catalogue(
  {
    amount: (dollars: string, tokens: string) => `${dollars} for ${tokens} tokens`,
    about: (dollars: string) => `about ${dollars}`,
    atLeast: (dollars: string) => `at least ${dollars}`,
    unknown: "unknown",
    today: (amount: string) => `Today: ${amount}.`,
    since: (time: string, amount: string) => `Since ${time}: ${amount}.`,
    share: (percent: number, budget: string) => `Today's spending is ${percent}% of the daily budget of ${budget}.`,
    line: (name: string, amount: string) => `${name}: ${amount}`,
    job: (id: string, text: string) => `job ${id} (${text})`,
    wakeUps: "of all that, our own wake-ups",
    unpriced: (models: string) =>
      `No price is known for ${models}, so its dollars are unknown, and a budget in dollars cannot count it. \`chief charter set prices\` gives it one.`,
    estimate: "Dollars are an estimate at list prices. A subscription is not billed this way.",
    levels: {
      near: (budget: string) => `80% of the daily budget of ${budget} is used. At 100% the team stops until tomorrow.`,
      spent: (budget: string) =>
        `The daily budget of ${budget} is used up, and the team has stopped until tomorrow. To go on today, say "carry on" or run \`chief carry-on\`.`,
      lifted: (budget: string) => `The daily budget of ${budget} is lifted for the rest of today.`,
    },
  },
  {
    amount: (dollars, tokens) => `${dollars}，${tokens} 個 token`,
    about: (dollars) => `約 ${dollars}`,
    atLeast: (dollars) => `至少 ${dollars}`,
    unknown: "金額不明",
    today: (amount) => `今天：${amount}。`,
    since: (time, amount) => `自 ${time} 起：${amount}。`,
    share: (percent, budget) => `今天的花費是每日預算 ${budget} 的 ${percent}%。`,
    line: (name, amount) => `${name}：${amount}`,
    job: (id, text) => `任務 ${id}（${text}）`,
    wakeUps: "其中由我們喚醒的部分",
    unpriced: (models) =>
      `不知道 ${models} 的價格，所以它的金額不明，以美元計的預算也算不到它。\`chief charter set prices\` 可以設定價格。`,
    estimate: "金額是依定價估算的。訂閱方案不是這樣計費。",
    levels: {
      near: (budget) => `每日預算 ${budget} 已用掉 80%。到 100% 時，團隊會停到明天。`,
      spent: (budget) =>
        `每日預算 ${budget} 用完了，團隊會停到明天。今天要繼續的話，請說「繼續」或執行 \`chief carry-on\`。`,
      lifted: (budget) => `今天剩下的時間不受每日預算 ${budget} 限制。`,
    },
  },
);

const compact = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });

export function describeDollars({ usd, unpriced }: Bill, language: Language): string {
  const t = phrases[language];
  const dollars = `$${usd.toFixed(usd > 0 && usd < 0.01 ? 4 : 2)}`;
  if (unpriced.length === 0) return usd === 0 ? dollars : t.about(dollars);
  return usd > 0 ? t.atLeast(dollars) : t.unknown;
}

export const describeBill = (bill: Bill, language: Language): string =>
  phrases[language].amount(describeDollars(bill, language), compact.format(tokenCount(bill.tokens)));

/** Short enough to stand over a bar of a chart. */
export const shortAmount = (amount: number, unit: Budget["unit"]): string =>
  unit === "usd" ? `$${amount.toFixed(amount < 10 ? 2 : 0)}` : compact.format(amount);

/** How far the figures can be trusted. */
export const describeCaveat = (unpriced: readonly string[], language: Language): string =>
  inSentences(language, phrases[language].estimate, unpriced.length > 0 ? describeUnpriced(unpriced, language) : null);

export const describeUnpriced = (models: readonly string[], language: Language): string =>
  phrases[language].unpriced(list(language, models));

export const describeBudget = ({ level, budget }: Pick<BudgetState, "level" | "budget">, language: Language): string =>
  phrases[language].levels[level](writeSetting("dailyBudget", budget, language));

/** Public, as docs/reference/commands.md says. */
export const spendJson = ({ tokens, usd, unpriced }: Bill) => ({ tokens, usd: unpriced.length > 0 ? null : usd });

export function costJson(cost: Costs) {
  return {
    since: isoTime(cost.since),
    total: spendJson(cost.total),
    members: cost.members.map(({ name, bill }) => ({ name, ...spendJson(bill) })),
    jobs: cost.jobs.map(({ id, bill }) => ({ id, ...spendJson(bill) })),
    wakeUps: spendJson(cost.wakeUps),
    unpriced: cost.total.unpriced,
  };
}

/** Without `since` it is today's. */
export function describeTotal(team: Team, bill: Bill, since = team.startOfDay(team.today)): string {
  const { language, dailyBudget: budget } = team.charter.settings;
  const t = phrases[language];
  const amount = describeBill(bill, language);
  const percent = budget && Math.floor(100 * shareOf(budget, billToday(team)));
  return inSentences(
    language,
    since === team.startOfDay(team.today) ? t.today(amount) : t.since(clockTime(since), amount),
    percent === null ? null : t.share(percent, writeSetting("dailyBudget", budget, language)),
  );
}

/** By member and by job, and last how far the figures can be trusted. */
function costDetails(team: Team, { total, members, jobs, wakeUps }: Costs): string[] {
  const { language } = team.charter.settings;
  const t = phrases[language];
  const nameOf = (id: string) => t.job(id, gistOfJob(team, team.get("jobs", id), 40));
  const parts = [
    ...members,
    { name: t.wakeUps, bill: wakeUps },
    ...jobs.slice(0, MOST_JOBS).map(({ id, bill }) => ({ name: nameOf(id), bill })),
  ];
  return [
    ...parts.flatMap(({ name, bill }) =>
      tokenCount(bill.tokens) > 0 ? t.line(name, describeBill(bill, language)) : [],
    ),
    describeCaveat(total.unpriced, language),
  ];
}

export const costBlocks = (team: Team, costs: Costs): Block[] => [
  paragraph(describeTotal(team, costs.total, costs.since)),
  bullets(costDetails(team, costs)),
];
