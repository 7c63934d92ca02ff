// How two charters differ, and which differences widen authority.

import { settingKeys } from "../core/default-settings.ts";
import type { Charter, CharterChange, Permission, Settings } from "../core/records/charter.ts";
import type { Budget } from "../core/records/spending.ts";
import { mayBeWider } from "./modes.ts";
import { sameName } from "./names.ts";

/** The form in which two permissions are compared. */
export const permissionKey = ({ sentence, scope }: Permission): string =>
  [sentence, scope?.member, scope?.kind, scope?.when, scope?.command].join("\n");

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
    const old = named(before.checks, check)?.command;
    if (!equal(old ?? "", check.command)) changes.push({ kind: "check_set", check, ...(old && { before: old }) });
  }
  for (const check of before.checks) if (!named(after.checks, check)) changes.push({ kind: "check_removed", check });
  const only = (a: Charter, b: Charter) =>
    a.permissions.filter((it) => !b.permissions.some((other) => equal(permissionKey(it), permissionKey(other))));
  for (const permission of only(after, before)) changes.push({ kind: "permission_added", permission });
  for (const permission of only(before, after)) changes.push({ kind: "permission_removed", permission });
  return changes;
}

/** A sentence whose scope names no kind and no command opens no gate. The members are told it, and that is all. */
export const isRule = ({ scope }: Permission): boolean => !scope?.kind && !scope?.command;

const hasAllOf = (after: unknown, before: unknown): boolean =>
  after === "all" || (Array.isArray(after) && Array.isArray(before) && before.every((it) => after.includes(it)));

const isBudget = (value: unknown): value is Budget => typeof value === "object" && value !== null && "unit" in value;

const isLooser = (after: unknown, before: unknown): boolean =>
  isBudget(before) && (!isBudget(after) || after.unit !== before.unit || after.amount > before.amount);

/** Whether a change lets sessions or the service do more without the owner, or lets the owner hear less of risk. */
export function widensAuthority(change: CharterChange): boolean {
  if (change.kind === "permission_added") return !isRule(change.permission);
  if (change.kind !== "setting") return change.kind === "check_set";
  const { key, before, after } = change;
  if (["gate", "gatedTools", "gatedCommands"].includes(key)) return !hasAllOf(after, before);
  if (key === "dailyBudget") return isLooser(after, before);
  if (key === "assumeAfter") return after !== null && (before === null || Number(after) < Number(before));
  if (key === "permissionMode") return mayBeWider(String(after), String(before));
  if (key === "grantFor") return Number(after) > Number(before);
  const wider: Partial<Settings> = { restarts: "chief", commitPage: true, resume: true, notifyRisk: false };
  return wider[key] === after || ["branch", "pageFile", "prepare", "prices"].includes(key);
}
