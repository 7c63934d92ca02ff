// What a member may be called.
import type { NameProblem } from "../core/records/charter.ts";
import { fold } from "../core/text.ts";

/** The sender of the owner's words. */
export const OWNER = "owner";
/** The sender of what the service itself has to say. */
export const SERVICE = "service";
/** The return address on our mail. No session has it, so a message sent there is a reply to us. */
export const RETURN_ADDRESS = "chief-relay";

/** Names that a reader could take for the owner, or for us. */
const reserved =
  /^((the|project)?(owner|user|human|overseer|operator|service|system)\d*|you|me|all|everyone|chiefrelay|所有者|擁有者|使用者|用戶|主人|系統)$/;

/** Some letters and marks show as nothing, so a name with one could look like any other. */
const invisible = /\p{Default_Ignorable_Code_Point}/u;

/** Most names are as folding would leave them, and it is slow enough to show in a large team. */
const folded = (name: string): string => (/^[a-z0-9_.-]*$/.test(name) ? name : fold(name));

export const sameName = (a: string, b: string): boolean => folded(a) === folded(b);

export function nameProblem(name: string, taken: readonly string[]): NameProblem | null {
  if (!/^[\p{L}\p{N}][\p{L}\p{M}\p{N}_.-]{0,47}$/u.test(name) || invisible.test(name))
    return { code: "bad_name", name };
  if (reserved.test(fold(name).replace(/[_.-]/g, ""))) return { code: "reserved_name", name };
  if (taken.some((other) => sameName(other, name))) return { code: "name_taken", name };
  return null;
}

/** A valid name close to `wanted` that is not taken. */
export function freeName(wanted: string, taken: readonly string[]): string {
  const slug = [...wanted.replace(/[^\p{L}\p{M}\p{N}_.-]+/gu, "-")].slice(0, 40).join("");
  const trimmed = slug.replace(/^[^\p{L}\p{N}]+|-+$/gu, "");
  const base = nameProblem(trimmed, []) ? "member" : trimmed;
  for (let n = 1; ; n++) {
    const name = n === 1 ? base : `${base}-${n}`;
    if (!nameProblem(name, taken)) return name;
  }
}

/** Reads `name` or `name: job`. */
export function parseMember(text: string): { name: string; job: string | null } {
  const [name = "", ...job] = text.split(/[:：]/);
  return { name: name.trim(), job: job.join(":").replace(/\s+/g, " ").trim() || null };
}
