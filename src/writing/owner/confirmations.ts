import { CHARTER_FILE } from "../../team/charter/charter.ts";
import { settingKeys } from "../../team/core/default-settings.ts";
import type { Team } from "../../team/core/draft.ts";
import type { Language, Settings } from "../../team/core/records/charter.ts";
import type { Verdict } from "../../team/core/records/mail.ts";
import { memberViews } from "../../team/owner/status.ts";
import { guests } from "../../team/sessions/roster.ts";
import { layoutWords } from "../charter/layout.ts";
import { permissionLine, whatIsEnforced } from "../charter/permissions.ts";
import { settingLabel, writeSetting } from "../charter/settings.ts";
import { catalogue, list, shortId } from "../render/catalogue.ts";
import { type Block, bullets, heading, paragraph } from "../render/document.ts";

const phrases = catalogue(
  {
    verdicts: {
      yes: "yes",
      no: "no",
      choice: "a listed choice",
      always: "always",
      text: "in your own words",
    } satisfies Record<Verdict, string>,
    recorded: (number: number, verdict: string) => `Question ${number} is answered: ${verdict}.`,
    wouldRecord: (number: number, verdict: string) =>
      `Question ${number} would be answered: ${verdict}. Nothing was recorded.`,
    fileFollows: (branch: string | null) =>
      `This is in force now. ${CHARTER_FILE} follows once nobody has open work in that checkout${branch ? `, and it is on ${branch}` : ""}.`,
    session: "Session",
    chiefJob: "chief of staff",
    guests: (names: string) => `Guests: ${names}.`,
    awaitsApproval: (number: number) =>
      `Nothing has changed yet. This needs the owner's approval, as question ${number}.`,
  },
  {
    verdicts: { yes: "是", no: "否", choice: "選項之一", always: "一律同意", text: "你自己的話" },
    recorded: (number, verdict) => `第 ${number} 題已回答：${verdict}。`,
    wouldRecord: (number, verdict) => `第 ${number} 題會記為：${verdict}。這次沒有記錄。`,
    fileFollows: (branch) =>
      `這項變更已經生效。等那個工作目錄沒有人有未完成的工作${branch ? `，而且位於 ${branch} 分支` : ""}時，${CHARTER_FILE} 會跟著更新。`,
    session: "工作階段",
    chiefJob: "幕僚長",
    guests: (names) => `訪客：${names}。`,
    awaitsApproval: (number) => `還沒有任何變更。這需要所有者核准，見第 ${number} 題。`,
  },
);

export const describeVerdict = (verdict: Verdict, language: Language): string => phrases[language].verdicts[verdict];

export const fileFollows = ({ language, branch }: Settings): string => phrases[language].fileFollows(branch);

export function answerBlock(
  { number, verdict }: { number: number; verdict: Verdict },
  dryRun: boolean,
  language: Language,
): Block {
  const t = phrases[language];
  return paragraph((dryRun ? t.wouldRecord : t.recorded)(number, t.verdicts[verdict]));
}

export const awaitsApproval = (number: number, language: Language): Block =>
  paragraph(phrases[language].awaitsApproval(number));

/** Each member with the session that it is bound to. */
export function teamBlocks(team: Team): Block[] {
  const { members, settings } = team.charter;
  const t = phrases[settings.language];
  const { name, job, model } = layoutWords[settings.language].columns;
  const label = (session: { id: string; name: string }) => `${session.name} (${shortId(session)})`;
  const rows = memberViews(team).map((view) => {
    const member = members.find((it) => it.name === view.name) ?? { job: t.chiefJob, model: settings.chiefModel };
    return [view.name, member.job, member.model, view.session ? label(view.session) : "–"];
  });
  const others = guests(team).map(label);
  return [
    { kind: "table", rows: [[name, job, model, t.session], ...rows] },
    ...(others.length > 0 ? [paragraph(t.guests(list(settings.language, others)))] : []),
  ];
}

export function settingsTable({ charter: { settings } }: Team, keys: readonly (keyof Settings)[] = settingKeys): Block {
  const { language } = settings;
  const { setting, value, name } = layoutWords[language].columns;
  const rows = keys.map((key) => [settingLabel(key, language), writeSetting(key, settings[key], language), key]);
  return { kind: "table", rows: [[setting, value, name], ...rows], showsMark: true };
}

export function settingsBlocks(team: Team): Block[] {
  const { settings, checks, permissions } = team.charter;
  const { sections } = layoutWords[settings.language];
  const under = (title: string, items: string[]) => (items.length > 0 ? [heading(title), bullets(items)] : []);
  return [
    settingsTable(team),
    ...under(
      sections.checks,
      checks.map((it) => `${it.name}: ${it.command}`),
    ),
    ...under(
      sections.permissions,
      permissions.map((it) => permissionLine(it)),
    ),
  ];
}

export function permissionsBlock({ charter: { permissions, settings } }: Team): Block {
  if (permissions.length === 0) return paragraph(layoutWords[settings.language].none);
  return {
    kind: "table",
    rows: permissions.map((permission, index) => [
      String(index + 1),
      permissionLine(permission),
      whatIsEnforced(permission, settings.language),
    ]),
  };
}
