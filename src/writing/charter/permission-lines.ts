// A standing permission as a line of the charter's file: its sentence, then its scope in brackets.
import { permissionKey } from "../../team/charter/changes.ts";
import type { Permission } from "../../team/core/records/charter.ts";
import { fold } from "../../team/core/text.ts";
import { codeIn, escapeProse, escapeValue, isReformatted, unescapeProse } from "./markdown.ts";
import { makePermission, permissionLine, scopeKinds } from "./permissions.ts";

const OPEN = "[[［【]";
const COLON = " ?[:：] ?";
const FIELD = ` ?(?:(?:member|kind|command)${COLON}|when${COLON}(?:reviewed|tested))`;
const UNESCAPED = String.raw`(?<=(?:^|[^\\])(?:\\\\)*)`;

const scopeStart = new RegExp(`(?=${OPEN}${FIELD})${UNESCAPED}`, "i");
/** remark escapes every opening bracket. */
const escapedScopeStart = new RegExp(String.raw`(?=\\\[${FIELD})${UNESCAPED}`, "i");
const scopeEnd = new RegExp(String.raw`(?=\\?[\]］】]$)${UNESCAPED}`);

const field = (name: string) => String.raw`(?:${name}${COLON}([^;；:：\]]+?) ?(?:[;；,，、] ?|$))?`;
const fields = new RegExp(`^${["member", "kind", "when"].map(field).join("")}(?:command${COLON}(.+))?$`, "i");

/** A formatter adds and drops backslashes, so a bracket that starts no scope is set apart as code. */
const lookalike = new RegExp(String.raw`(?:\\(?=\[))?(${OPEN})(?=${FIELD})`, "gi");
const setApart = new RegExp(`\`(${OPEN})\`(?=${FIELD})`, "gi");

export function writePermission({ sentence, scope }: Permission): string {
  const { member, command } = scope ?? {};
  const guarded = (text: string) => escapeProse(text).replace(lookalike, "`$1`");
  const exact = (text: string) => (scopeStart.test(text) ? guarded(text) : escapeValue(text));
  return permissionLine({
    sentence: guarded(sentence),
    scope: { ...scope, ...(member && { member: exact(member) }), ...(command && { command: exact(command) }) },
  });
}

const prose = (raw: string): string => unescapeProse(raw.replace(setApart, "$1"));

/** Where the scope starts, or -1. Earlier releases escaped a bracket in a sentence, and more words may follow that. */
function startOfScope(line: string): number {
  const start = line.search(scopeStart);
  const closer = line.lastIndexOf("]");
  const endsInWords = closer >= 0 && /\p{L}/u.test(line.slice(closer)) && !/[］】]$/.test(line);
  return start >= 0 || endsInWords ? start : line.search(escapedScopeStart);
}

function parse(line: string): Permission | null {
  const start = startOfScope(line);
  if (start < 0) return { sentence: prose(line) };
  const sentence = prose(line.slice(0, start));
  const rest = line.slice(start).replace(/^\\?./, "");
  const end = rest.search(scopeEnd);
  const found = end < 0 ? null : fields.exec(rest.slice(0, end).trim());
  if (!found || !sentence) return null;
  const [member, kind, when, command] = found.slice(1).map((raw) => raw && (codeIn(raw) ?? prose(raw)));
  if (kind && !scopeKinds.includes(fold(kind))) return null;
  return makePermission(sentence, { member, kind, when: when?.replaceAll("、", ","), command });
}

/**
 * Null if it has a scope that is not clear: taken as prose, that would widen or drop it in silence.
 * A line that a formatter may have made of a `confirmed` permission is that permission.
 */
export function readPermission(line: string, confirmed: readonly Permission[]): Permission | null {
  const read = parse(line);
  if (read && confirmed.some((it) => permissionKey(it) === permissionKey(read))) return read;
  const [text, hasPlainScope] = [unescapeProse(line), scopeStart.test(line)];
  const isOrigin = (it: Permission) =>
    ((it.scope || !hasPlainScope) && isReformatted(text, permissionLine(it))) ||
    (read &&
      isReformatted(read.sentence, it.sentence) &&
      permissionKey({ ...read, sentence: it.sentence }) === permissionKey(it));
  return confirmed.find(isOrigin) ?? read;
}
