import { gateKinds } from "../../gate/acts.ts";
import { isRule } from "../../team/charter/changes.ts";
import { choosableKinds } from "../../team/charter/gate-kinds.ts";
import type { Condition, Language, Permission, Scope } from "../../team/core/records/charter.ts";
import { fold } from "../../team/core/text.ts";
import { catalogue } from "../render/catalogue.ts";

const fields = ["member", "kind", "when", "command"] as const;
const conditions: readonly Condition[] = ["reviewed", "tested"];

export const scopeKinds: readonly string[] = [...gateKinds, "tool", "command"];

/** The command comes last, so it may hold anything. */
export function permissionLine({ sentence, scope }: Permission): string {
  const parts = fields.flatMap((field) =>
    scope?.[field] === undefined ? [] : `${field}: ${[scope[field]].flat().join(", ")}`,
  );
  return parts.length > 0 ? `${sentence} [${parts.join("; ")}]` : sentence;
}

/** Null if it has a condition that code could not decide: an unknown one, or one on anything but a push. */
export function makePermission(
  sentence: string,
  given: { [Field in keyof Scope]?: string | undefined },
): Permission | null {
  const { member, command } = given;
  const named = fold(given.when ?? "")
    .split(/\s*(?:,|\band\b|\s)\s*/)
    .filter(Boolean);
  const when = conditions.filter((it) => named.includes(it));
  const kind = given.kind ? fold(given.kind) : when.length > 0 && !command ? "push" : undefined;
  const isPush = (kind ?? "push") === "push" && /\bpush\b/.test(command || "push");
  if (when.length < new Set(named).size || (when.length > 0 && !isPush)) return null;
  const scope: Scope = {
    ...(member && { member }),
    ...(kind && { kind }),
    ...(when.length > 0 && { when }),
    ...(command && { command }),
  };
  return Object.keys(scope).length > 0 ? { sentence, scope } : { sentence };
}

const phrases = catalogue(
  {
    rule: "A rule: members are told it, and keeping it rests on the models.",
    conditions: { reviewed: "reviewed", tested: "tested" },
    enforced: (member: string | undefined, command: string | undefined, kind: string, when: readonly string[]) =>
      `The service lets ${member ?? "any member"} run ${command ? `"${command}"` : `an ordinary ${kind} command`} unasked, ${when.length > 0 ? `if every commit that would go out is ${when.join(" and ")}` : "with no condition"}. It enforces no more than that.`,
  },
  {
    rule: "這是規則：會告知成員，但只靠模型遵守。",
    conditions: { reviewed: "通過審查", tested: "通過測試" },
    enforced: (member, command, kind, when) =>
      `程式會讓${member ? ` ${member} ` : "任何成員"}不必詢問就執行${command ? `「${command}」` : `一般的${kind}指令`}，${when.length > 0 ? `條件是每個要送出的提交都已${when.join("並")}` : "沒有任何條件"}。程式只管到這裡。`,
  },
);

/** What code makes of a permission. It cannot read the sentence. */
export function whatIsEnforced(permission: Permission, language: Language): string {
  const t = phrases[language];
  if (isRule(permission)) return t.rule;
  const { member, command, kind = "", when = [] } = permission.scope ?? {};
  const inChinese: Partial<Record<string, string>> = choosableKinds;
  return t.enforced(
    member,
    command,
    (language !== "en" && inChinese[kind]) || kind,
    when.map((it) => t.conditions[it]),
  );
}
