// Setup from a chat.

import * as z from "zod";
import { setupTool as beforeTeam } from "../../api/setup-tool.ts";
import { surveyProject } from "../../project/survey.ts";
import { readKinds } from "../../team/charter/gate-kinds.ts";
import type { Team } from "../../team/core/draft.ts";
import type { Permission } from "../../team/core/records/charter.ts";
import { Language } from "../../team/core/records/charter.ts";
import type { Proposal } from "../../team/core/records/setup.ts";
import { refuse } from "../../team/core/refusal.ts";
import { occasions, withChange } from "../../team/setup/changes.ts";
import { proposeInChat } from "../../team/setup/setup.ts";
import { propose, type Survey } from "../../team/setup/survey.ts";
import { permissionFrom } from "../../team/setup/wordings.ts";
import { makePermission, scopeKinds } from "../../writing/charter/permissions.ts";
import { newcomer, questionBlocks, reviewTeam, roundBlocks, surveyBlocks } from "../../writing/owner/setup/setup.ts";
import { tidy } from "../../writing/render/safe-text.ts";
import { parseArguments } from "../commands/arguments.ts";
import type { MustShow } from "../hooks/backstop.ts";
import { languageIn } from "../runtime/service.ts";
import { AlertStep } from "./alert-test.ts";
import { finish, stepOfTest } from "./setup-ending.ts";
import type { Tool } from "./tool.ts";

const line = z.string().max(500).transform(tidy);

const permission = z.strictObject({ sentence: line, kind: z.enum(scopeKinds).optional(), when: line.optional() });

const setupArguments = z
  .strictObject({
    members: z
      .array(z.object({ name: line, job: line.optional(), model: line.optional(), session: line.optional() }))
      .max(200),
    chief: line,
    restarts: z.enum(["owner", "chief"]),
    language: Language,
    permissions: z.array(permission).max(50),
    notify: z.array(z.enum(occasions)),
    desk: z.boolean(),
    commit: z.boolean(),
    tell: z.boolean(),
    tests: line,
    resume: z.boolean(),
    gate: line,
    alert: AlertStep,
  })
  .partial();
type Arguments = Omit<z.infer<typeof setupArguments>, "alert">;

/** `alert` means something only once there is a team, so a link that has no service need not know it. */
const definition = {
  ...beforeTeam,
  inputSchema: {
    ...beforeTeam.inputSchema,
    properties: {
      ...(beforeTeam.inputSchema as { properties: object }).properties,
      alert: { enum: AlertStep.options, description: "After setup: the test notification" },
    },
  },
};

/** The owner's yes is to what we proposed, so they must have seen that and not the model's version of it. */
const theSetup: MustShow = (team, said) => {
  const { charter, setup } = team.values;
  const isOfThisTurn = setup && setup.proposedAt >= (team.find("sessions", setup.session)?.progress.promptedAt ?? 0);
  const blocks = isOfThisTurn && !charter ? questionBlocks(setup.proposal, setup.proposed) : [];
  return blocks.filter(({ text, details }) => !(details.length > 0 ? details : [text]).every((it) => said.has(it)));
};

function permissionOf({ sentence, kind, when }: z.infer<typeof permission>): Permission {
  const made = kind || when ? makePermission(sentence, { kind, when }) : permissionFrom(sentence);
  const detail = "a permission needs a sentence, and `when` is reviewed, tested or both, for a push.";
  return sentence && made ? made : refuse({ code: "bad_arguments", detail });
}

const gateOf = (text: string) =>
  readKinds(text) ?? refuse({ code: "bad_arguments", detail: "`gate` is all, none or a list of kinds." });

/** An earlier proposal stays as it is, but for what the arguments name. */
function proposalFrom(found: Survey, earlier: Proposal | undefined, args: Arguments, language: Language, host: string) {
  const { members: named, chief, permissions, gate, ...change } = args;
  const seatOf = (name: string) => earlier?.seats.find((it) => it.member === name)?.session;
  const members = (named ?? earlier?.charter.members)?.map((it: NonNullable<Arguments["members"]>[number]) => {
    const known = earlier?.charter.members.find((member) => member.name === it.name);
    const session = it.session ?? seatOf(it.name);
    return { name: it.name, job: it.job || known?.job || null, model: it.model || known?.model, session };
  });
  const survey = { ...found, charter: earlier?.charter ?? found.charter };
  const fresh = propose(survey, { members, chief, language, host, fallback: reviewTeam(language) }, newcomer(language));
  const { commit, sendWorkerLine } = earlier ?? fresh;
  const { seats } = earlier && !named ? earlier : fresh;
  return withChange(
    { ...fresh, seats, commit, sendWorkerLine },
    { ...change, permissions: permissions?.map(permissionOf), gate: gate === undefined ? undefined : gateOf(gate) },
  );
}

const SHOW = "Give the owner just the following, word for word as plain text, never as a pop-up, and end your turn.";

export const setupTool: Tool = {
  definition,
  async call(use, given) {
    const { service, session, run, catchUp, chat } = use;
    const { engine, observer, backstop, project } = service;
    const { alert, ...args } = parseArguments(setupArguments, given);
    const hasArguments = Object.keys(args).length > 0;
    const isHost = engine.team.values.setup?.session === session.id;
    // Once the owner's answer has been read, this chat is a guest's and is read no further.
    const isAnswered = ({ values }: Team) => values.charter !== null && values.setup?.offer?.state !== "open";
    if (isHost) await catchUp({ orUntil: isAnswered });
    const { charter } = engine.team.values;
    const earlier = isHost ? engine.team.values.setup : null;
    if (charter && !earlier) refuse({ code: "team_exists" });
    if (charter && earlier) return alert ? stepOfTest(use, earlier, alert) : finish(use, earlier, hasArguments);
    if (earlier && !hasArguments) {
      const advice = "If the owner asked for a change that is not listed below, call this tool with it. Otherwise:";
      return `Some questions are still unanswered. ${advice} ${SHOW}\n\n${chat(roundBlocks(earlier.proposal, earlier))}`;
    }

    const found = await surveyProject(project, service.agent.survey());
    const known = earlier?.proposal.charter ?? found.charter;
    const language = args.language ?? known?.settings.language ?? languageIn(engine.team);
    const proposal = proposalFrom(found, earlier?.proposal, args, language, session.id);
    run(proposeInChat, { session: session.id, proposal, newcomer: newcomer(language) });
    observer.look();
    backstop.require(session.id, "setup", theSetup);
    const { setup } = engine.team.values;
    const background = [
      "For you alone. If these documents show better jobs, call this tool again with `members`.",
      chat(surveyBlocks(found, "en")),
    ];
    return [
      ...(earlier ? [] : background),
      `This is a proposal: nothing has changed yet. After the owner answers, call this tool without arguments. ${SHOW}`,
      chat(roundBlocks(setup?.proposal ?? proposal, setup ?? {})),
    ].join("\n\n");
  },
};
