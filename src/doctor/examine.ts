import { configFolder } from "../claude/environment.ts";
import { messageOf } from "../project/files.ts";
import { findTeam, homeOf } from "../project/locate.ts";
import type { Language } from "../team/core/records/charter.ts";
import { doctoring } from "../writing/cli/doctor.ts";
import { broken, type CheckName, type Finding, type Patient, skipped, type Verdict } from "./finding.ts";
import {
  checkHooks,
  checkInbox,
  checkInstallation,
  checkPlugin,
  checkPluginNode,
  checkServerCache,
  checkSettings,
} from "./installation.ts";
import { checkClaude, checkGit, checkNode, checkState } from "./machine.ts";
import { checkNotifications } from "./notifications.ts";
import { checkRoundTrip } from "./round-trip.ts";
import { checkCharter, checkDatabase, teamFindings, type Visit, visitService } from "./team.ts";

type Check = (patient: Patient) => Verdict | Promise<Verdict>;

/** In the order in which each depends on the last. */
const groundwork: readonly [CheckName, Check][] = [
  ["node", checkNode],
  ["installation", checkInstallation],
  ["pluginNode", checkPluginNode],
  ["claude", checkClaude],
  ["settings", checkSettings],
  ["plugin", checkPlugin],
  ["hooks", checkHooks],
  ["inbox", checkInbox],
  ["serverCache", checkServerCache],
  ["state", checkState],
  ["git", checkGit],
  ["charter", checkCharter],
];

/** Checks each link in the chain, and tells `onFinding` of each at once. It repairs nothing. */
export async function examine(
  folder: string,
  options: { language: Language; roundTrip: boolean; onFinding(finding: Finding): void },
): Promise<Finding[]> {
  const { language, roundTrip, onFinding } = options;
  const [project, t] = [findTeam(folder), doctoring[language]];
  const patient = { root: (project ?? homeOf(folder)).root, project, config: configFolder(), language, t };
  const findings: Finding[] = [];
  const note = (finding: Finding) => {
    findings.push(finding);
    onFinding(finding);
  };
  /** A check that needs a broken link would only repeat that link's fault. */
  const run = async (check: CheckName, perform: Check, ...needs: CheckName[]) => {
    const missing = findings.find((it) => it.state === "broken" && needs.includes(it.check));
    try {
      note({ check, ...(missing ? skipped(t.needs(t.checks[missing.check])) : await perform(patient)) });
    } catch (error) {
      note({ check, ...broken(t.unchecked(messageOf(error))) });
    }
  };

  for (const [check, perform] of groundwork) await run(check, perform);
  let answers: Visit["answers"];
  if (project) {
    await run("database", () => checkDatabase(patient, project));
    const visit = async () => {
      const found = await visitService(patient, project);
      answers = found.answers;
      return found.verdict;
    };
    await run("service", visit, "installation", "state", "database");
    if (answers) teamFindings(patient, answers).forEach(note);
  }
  await run("notifications", () => checkNotifications(patient, answers?.alerts ?? null));
  if (roundTrip) await run("roundTrip", checkRoundTrip, "claude");
  return findings;
}
