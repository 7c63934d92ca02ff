import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { stopMarker } from "../api/address.ts";
import { configFolder } from "../claude/environment.ts";
import { repairInstallation } from "../claude/plugin/files.ts";
import { surveySessions } from "../claude/survey.ts";
import { unconfirmedCharter } from "../project/docs.ts";
import { messageOf } from "../project/files.ts";
import { claimProject, findTeam, homeOf, type Project } from "../project/locate.ts";
import { commitNewCharter } from "../project/our-files.ts";
import { surveyProject } from "../project/survey.ts";
import { CHARTER_FILE, checkNames } from "../team/charter/charter.ts";
import { parseMember, sameName } from "../team/charter/names.ts";
import type { Charter, Language, Settings } from "../team/core/records/charter.ts";
import { Part, type Proposal } from "../team/core/records/setup.ts";
import { Refused } from "../team/core/refusal.ts";
import { saysToStart } from "../team/setup/offer.ts";
import { answerProposal } from "../team/setup/proposal.ts";
import { propose } from "../team/setup/survey.ts";
import { writeCharter } from "../writing/charter/write.ts";
import { commandLine } from "../writing/cli/command-line.ts";
import { describeRefusal } from "../writing/owner/refusals.ts";
import { describeFailedEffect } from "../writing/owner/set-aside.ts";
import { changeBlocks, newcomer, reviewTeam, roundBlocks, surveyBlocks } from "../writing/owner/setup/setup.ts";
import type { statusJson } from "../writing/owner/status-json.ts";
import { paragraph } from "../writing/render/document.ts";
import { tidy } from "../writing/render/safe-text.ts";
import { testAlerts } from "./alert-test.ts";
import { askService } from "./client.ts";
import type { Common } from "./command.ts";
import { tryInstalling } from "./commands/install.ts";
import { failUnlessAllStarted } from "./commands/start.ts";
import { refuseUnderSession } from "./owner.ts";
import { askLine } from "./prompt.ts";
import { show } from "./show.ts";
import { language as localLanguage, print, says, warn } from "./terminal.ts";

export type InitOptions = {
  yes?: boolean;
  member?: string[];
  chief?: string;
  restarts?: Settings["restarts"];
  lang?: Language;
  dryRun?: boolean;
  start?: boolean;
};

export async function setUp({ folder, json }: Common, options: InitOptions): Promise<void> {
  const existing = findTeam(folder);
  const home = existing ?? homeOf(folder);
  if (!options.dryRun) refuseUnderSession(home);
  if (existing) return setUpAgain(existing, options, json);

  const survey = await surveyProject(home, surveySessions(home, [configFolder()]));
  const language = options.lang ?? survey.charter?.settings.language ?? localLanguage;
  const t = commandLine[language];
  const members = options.member?.map((member) => parseMember(tidy(member)));
  let proposal = propose(
    survey,
    { members, chief: options.chief, restarts: options.restarts, language, fallback: reviewTeam(language) },
    newcomer(language),
  );
  const place = t.settingUp(home.root, home.gitDir !== null);
  const round = roundBlocks(proposal, { proposed: Part.options });
  if (options.dryRun) {
    const found = { sessions: survey.sessions, docs: survey.docs.map((doc) => doc.path) };
    const { members: team, settings } = proposal.charter;
    return print(
      {
        json: { dryRun: true, members: team, chief: settings.chief, settings, found },
        text: show([paragraph(place), ...surveyBlocks(survey, language), ...round, paragraph(t.dryRun)]),
      },
      json,
    );
  }
  if (!options.yes) {
    // With no blank line between the two, the prompt still fits a screen of 24 lines.
    if (!json) for (const blocks of [[paragraph(place)], round]) print({ json: null, text: show(blocks) }, false);
    if (!process.stdin.isTTY || json) throw new Error(t.needsAnswers);
    proposal = await askOwner(proposal, language);
  }

  const project = claimProject(folder);
  // The stop was for a team whose database has since been taken away.
  rmSync(stopMarker(project), { force: true });
  const { charter, seats, commit, sendWorkerLine } = proposal;
  const problem = await tryInstalling(project.root, project);
  await askService(project, "establish", {
    charter: writeCharter(charter, null),
    seats,
    commit: false,
    sendWorkerLine,
  });
  await handOver(project, problem, { json, commits: commit, starts: options.start ?? false });
  if (options.yes) return;
  if (!options.start) await offerToStart(project, language);
  await testAlerts(project, language);
}

/** The commit is made here and not by the service, so that a signer can ask in this terminal. Returns why it failed. */
async function commitCharter(project: Project): Promise<string | null> {
  try {
    await commitNewCharter(project);
    return null;
  } catch (error) {
    const why = error instanceof Refused ? describeRefusal(error.refusal, localLanguage) : messageOf(error);
    return describeFailedEffect({ effect: { kind: "commit_docs" }, why, isGivenUp: false }, localLanguage);
  }
}

async function askOwner(first: Proposal, language: Language): Promise<Proposal> {
  const t = commandLine[language];
  const lines = createInterface({ input: process.stdin, output: process.stdout, prompt: "> " });
  lines.on("SIGINT", () => lines.close()).prompt();
  let proposal = first;
  try {
    for await (const line of lines) {
      const outcome = answerProposal(proposal, line, newcomer(language));
      proposal = outcome.proposal;
      const isDone = proposal.unanswered.length === 0;
      const blocks = isDone ? changeBlocks(proposal, outcome.changed) : roundBlocks(proposal, outcome);
      print({ json: null, text: show(outcome.isAllRead ? blocks : [paragraph(t.unclear), ...blocks]) }, false);
      if (isDone) return proposal;
      lines.prompt();
    }
  } finally {
    lines.close();
  }
  throw new Error(t.cancelled);
}

/** A second run repairs the installation and repeats the hand-over. It changes only what its options name, and removes nobody. */
async function setUpAgain(project: Project, options: InitOptions, json: boolean): Promise<void> {
  // A file that is broken, or not ours, is an error here as it is in a first run.
  unconfirmedCharter(project.root);
  if (!options.dryRun) repairInstallation();
  const charter = (await askService(project, "charter", {})).json as Charter;
  const { members } = charter;
  if (options.dryRun) {
    const team = await askService(project, "team", {});
    return print({ ...team, json: { dryRun: true, ...(team.json as object) }, warning: says.alreadySetUp }, json);
  }
  const wanted = (options.member ?? [])
    .map(parseMember)
    .filter((it) => !members.some((member) => sameName(member.name, it.name)));
  const settings = Object.entries({ chief: options.chief, restarts: options.restarts, language: options.lang }).filter(
    ([, value]) => value,
  );
  // The changes go one by one, so a name that would be refused must be found before the first.
  checkNames({
    ...charter,
    members: [...members, ...wanted.map(({ name }) => ({ ...newcomer(localLanguage), name }))],
    settings: { ...charter.settings, chief: options.chief ?? charter.settings.chief },
  });
  if (wanted.length + settings.length === 0) warn(says.alreadySetUp);
  for (const { name, job } of wanted)
    await askService(project, "act", { action: "add_member", name, job: job ?? undefined });
  for (const [setting, value] of settings) await askService(project, "act", { action: "set", setting, value });
  if (!existsSync(join(project.root, CHARTER_FILE))) await askService(project, "restoreCharter", {});
  await handOver(project, await tryInstalling(project.root, project), {
    json,
    commits: false,
    starts: options.start ?? false,
  });
}

type Ending = { json: boolean; commits: boolean; starts: boolean };

/** Without the plugin the team still works from the command line, so it stays set up, though the command fails. */
async function handOver(
  project: Project,
  problem: string | undefined,
  { json, commits, starts }: Ending,
): Promise<void> {
  // Members without the plugin would be neither linked nor gated.
  const startsNext = starts && problem === undefined;
  const output = await askService(project, "handOver", { waitForLinks: problem === undefined, startsNext });
  const failure = commits ? await commitCharter(project) : null;
  const warnings = [failure, problem].flatMap((it) => it ?? []);
  (output.json as { problems: string[] }).problems.push(...warnings);
  const start = startsNext ? await askService(project, "start", { names: [] }) : null;
  const both = start && {
    json: { ...(output.json as object), ...(start.json as object) },
    text: `${output.text}\n\n${start.text}`,
  };
  print({ ...output, ...both }, json);
  if (start) failUnlessAllStarted(start);
  // Last, or they would scroll out of sight.
  for (const warning of warnings) warn(warning);
  if (problem) throw new Error(says.withoutPlugin);
}

/** Only in a terminal, and only if someone is missing. */
async function offerToStart(project: Project, language: Language): Promise<void> {
  const status = await askService(project, "status", { json: true, marksAsSeen: false });
  if (!(status.json as ReturnType<typeof statusJson>).sessions.some((it) => it.session === null)) return;
  if (!saysToStart((await askLine(commandLine[language].startNow)) ?? "")) return;
  const start = await askService(project, "start", { names: [] });
  print(start, false);
  failUnlessAllStarted(start);
}
