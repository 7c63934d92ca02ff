import type { Language } from "../team/charter.ts";
import type { Claim, Report } from "../team/reports.ts";
import { catalogue } from "./catalogue.ts";

const phrases = catalogue(
  { claimed: (by: string, summary: string) => `${by} (claimed, not verified): ${summary}` },
  { claimed: (by, summary) => `${by}（自稱完成，未經驗證）：${summary}` },
);

export const describeClaim = (claim: Claim): string => Object.entries(claim).flat().join(" ");

export const describeReport = ({ by, summary }: Report, language: Language): string =>
  phrases[language].claimed(by, summary);
