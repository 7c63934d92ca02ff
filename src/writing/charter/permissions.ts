import { gateKinds } from "../../gate/acts.ts";
import type { Permission, Scope } from "../../team/core/records/charter.ts";
import { fold } from "../../team/core/text.ts";

const fields = ["member", "kind", "command"] as const;

export const scopeKinds: readonly string[] = [...gateKinds, "tool", "command"];

/** The command comes last, so it may hold anything. `escape` is for a file. */
export function permissionLine({ sentence, scope }: Permission, escapeText = (text: string) => text): string {
  const parts = fields.flatMap((field) =>
    scope?.[field] === undefined ? [] : `${field}: ${escapeText(scope[field])}`,
  );
  return parts.length > 0 ? `${escapeText(sentence)} [${parts.join("; ")}]` : escapeText(sentence);
}

export function makePermission(sentence: string, given: { [Field in keyof Scope]?: string | undefined }): Permission {
  const scope: Scope = {};
  for (const field of fields) if (given[field]) scope[field] = field === "kind" ? fold(given[field]) : given[field];
  return Object.keys(scope).length > 0 ? { sentence, scope } : { sentence };
}

/** Reads a line of the charter. Null if it has a scope that is not clear: taken as prose, that would widen or drop it in silence. */
export function readPermission(line: string, unescapeText: (text: string) => string): Permission | null {
  const start = /(?<=(?:^|[^\\])(?:\\\\)*)\[ ?(?:member|kind|command) ?:/i.exec(line)?.index;
  if (start === undefined) return { sentence: unescapeText(line) };
  const found =
    /^\[ ?(?:member ?: ?([^;\]]+?) ?(?:; ?|(?=\])))?(?:kind ?: ?([^;\]]+?) ?(?:; ?|(?=\])))?(?:command ?: ?(.+?) ?)?\]$/i.exec(
      line.slice(start),
    );
  const [member, kind, command] = found?.slice(1).map((text) => text && unescapeText(text)) ?? [];
  const sentence = unescapeText(line.slice(0, start).trim());
  return found && sentence && (!kind || scopeKinds.includes(fold(kind)))
    ? makePermission(sentence, { member, kind, command })
    : null;
}
