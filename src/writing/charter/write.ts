import { charterChanges } from "../../team/charter/changes.ts";
import { settingKeys } from "../../team/core/default-settings.ts";
import type { Charter } from "../../team/core/records/charter.ts";
import { same } from "../../team/core/text.ts";
import { chiefPrompt, workerLine } from "../model/briefs.ts";
import { catalogue } from "../render/catalogue.ts";
import { fenced } from "../render/safe-text.ts";
import { pipeTable } from "../render/table.ts";
import { CHARTER_MARKER, isRow, layoutWords, linesOfSections, type Section, splitLines } from "./layout.ts";
import { asCode, escapeProse, escapeValue } from "./markdown.ts";
import { writePermission } from "./permission-lines.ts";
import { readCharter } from "./read.ts";
import { settingLabel, writeSetting } from "./settings.ts";

const phrases = catalogue(
  {
    title: "Team charter",
    intro:
      "Who is on this project's team of Claude Code sessions, and what the owner has chosen. You may edit the tables and " +
      "the standing permissions. An edit takes effect once you approve it: it appears as a numbered question in " +
      "`chief status` and in the chief's chat. Anything else that you write here is kept as it is.",
    workerLine: "What every member is told",
    prompt: "The chief's prompt",
  },
  {
    title: "團隊章程",
    intro:
      "這份文件記錄專案中 Claude Code 工作階段的團隊成員，以及所有者的選擇。你可以修改表格與常設許可；修改會以編號問題出現在 " +
      "`chief status` 與幕僚長的對話中，經你核准後才生效。你在這裡寫的其他內容都會原樣保留。",
    workerLine: "每位成員都會收到的說明",
    prompt: "幕僚長的提示詞",
  },
);

/** Without its table plugin, remark drops the backslash before a pipe anywhere but in a code span. */
const jobCell = (job: string): string => (job.includes("|") ? asCode(job) : escapeProse(job));

function contents({ members, settings, checks, permissions }: Charter): Record<Section, string[]> {
  const { language } = settings;
  const { columns, none } = layoutWords[language];
  const table = (rows: string[][]) => pipeTable(rows.map((row) => row.map(escapeValue)));
  return {
    team: pipeTable([
      [columns.name, columns.job, columns.model],
      ...members.map((it) => [escapeValue(it.name), jobCell(it.job), escapeValue(it.model)]),
    ]),
    settings: table([
      [columns.setting, columns.value],
      ...settingKeys.map((name) => [settingLabel(name, language), writeSetting(name, settings[name], language)]),
    ]),
    checks: table([[columns.check, columns.command], ...checks.map((it) => [it.name, it.command])]),
    permissions: permissions.length > 0 ? permissions.map((it) => `- ${writePermission(it)}`) : [none],
  };
}

function blank({ settings: { language } }: Charter): string {
  const t = phrases[language];
  return [
    CHARTER_MARKER,
    `# ${t.title}`,
    t.intro,
    ...Object.values(layoutWords[language].sections).map((title) => `## ${title}`),
    `## ${t.workerLine}`,
    workerLine(language),
    `## ${t.prompt}`,
    `${fenced(chiefPrompt(language))}\n`,
  ].join("\n\n");
}

/** The file's text for `charter`. Of an existing file, only the tables and the permissions that changed are replaced. */
export function writeCharter(charter: Charter, existing: string | null): string {
  const reading = existing === null ? null : readCharter(existing, charter);
  if (existing !== null && reading?.ok && charterChanges(reading.charter, charter).length === 0) return existing;
  let lines = splitLines(existing ?? blank(charter));
  const before = reading?.ok ? contents(reading.charter) : null;
  for (const [section, content] of Object.entries(contents(charter)) as [Section, string[]][]) {
    if (same(before?.[section], content)) continue;
    const own = linesOfSections(lines).filter((line) => line.section === section);
    const old = own
      .filter((line) => !line.isHeading && (section === "permissions" || isRow(line)))
      .map((line) => line.index);
    const [title] = own;
    if (!title) {
      lines = [...lines, `## ${layoutWords[charter.settings.language].sections[section]}`, "", ...content, ""];
    } else if (old.length === 0) {
      const isUnderlined = !lines[title.index]?.includes("#");
      const at = title.index + (isUnderlined ? 2 : 1);
      lines = lines.toSpliced(at, 0, "", ...content, ...(lines[at]?.trim() ? [""] : []));
    } else {
      lines = lines.flatMap((line, index) => (index === old[0] ? content : old.includes(index) ? [] : line));
    }
  }
  return lines.join(existing?.includes("\r\n") ? "\r\n" : "\n");
}
