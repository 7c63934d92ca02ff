import type { Permission } from "../authority/permissions.ts";
import { refuse } from "../core/refusal.ts";
import { nameProblem, sameName } from "./names.ts";

export type Language = "en" | "zh-TW";

export type Member = { name: string; job: string; model: string };

/** A command that a report may name as its proof. The service runs it, with no sandbox. */
export type Check = { name: string; command: string };

/** Durations are in milliseconds. */
export type Settings = {
  chief: string;
  chiefModel: string;
  language: Language;
  restarts: "owner" | "chief";
  notifyFinished: boolean;
  notifyBlocked: boolean;
  notifyRestart: boolean;
  notifyRisk: boolean;
  desk: boolean;
  pageFile: string;
  commitPage: boolean;
  branch: string | null;
  commitEvery: number;
  /** Starts each line that needs an answer. */
  mark: string;
  /** Said when nothing needs the owner. Null: our sentence, in the charter's language. */
  allClear: string | null;
  retryAfter: number;
  digestAfter: number;
  /** Wake members by ourselves after a usage limit. */
  resume: boolean;
  resumeGrace: number;
  remindAfter: number;
  hangAfter: number;
  /** These two are counts. */
  loopAfter: number;
  chatterAfter: number;
  checkLimit: number;
  alertAgainAfter: number;
  /** The kinds of command that need the owner. "all" takes in any kind that a later version adds. */
  gate: "all" | readonly string[];
  /** Tools that need the owner, by name. A name may end in `*`. */
  gatedTools: readonly string[];
  grantFor: number;
  /** A restart is due past whichever of these is less. */
  restartAtTokens: number;
  restartAtPercent: number;
  /** In minutes of the local day. */
  quietHours: { from: number; to: number } | null;
};

export type Charter = {
  /** The workers. The chief is a member too, named by the settings. */
  members: readonly Member[];
  settings: Settings;
  checks: readonly Check[];
  permissions: readonly Permission[];
};

export const CHARTER_FILE = "docs/chief-of-staff.md";

export const memberNames = (charter: Charter): string[] => [
  ...charter.members.map((member) => member.name),
  charter.settings.chief,
];

export const isWorker = (charter: Charter, name: string | null): boolean =>
  charter.members.some((member) => member.name === name);

/** The member's name as the charter spells it. A misspelt name is refused; it never makes a new inbox. */
export function memberNamed(charter: Charter, name: string): string {
  const members = memberNames(charter);
  return members.find((member) => sameName(member, name)) ?? refuse({ code: "unknown_member", name, members });
}

export function checkNames(charter: Charter): void {
  const names = memberNames(charter);
  for (const [index, name] of names.entries()) {
    const problem = nameProblem(name, names.slice(0, index));
    if (problem) refuse(problem);
  }
}

export type CharterChange =
  | { kind: "member_added"; member: Member }
  | { kind: "member_removed"; member: Member }
  | { kind: "member_changed"; member: Member; before: Member }
  | { kind: "setting"; key: keyof Settings; before: Settings[keyof Settings]; after: Settings[keyof Settings] }
  | { kind: "check_set" | "check_removed"; check: Check }
  | { kind: "permission_added" | "permission_removed"; permission: Permission };
