// Changes the confirmed charter, and holds edits of its file for approval.

import { charterChanges, permissionKey, widensAuthority } from "../charter/changes.ts";
import { checkNames, isWorker, memberNames } from "../charter/charter.ts";
import { SERVICE, sameName } from "../charter/names.ts";
import type { Draft, Team } from "../core/draft.ts";
import type { Charter, CharterChange, CharterFault } from "../core/records/charter.ts";
import type { Question } from "../core/records/questions.ts";
import { isRefused, refuse } from "../core/refusal.ts";
import { same } from "../core/text.ts";
import { wholeOf } from "../mail/parts.ts";
import { closeQuestion, raiseQuestion, subjectOf } from "../questions/questions.ts";
import { sessionOf } from "../sessions/roster.ts";
import { endGrantsOf } from "./grants.ts";
import { dismissMember, renameMember } from "./members.ts";
import { concerns } from "./permissions.ts";

export type CharterReading = { ok: true; charter: Charter } | { ok: false; fault: CharterFault };

/** How the file differs from the confirmed charter, other than by the changes that have yet to reach it. */
export function editsIn(team: Team, file: Charter): CharterChange[] {
  const inFile = team.values.charterDue?.inFile;
  const lagging = inFile ? charterChanges(team.charter, inFile) : [];
  return charterChanges(team.charter, file).filter((change) => !lagging.some((it) => same(it, change)));
}

/** A missing file (null) changes nothing. One that differs becomes a single approval. */
export function charterFileSeen(team: Draft, reading: CharterReading | null): void {
  const file = team.values.charterFile;
  const changes = reading?.ok ? editsIn(team, reading.charter) : [];
  if (file.state === "differs") {
    if (same(file.changes, changes)) return;
    closeQuestion(team, file.question, null);
  }
  if (reading && !reading.ok) {
    if (same(file, { state: "broken", fault: reading.fault })) return;
    team.set({ charterFile: { state: "broken", fault: reading.fault } });
    team.journal({ kind: "charter_broken", member: null, line: reading.fault.line });
  } else if (changes.length > 0) {
    const { number } = raiseQuestion(team, SERVICE, "approval", { kind: "charter", source: "file", changes });
    team.set({ charterFile: { state: "differs", changes, question: number } });
  } else if (file.state !== "confirmed") {
    team.set({ charterFile: { state: "confirmed" } });
    team.markPageStale();
  }
}

/** `inFile` is the version that the file has, or null to overwrite it at once. */
export function askForCharterFile(team: Draft, inFile: Charter | null, { isSetup = false } = {}): void {
  team.set({
    charterFile: { state: "confirmed" },
    charterDue: { inFile, isSetup, since: team.now, triedAt: team.now },
  });
  team.effects.push({ kind: "write_charter" });
}

/** Puts the confirmed charter back in the file, over whatever was edited. */
export function restoreCharterFile(team: Draft): void {
  const file = team.values.charterFile;
  if (file.state === "differs") closeQuestion(team, file.question, null);
  askForCharterFile(team, null);
  team.markPageStale();
}

export function charterFileWritten(team: Draft, written: { charter: Charter; needsCommit: boolean }): void {
  const file = team.values.charterFile;
  if (file.state === "differs") closeQuestion(team, file.question, null);
  const isStillDue = written.needsCommit || !same(written.charter, team.charter);
  const charterDue = isStillDue ? { inFile: written.charter, isSetup: false, since: team.now, triedAt: 0 } : null;
  team.set({ charterFile: { state: "confirmed" }, charterDue });
}

/**
 * Changes the charter for the owner. `cited` names the owner's words when the chief acts on them;
 * its reading of them cannot widen authority, so such a change is returned as an approval.
 */
export function amendCharter(team: Draft, next: Charter, cited: string | null): Question | null {
  checkNames(next);
  const changes = charterChanges(team.charter, next, same);
  if (changes.length === 0) return null;
  protectEdits(team);
  // A member that leaves the team is a guest, and guests are not gated.
  const freesSession = (change: CharterChange) =>
    change.kind === "member_removed" && sessionOf(team, change.member.name);
  const held = cited === null ? [] : changes.filter((change) => widensAuthority(change) || freesSession(change));
  const free = changes.filter((change) => !held.includes(change));
  if (free.length > 0) confirmChanges(team, free, cited);
  return cited !== null && held.length > 0 ? askToWiden(team, held, cited) : null;
}

/** All that the chief makes of one message takes one yes. The number changes whenever what it stands for does. */
function askToWiden(team: Draft, wanted: readonly CharterChange[], cited: string): Question {
  const words = wholeOf(team, team.get("words", cited)).id;
  const earlier = team.open("questions").find((it) => subjectOf(it, "charter")?.words === words);
  const asked = (earlier && subjectOf(earlier, "charter")?.changes) ?? [];
  if (earlier && wanted.every((change) => asked.some((it) => same(it, change)))) return earlier;
  if (earlier) closeQuestion(team, earlier.number, null);
  const isReplaced = (old: CharterChange) =>
    wanted.some((it) => same(it, old) || (it.kind === "setting" && old.kind === "setting" && it.key === old.key));
  const changes = [...asked.filter((it) => !isReplaced(it)), ...wanted];
  return raiseQuestion(team, SERVICE, "approval", { kind: "charter", source: "chief", changes, words });
}

/** Writing the file now would overwrite edits that the owner has not ruled on. */
export function protectEdits(team: Team): void {
  const file = team.values.charterFile;
  if (file.state === "broken") refuse({ code: "charter_broken", fault: file.fault });
  if (file.state === "differs" && team.get("questions", String(file.question)).outcome === null) {
    refuse({ code: "charter_edit_pending", number: file.question });
  }
}

export const hasPendingEdits = (team: Team): boolean => isRefused(() => protectEdits(team));

/** A member's permissions leave with it, or the next member of that name would find them. */
function leavingPermissions(before: Charter, after: Charter): CharterChange[] {
  const left = memberNames(before).filter((name) => !memberNames(after).some((it) => sameName(it, name)));
  return after.permissions
    .filter((permission) => permission.scope?.member && left.some((name) => concerns(permission, name)))
    .map((permission) => ({ kind: "permission_removed", permission }));
}

/** Applies just the changes that the owner was shown, whatever else has changed since. */
export function confirmChanges(team: Draft, shown: readonly CharterChange[], words: string | null): void {
  const before = team.charter;
  const changes = [...shown, ...leavingPermissions(before, shown.reduce(withChange, before))];
  const charter = changes.reduce(withChange, before);
  checkNames(charter);
  const { charterFile: file, charterDue: due } = team.values;
  const written = due ? due.inFile : before;
  // An edit is in the file whether it is now confirmed or was declined earlier, and must not be asked about again.
  const inFile = written && file.state === "differs" ? file.changes.reduce(withChange, written) : written;
  team.set({ charter });
  askForCharterFile(team, inFile, { isSetup: due?.isSetup ?? false });
  team.journal({ kind: "charter_changed", member: null, changes, words });
  for (const change of changes) if (change.kind === "permission_removed") endGrantsOf(team, change.permission);
  // The brief carries the standing permissions, and reaches a session with its next prompt or tool call.
  for (const { id, member, brief } of team.open("sessions")) {
    const isConcerned = (change: CharterChange) =>
      member !== null &&
      "permission" in change &&
      (member === charter.settings.chief || concerns(change.permission, member));
    if (brief !== "due" && changes.some(isConcerned)) team.update("sessions", id, { brief: "changed" });
  }
  for (const { name } of before.members) {
    if (!isWorker(charter, name)) dismissMember(team, name);
  }
  if (charter.settings.chief !== before.settings.chief) {
    renameMember(team, before.settings.chief, charter.settings.chief);
  }
}

function withChange(charter: Charter, change: CharterChange): Charter {
  const { members, settings, permissions } = charter;
  if (change.kind === "setting") return { ...charter, settings: { ...settings, [change.key]: change.after } };
  if ("check" in change) {
    const others = charter.checks.filter((it) => !sameName(it.name, change.check.name));
    return { ...charter, checks: change.kind === "check_set" ? [...others, change.check] : others };
  }
  if ("permission" in change) {
    const others = permissions.filter((it) => permissionKey(it) !== permissionKey(change.permission));
    const added = change.kind === "permission_added" ? [change.permission] : [];
    return { ...charter, permissions: [...others, ...added] };
  }
  if (change.kind === "member_added") return { ...charter, members: [...members, change.member] };
  const replacement = change.kind === "member_changed" ? [{ ...change.member, name: change.before.name }] : [];
  return { ...charter, members: members.flatMap((it) => (sameName(it.name, change.member.name) ? replacement : it)) };
}
