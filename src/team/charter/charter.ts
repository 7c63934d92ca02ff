import { refuse } from "../core/refusal.ts";
import { nameProblem, sameName } from "./names.ts";
import { type Permission, permissionKey } from "./permissions.ts";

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

export const SECOND = 1000;
export const MINUTE = 60 * SECOND;
export const HOUR = 60 * MINUTE;

/** What a charter means by a setting that it leaves out. Anything that acts for the owner is off. */
export const defaultSettings: Settings = {
  chief: "chief-of-staff",
  chiefModel: "sonnet",
  language: "en",
  restarts: "owner",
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
  checkLimit: 15 * MINUTE,
  alertAgainAfter: 2 * HOUR,
  quietHours: null,
  restartAtTokens: 300_000,
  restartAtPercent: 70,
  gate: "all",
  gatedTools: [],
  grantFor: 30 * MINUTE,
};

export const settingKeys = Object.keys(defaultSettings) as (keyof Settings)[];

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

/** What differs in meaning. Order means nothing, and unless `equal` says otherwise neither do letter case and spacing. */
export function charterChanges(before: Charter, after: Charter, equal = sameName): CharterChange[] {
  const changes: CharterChange[] = [];
  const named = <Item extends { name: string }>(items: readonly Item[], { name }: Item) =>
    items.find((it) => sameName(it.name, name));
  for (const member of after.members) {
    const old = named(before.members, member);
    if (!old) changes.push({ kind: "member_added", member });
    else if (!equal(old.job, member.job) || !equal(old.model, member.model)) {
      changes.push({ kind: "member_changed", member, before: old });
    }
  }
  for (const member of before.members)
    if (!named(after.members, member)) changes.push({ kind: "member_removed", member });
  for (const key of settingKeys) {
    const [old, fresh] = [before.settings[key], after.settings[key]];
    if (!equal(JSON.stringify(old), JSON.stringify(fresh)))
      changes.push({ kind: "setting", key, before: old, after: fresh });
  }
  for (const check of after.checks) {
    if (!equal(named(before.checks, check)?.command ?? "", check.command)) changes.push({ kind: "check_set", check });
  }
  for (const check of before.checks) if (!named(after.checks, check)) changes.push({ kind: "check_removed", check });
  const only = (a: Charter, b: Charter) =>
    a.permissions.filter((it) => !b.permissions.some((other) => equal(permissionKey(it), permissionKey(other))));
  for (const permission of only(after, before)) changes.push({ kind: "permission_added", permission });
  for (const permission of only(before, after)) changes.push({ kind: "permission_removed", permission });
  return changes;
}

/** Whether a change lets sessions or the service do more without the owner, or lets the owner hear less of risk. */
export function widensAuthority(change: CharterChange): boolean {
  if (change.kind !== "setting") return change.kind === "permission_added" || change.kind === "check_set";
  const wider: Partial<Settings> = { restarts: "chief", commitPage: true, resume: true, notifyRisk: false };
  return (
    wider[change.key] === change.after || ["branch", "pageFile", "gate", "gatedTools", "grantFor"].includes(change.key)
  );
}
