import type { Settings } from "./records/charter.ts";
import { HOUR, MINUTE, SECOND } from "./time.ts";

/** From the narrowest to the widest, after "own", which is whatever a session of the owner's would start with in that folder. */
export const permissionModes = [
  "own",
  "plan",
  "dontAsk",
  "default",
  "acceptEdits",
  "auto",
  "bypassPermissions",
] as const;

/** What a charter means by a setting that it leaves out. Anything that acts for the owner is off. */
export const defaultSettings: Settings = {
  chief: "chief-of-staff",
  chiefModel: "sonnet",
  language: "en",
  restarts: "owner",
  permissionMode: "own",
  worktrees: false,
  updates: "finished",
  notifyFinished: true,
  notifyBlocked: true,
  notifyRestart: true,
  notifyRisk: true,
  desk: true,
  pageFile: "docs/status.md",
  commitPage: false,
  branch: null,
  commitEvery: 5 * MINUTE,
  mark: "🔴",
  allClear: null,
  retryAfter: 20 * SECOND,
  digestAfter: 2 * SECOND,
  resume: false,
  resumeGrace: 90 * SECOND,
  remindAfter: MINUTE,
  hangAfter: 15 * MINUTE,
  loopAfter: 6,
  chatterAfter: 12,
  prepare: null,
  checkLimit: 15 * MINUTE,
  alertAgainAfter: 2 * HOUR,
  quietHours: null,
  restartAtTokens: 300_000,
  restartAtPercent: 70,
  gate: "all",
  gatedTools: [],
  gatedCommands: [],
  grantFor: 30 * MINUTE,
  dailyBudget: null,
  prices: {},
  recapAt: null,
  assumeAfter: null,
  stayAwake: true,
};

export const settingKeys = Object.keys(defaultSettings) as (keyof Settings)[];
