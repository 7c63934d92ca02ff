// Setup's round of questions, and what is shown of it again after a change.
import { isRule } from "../../../team/charter/changes.ts";
import { sameName } from "../../../team/charter/names.ts";
import type { Language, Member } from "../../../team/core/records/charter.ts";
import {
  type Action,
  actions,
  type ChatSetup,
  Part,
  type Proposal,
  type Topic,
  topics,
} from "../../../team/core/records/setup.ts";
import { notifiedOf, partsOf, topicOf } from "../../../team/setup/changes.ts";
import type { Survey } from "../../../team/setup/survey.ts";
import { whatIsEnforced } from "../../charter/permissions.ts";
import { writeSetting } from "../../charter/settings.ts";
import { inSentences, list } from "../../render/catalogue.ts";
import { type Block, heading, paragraph } from "../../render/document.ts";
import { setupPhrases as phrases } from "./phrases.ts";

const USUAL_MODEL = "default";

/** A member of whom only the name is known. */
export const newcomer = (language: Language): Omit<Member, "name"> => ({
  job: phrases[language].anyJob,
  model: USUAL_MODEL,
});

export const reviewTeam = (language: Language) =>
  (["builder", "reviewer"] as const).map((name) => ({ name, job: phrases[language][name] }));

export function surveyBlocks({ sessions, docs }: Survey, language: Language): Block[] {
  const t = phrases[language];
  const rows = sessions.map((it) => [it.name, it.model ?? "–", it.folder, list(language, it.heardFrom) || "–"]);
  const paths = docs.map((doc) => doc.path);
  return [
    heading(t.found),
    rows.length > 0 ? { kind: "table", rows: [t.columns, ...rows] } : paragraph(t.noSessions),
    ...(paths.length > 0 ? [paragraph(t.docs(list(language, paths)))] : []),
  ];
}

function actionLines({ charter: { settings, checks }, commit, sendWorkerLine }: Proposal): Record<Action, string> {
  const { language, commitPage, prepare, resume, gate } = settings;
  const t = phrases[language];
  const commands = checks.map((check) => `\`${check.command}\``);
  const committing = commitPage ? t.commit : t.commitCharter;
  const gating = gate.length > 0 ? t.gate(writeSetting("gate", gate, language)) : t.noGate;
  return {
    commit: commit ? committing : t.noCommit,
    tell: sendWorkerLine ? t.tell : t.noTell,
    tests: checks.length > 0 ? t.tests(list(language, commands), prepare ? `\`${prepare}\`` : "") : t.noTests,
    resume: resume ? t.resume : t.noResume,
    gate: gate === "all" ? t.gateAll : gating,
  };
}

function memberLine({ name, job, model }: Member, { charter, seats }: Proposal): string {
  const { language } = charter.settings;
  const t = phrases[language];
  const called = seats.find((it) => it.member === name)?.called;
  const notes = [
    ...(called && !sameName(called, name) ? [t.session(called)] : []),
    ...(model === USUAL_MODEL ? [] : [model]),
  ];
  return t.member(name, list(language, notes), job);
}

/** A question's text, then its details. Each is worded for the proposal as it stands, so that yes means just that. */
function wordsOf(topic: Topic, proposal: Proposal, parts: readonly Part[]): [string, ...string[]] {
  const { members, settings, permissions } = proposal.charter;
  const { language } = settings;
  const t = phrases[language];
  switch (topic) {
    case "team":
      return members.length > 0 ? [t.team, ...members.map((it) => memberLine(it, proposal))] : [t.noTeam];
    case "chief":
      return [t.chief(settings.chief)];
    case "restarts":
      return [t.restarts[settings.restarts]];
    case "permissions": {
      const lines = permissions.map((it) => inSentences(language, `"${it.sentence}"`, whatIsEnforced(it, language)));
      return lines.length > 0 ? [t.permissions, ...lines] : [t.noPermissions];
    }
    case "notify": {
      const occasions = notifiedOf(settings).map((it) => t.occasions[it]);
      return [occasions.length > 0 ? t.notify(list(language, occasions)) : t.noNotify];
    }
    case "desk":
      return [settings.desk ? t.desk : t.noDesk];
    case "actions": {
      const lines = actionLines(proposal);
      const isMoot = (action: Action) => action === "tell" && proposal.sendWorkerLine && proposal.seats.length === 0;
      return [t.actions, ...actions.filter((it) => parts.includes(it) && !isMoot(it)).map((it) => lines[it])];
    }
  }
}

type Question = Extract<Block, { kind: "question" }>;

/** The questions that hold these parts, under the numbers that they always have. Unclear ones come with an example. */
export function questionBlocks(proposal: Proposal, parts: readonly Part[], unclear: readonly Topic[] = []): Question[] {
  const t = phrases[proposal.charter.settings.language];
  const shown = [...parts, ...partsOf(unclear)];
  return topics.flatMap((topic, index): Question[] => {
    if (!shown.some((it) => topicOf(it) === topic)) return [];
    const [text, ...details] = wordsOf(topic, proposal, shown);
    const example = unclear.includes(topic) ? [t.example(t.examples[topic])] : [];
    return [{ kind: "question", number: index + 1, text, details: [...details, ...example] }];
  });
}

/** One line on what the owner's words changed, or none. */
export function changeBlocks(proposal: Proposal, changed: readonly Part[]): Block[] {
  const { members, settings, permissions } = proposal.charter;
  const { language } = settings;
  const { now, changed: line } = phrases[language];
  const names = members.map((it) => it.name);
  const given = permissions.map((it) => (isRule(it) ? now.rule(it.sentence) : now.permission(it.sentence)));
  const states: Record<Part, string> = {
    team: now.team(list(language, names)),
    chief: now.chief(settings.chief),
    restarts: now.restarts[settings.restarts],
    permissions: list(language, given) || now.noPermissions,
    notify: now.notify(notifiedOf(settings).length > 0),
    desk: now.desk(settings.desk),
    ...actionLines(proposal),
  };
  const changes = changed.map((part) => states[part].replace(/^[A-Z]/, (first) => first.toLowerCase()));
  return changes.length > 0 ? [paragraph(line(changes))] : [];
}

/** All that the owner has yet to see of a proposal, and how to answer. */
export function roundBlocks(
  proposal: Proposal,
  { proposed = [], changed = [], unclear = [] }: Partial<Pick<ChatSetup, "proposed" | "changed" | "unclear">>,
): Block[] {
  const { language } = proposal.charter.settings;
  const t = phrases[language];
  const open = topics.flatMap((topic, index) => (proposal.unanswered.includes(topic) ? index + 1 : []));
  const isWhole =
    Part.options.every((it) => proposed.includes(it)) || (open.length === topics.length && changed.length === 0);
  return [
    ...changeBlocks(proposal, changed),
    ...questionBlocks(proposal, proposed, unclear),
    paragraph(isWhole ? t.howTo : t.stillOpen(list(language, open))),
  ];
}
