// What the owner can do to the team, directly or through the chief.

import { amendCharter } from "../authority/amendments.ts";
import { carryOn, pause } from "../authority/carry-on.ts";
import { freeze } from "../authority/freeze.ts";
import { saysToGoOn } from "../authority/freeze-words.ts";
import { isRule } from "../charter/changes.ts";
import { memberNamed, memberNames } from "../charter/charter.ts";
import { SERVICE, sameName } from "../charter/names.ts";
import type { Draft, Team } from "../core/draft.ts";
import type { Charter, Member, Permission, Scope, Settings } from "../core/records/charter.ts";
import type { Words } from "../core/records/mail.ts";
import { refuse } from "../core/refusal.ts";
import { checkText } from "../core/text.ts";
import { HOUR } from "../core/time.ts";
import type { Typed } from "../core/typed.ts";
import { dropJob } from "../jobs/list.ts";
import { jobsOf } from "../jobs/order.ts";
import { partOf, wholeOf } from "../mail/parts.ts";
import { sentencesOf, withoutListMarker } from "../mail/sentences.ts";
import type { Citing } from "../mail/words.ts";
import { citedWords } from "../mail/words.ts";
import { isBareAnswer } from "../questions/answer-words.ts";
import { raiseQuestion } from "../questions/questions.ts";
import { beginRestart, cancelRestart } from "../recovery/restarts.ts";
import { askToStart, modeChosen } from "../recovery/starting.ts";
import { type Hold, spentAt } from "../sessions/holds.ts";
import { chiefIn, running, runningSessionCalled, seat, sessionOf } from "../sessions/roster.ts";
import { dismissWork } from "../work/reminders.ts";
import { checkNamed } from "../work/reports.ts";

/** Something that only the owner may do to the team. */
export type Action =
  | { kind: "add"; member: Member; session: string | null }
  | { kind: "remove"; name: string }
  | { kind: "bind"; name: string; session: string }
  | { kind: "set"; settings: Partial<Settings> }
  /** Without a command, the check is removed. */
  | { kind: "check"; name: string; command: string | null }
  /** The chief gives only the scope. The sentence is then the owner's words that it cites. */
  | { kind: "allow"; sentence: Typed | null; scope: Scope }
  | { kind: "revoke"; number: number }
  | { kind: "restart"; name: string; force: boolean }
  /** With no names, everyone. A `newcomer` is added first, unless it is on the team. */
  | { kind: "start"; names: readonly string[]; newcomer: Member | null; settings: Partial<Settings> }
  | { kind: "dismiss" | "cancel_restart"; name: string }
  | { kind: "carry_on"; limitLifted: boolean }
  | { kind: "pause" }
  /** Without a name, everyone. */
  | { kind: "freeze"; name: string | null };

export type Acted = {
  /** The number of the question that the action waits for, if it was not carried out. */
  approval: number | null;
  /** Whom a start launches. */
  starting?: readonly string[];
  /** What carrying on has lifted. */
  lifted?: readonly Hold[];
  /** The questions that went with a member. */
  closed?: readonly number[];
  /** The command that a check had until now. */
  replaced?: string | undefined;
  revoked?: Permission;
};

export function ownerActs(team: Draft, action: Action): Acted {
  return perform(team, action, null);
}

/** Old words would let the chief justify anything. */
const CITABLE_FOR = HOUR;

/** The words on which the chief acts. */
export function wordsBehind(team: Team, input: Citing): Words {
  const words = citedWords(team, chiefIn(team, input.session), input.words);
  return words.at < team.now - CITABLE_FOR ? refuse({ code: "stale_words", words: words.id }) : words;
}

/** Old words may become work, but only while the owner is there to have said so. */
export function requireOwnerAtHand(team: Team, input: Citing): void {
  const chief = chiefIn(team, input.session);
  const latest = team.find("words", chief.latestWords ?? "");
  const isOlder = latest && citedWords(team, chief, input.words).at < latest.at;
  wordsBehind(team, isOlder ? { session: input.session } : input);
}

export function chiefActs(team: Draft, { action, ...citing }: Citing & { action: Action }): Acted {
  if (action.kind === "freeze") {
    // A stop must not fail for want of words to cite.
    chiefIn(team, citing.session);
    return perform(team, action, null);
  }
  const words = wordsBehind(team, citing);
  const excerpt = action.kind === "allow" ? citing.excerpt?.trim() || statementIn(words, action.scope) : citing.excerpt;
  return perform(team, action, partOf(team, words, excerpt).id);
}

/**
 * What a permission keeps of words from which the chief has named no part: all but an answer at their start. A rule goes to
 * every member without the owner seeing it first, so there we do not guess among several sentences.
 */
function statementIn({ id, text }: Words, scope: Scope): string {
  const all = sentencesOf(text);
  const sentences = all.length > 1 && isBareAnswer(all[0] ?? "") ? all.slice(1) : all;
  if (sentences.length > 1 && isRule({ sentence: text, scope }))
    refuse({ code: "which_sentence", words: id, sentences });
  return sentences.join(" ");
}

/** Only the owner lifts a freeze or the budget. Through the chief, that takes words from after it that plainly say so, or else a yes. */
function mayThaw(team: Team, cited: string): boolean {
  // What a part leaves out could be the exception.
  const { at, text } = wholeOf(team, team.get("words", cited));
  const stops = [...team.values.frozen.map((it) => it.at), spentAt(team) ?? []].flat();
  return stops.every((since) => since < at && saysToGoOn(text, memberNames(team.charter)));
}

function perform(team: Draft, action: Action, cited: string | null): Acted {
  const { charter } = team;
  const amend = (fields: Partial<Charter>): Acted => ({
    approval: amendCharter(team, { ...charter, ...fields }, cited)?.number ?? null,
  });
  switch (action.kind) {
    case "add": {
      const acted = amend({ members: [...charter.members, action.member] });
      return action.session === null ? acted : bind(team, action.member.name, action.session, cited);
    }
    case "remove": {
      const name = memberNamed(charter, action.name);
      if (name === charter.settings.chief) refuse({ code: "chief_stays" });
      const closed = team.open("questions").flatMap(({ from, number }) => (from === name ? number : []));
      return { ...amend({ members: charter.members.filter((member) => member.name !== name) }), closed };
    }
    case "bind":
      return bind(team, memberNamed(charter, action.name), action.session, cited);
    case "allow": {
      const { member } = action.scope;
      const scope = { ...action.scope, ...(member && { member: memberNamed(charter, member) }) };
      const { text } = action.sentence ?? team.get("words", cited ?? "");
      const sentence = withoutListMarker(checkText("sentence", text).replace(/\s+/g, " ").trim());
      return amend({
        permissions: [...charter.permissions, Object.keys(scope).length > 0 ? { sentence, scope } : { sentence }],
      });
    }
    case "revoke": {
      const revoked =
        charter.permissions[action.number - 1] ??
        refuse({ code: "unknown_permission", count: charter.permissions.length });
      return { ...amend({ permissions: charter.permissions.filter((permission) => permission !== revoked) }), revoked };
    }
    case "restart":
      beginRestart(team, action);
      return { approval: null };
    case "start": {
      const { names, newcomer } = action;
      const isNew = newcomer && !memberNames(charter).some((name) => sameName(name, newcomer.name));
      const members = isNew ? [...charter.members, newcomer] : charter.members;
      const acted = amend({ members, settings: { ...charter.settings, ...action.settings } });
      const saidAt = cited === null ? team.now : team.get("words", cited).at;
      if (acted.approval !== null) return acted;
      if (action.settings.permissionMode) modeChosen(team, names);
      return { approval: null, starting: askToStart(team, { names, saidAt }) };
    }
    case "cancel_restart":
      cancelRestart(team, action.name);
      return { approval: null };
    case "dismiss": {
      const member = memberNamed(charter, action.name);
      for (const { id, takenAt, outcome } of jobsOf(team, member)) if (takenAt && !outcome) dropJob(team, id);
      dismissWork(team, member);
      return { approval: null };
    }
    case "freeze":
      freeze(team, action.name && memberNamed(charter, action.name));
      return { approval: null };
    case "carry_on":
      if (cited !== null && !mayThaw(team, cited))
        return { approval: raiseQuestion(team, SERVICE, "approval", { kind: "thaw" }).number };
      return { approval: null, lifted: carryOn(team, action) };
    case "pause":
      pause(team);
      return { approval: null };
    case "check": {
      const { name, command } = action;
      const old = command === null ? checkNamed(team, name).name : name;
      const others = charter.checks.filter((check) => !sameName(check.name, old));
      if (command === null) return amend({ checks: others });
      const replaced = charter.checks.find((check) => !others.includes(check) && check.command !== command)?.command;
      return { ...amend({ checks: [...others, { name, command }] }), replaced };
    }
    case "set":
      return amend({ settings: { ...charter.settings, ...action.settings } });
  }
}

/** The chief may fill an empty seat with a guest. To take any session out of its seat, and so from under its rules, it needs an approval. */
function bind(team: Draft, member: string, called: string, cited: string | null): Acted {
  const session = runningSessionCalled(team, called);
  const unseats = session.member !== member && (session.member !== null || running(sessionOf(team, member)) !== null);
  if (cited !== null && unseats)
    return { approval: raiseQuestion(team, SERVICE, "approval", { kind: "bind", member, to: session.id }).number };
  seat(team, session, member);
  return { approval: null };
}
