import { CHARTER_FILE } from "../../team/charter/charter.ts";
import { settingKeys } from "../../team/core/default-settings.ts";
import type { Team } from "../../team/core/draft.ts";
import type { Language, Permission, Settings } from "../../team/core/records/charter.ts";
import type { Question } from "../../team/core/records/questions.ts";
import { MINUTE } from "../../team/core/time.ts";
import { memberViews } from "../../team/owner/status.ts";
import { subjectOf } from "../../team/questions/questions.ts";
import { guests, running, sessionOf } from "../../team/sessions/roster.ts";
import { addresseeOfNotes } from "../../team/work/reviews.ts";
import { layoutWords } from "../charter/layout.ts";
import { permissionLine, whatIsEnforced } from "../charter/permissions.ts";
import { settingLabel, writeSetting } from "../charter/settings.ts";
import { catalogue, inSentences, list, shortId } from "../render/catalogue.ts";
import { type Block, bullets, heading, paragraph } from "../render/document.ts";
import type { Decided } from "./questions/decided.ts";
import { describeDecision } from "./questions/decided.ts";
import { raisedBlocks } from "./questions/round.ts";

const phrases = catalogue(
  {
    recorded: (number: number, verdict: string) => `Question ${number} is answered: ${verdict}`,
    wouldRecord: (number: number, verdict: string) =>
      `Nothing was recorded. Question ${number} would be answered: ${verdict}`,
    fileFollows: (branch: string | null) =>
      `This is in force now. ${CHARTER_FILE} follows once nobody has open work in that checkout${branch ? `, and it is on ${branch}` : ""}.`,
    session: "Session",
    chiefJob: "chief of staff",
    guests: (names: string) => `Guests: ${names}.`,
    awaitsApproval: "This is not in force yet, and needs your approval:",
    added: (name: string) => `${name} is on the team.`,
    start: (name: string) => `To start it, tell the chief to, or run \`chief start ${name}\`.`,
    closedWith: (name: string, numbers: string) => `The open questions of ${name} were closed unanswered: ${numbers}.`,
    revoked: (sentence: string) => `Revoked: ${sentence}`,
    renumbered: "These are left, under these numbers:",
    replaced: (name: string, command: string) => `Until now the check "${name}" ran: ${command}`,
    dismissed: (name: string) => `${name} is let off its open work.`,
    kept: (number: number, sentence: string) => `Kept as number ${number}, and told to the members: ${sentence}`,
    phone: (number: number, minutes: number) =>
      `Question ${number} waited ${minutes} minutes for you. Such questions can also reach your phone: run \`chief phone on\`, or see Settings on the desk.`,
  },
  {
    recorded: (number, verdict) => `第 ${number} 題已回答：${verdict}`,
    wouldRecord: (number, verdict) => `這次沒有記錄。第 ${number} 題會記為：${verdict}`,
    fileFollows: (branch) =>
      `這項變更已經生效。等那個工作目錄沒有人有未完成的工作${branch ? `，而且位於 ${branch} 分支` : ""}時，${CHARTER_FILE} 會跟著更新。`,
    session: "工作階段",
    chiefJob: "幕僚長",
    guests: (names) => `訪客：${names}。`,
    awaitsApproval: "這還沒生效，需要你的核准：",
    added: (name) => `${name} 已加入團隊。`,
    start: (name) => `要啟動它，請跟幕僚長說一聲，或執行 \`chief start ${name}\`。`,
    closedWith: (name, numbers) => `${name} 還沒得到回答的問題已經關閉：第 ${numbers} 題。`,
    revoked: (sentence) => `已撤銷：${sentence}`,
    renumbered: "剩下這些，編號如下：",
    replaced: (name, command) => `檢查「${name}」原本執行的是：${command}`,
    dismissed: (name) => `已取消 ${name} 未完成的工作。`,
    kept: (number, sentence) => `已記為第 ${number} 項，並會告知成員：${sentence}`,
    phone: (number, minutes) =>
      `第 ${number} 題等了你 ${minutes} 分鐘。這類問題也可以送到你的手機：請執行 \`chief phone on\`，或到工作台的設定。`,
  },
);

export const fileFollows = ({ language, branch }: Settings): string => phrases[language].fileFollows(branch);

/** For an answer that is yet to be recorded, too. */
export function describeAnswer(team: Team, answer: Omit<Decided, "to">, { dryRun = false } = {}): string {
  const t = phrases[team.charter.settings.language];
  const note = subjectOf(team.get("questions", String(answer.number)), "review_note");
  const to = note && addresseeOfNotes(team, team.get("reports", note.report));
  return (dryRun ? t.wouldRecord : t.recorded)(answer.number, describeDecision(team, { ...answer, to }));
}

export const awaitsApproval = (team: Team, number: number): Block[] => [
  paragraph(phrases[team.charter.settings.language].awaitsApproval),
  ...raisedBlocks(team, number),
];

export function addedBlock(team: Team, name: string): Block {
  const { language } = team.charter.settings;
  const t = phrases[language];
  return paragraph(inSentences(language, t.added(name), running(sessionOf(team, name)) ? null : t.start(name)));
}

export function removedBlocks(team: Team, name: string, closed: readonly number[]): Block[] {
  const { language } = team.charter.settings;
  const questions = paragraph(phrases[language].closedWith(name, list(language, closed)));
  return [...teamBlocks(team), ...(closed.length > 0 ? [questions] : [])];
}

/** A number names another permission once an earlier one has gone. */
export function revokedBlocks(team: Team, revoked: Permission | undefined): Block[] {
  const t = phrases[team.charter.settings.language];
  const rest = team.charter.permissions.length > 0 ? [paragraph(t.renumbered), permissionsBlock(team)] : [];
  return [...(revoked ? [paragraph(t.revoked(permissionLine(revoked)))] : []), ...rest];
}

export function checkSetBlocks(team: Team, name: string, replaced: string | undefined): Block[] {
  const t = phrases[team.charter.settings.language];
  return [...settingsBlocks(team), ...(replaced ? [paragraph(t.replaced(name, replaced))] : [])];
}

export const dismissedBlock = (name: string, language: Language): Block => paragraph(phrases[language].dismissed(name));

export function keptBlock({ charter: { permissions, settings } }: Team, permission: Permission): Block {
  const { language } = settings;
  const kept = phrases[language].kept(permissions.indexOf(permission) + 1, permissionLine(permission));
  return paragraph(`${kept}\n${whatIsEnforced(permission, language)}`);
}

export const phoneOffer = (team: Team, { number, askedAt }: Question): string =>
  phrases[team.charter.settings.language].phone(number, Math.round((team.now - askedAt) / MINUTE));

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
