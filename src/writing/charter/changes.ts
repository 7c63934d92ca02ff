import { isRule } from "../../team/charter/changes.ts";
import { CHARTER_FILE } from "../../team/charter/charter.ts";
import type { CharterChange, Check, Language, Member } from "../../team/core/records/charter.ts";
import { catalogue } from "../render/catalogue.ts";
import { permissionLine, whatIsEnforced } from "./permissions.ts";
import { settingLabel, writeSetting } from "./settings.ts";

const row = ({ job, model }: Member) => `${job}; ${model}`;

const phrases = catalogue(
  {
    file: `${CHARTER_FILE} differs from the charter that you confirmed. Accept these changes?`,
    chief: "Make this change? Only you can allow it.",
    added: (member: Member) => `Add ${member.name} to the team (${row(member)})`,
    removed: (member: Member) => `Remove ${member.name} from the team`,
    check: ({ name, command }: Check) =>
      `Run this as the check "${name}", as you and with no sandbox, whenever a report names it: ${command}`,
    inPlaceOf: (change: string, old: string) => `${change} (in place of: ${old})`,
    noCheck: ({ name }: Check) => `Remove the check "${name}"`,
    permit: (sentence: string) => `Add the standing permission: ${sentence}`,
    rule: (sentence: string) => `Add the rule: ${sentence}`,
    assume: (time: string) =>
      `When a decision has waited ${time} for you, go with its recommendation. You can change it later. Never an approval, a task or a risk.`,
    noRule: (sentence: string) => `Drop the rule: ${sentence}`,
    revoke: (sentence: string) => `Revoke the standing permission: ${sentence}`,
  },
  {
    file: `${CHARTER_FILE} 與你確認過的章程不同。要接受這些變更嗎？`,
    chief: "要做這項變更嗎？只有你能允許。",
    added: (member) => `將 ${member.name} 加入團隊（${row(member)}）`,
    removed: (member) => `將 ${member.name} 移出團隊`,
    check: ({ name, command }) => `回報指名「${name}」這項檢查時，以你的身分、在沒有沙箱的情況下執行：${command}`,
    inPlaceOf: (change, old) => `${change}（取代原本的：${old}）`,
    noCheck: ({ name }) => `移除檢查「${name}」`,
    permit: (sentence) => `新增常設許可：${sentence}`,
    rule: (sentence) => `新增規則：${sentence}`,
    assume: (time) => `決定等了你 ${time}還沒回答，就照建議進行，你之後仍可更改。核准、代辦和有風險的事絕不適用。`,
    noRule: (sentence) => `取消規則：${sentence}`,
    revoke: (sentence) => `撤銷常設許可：${sentence}`,
  },
);

export function describeChange(change: CharterChange, language: Language): string {
  const t = phrases[language];
  switch (change.kind) {
    case "member_added":
      return t.added(change.member);
    case "member_removed":
      return t.removed(change.member);
    case "member_changed":
      return `${change.member.name}: ${row(change.before)} → ${row(change.member)}`;
    case "setting": {
      const [before, after] = [change.before, change.after].map((value) => writeSetting(change.key, value, language));
      if (change.key === "assumeAfter" && change.after !== null) return t.assume(after ?? "");
      return `${settingLabel(change.key, language)}: ${before} → ${after}`;
    }
    case "check_set":
      return change.before ? t.inPlaceOf(t.check(change.check), change.before) : t.check(change.check);
    case "check_removed":
      return t.noCheck(change.check);
    case "permission_added":
      return (isRule(change.permission) ? t.rule : t.permit)(permissionLine(change.permission));
    case "permission_removed":
      return (isRule(change.permission) ? t.noRule : t.revoke)(permissionLine(change.permission));
  }
}

export function askToAccept(source: "file" | "chief", changes: readonly CharterChange[], language: Language): string {
  const t = phrases[language];
  // The line on what is enforced says the scope in plain words.
  const lines = changes.flatMap((change) =>
    change.kind === "permission_added" && !isRule(change.permission)
      ? [`- ${t.permit(change.permission.sentence)}`, `  ${whatIsEnforced(change.permission, language)}`]
      : `- ${describeChange(change, language)}`,
  );
  return [t[source], ...lines].join("\n");
}
