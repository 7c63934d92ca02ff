// Setup from a chat.
import * as z from "zod";
import { setupTool as definition } from "../../api/setup-tool.ts";
import { surveyProject } from "../../project/survey.ts";
import { Refused, refuse } from "../../team/core/refusal.ts";
import { proposeInChat, takePhoneWish } from "../../team/setup/setup.ts";
import { propose } from "../../team/setup/survey.ts";
import { describeRefusal } from "../../writing/owner/refusals.ts";
import { handOverBlocks, newcomer, proposalBlocks, reviewTeam, surveyBlocks } from "../../writing/owner/setup.ts";
import { tidy } from "../../writing/render/safe-text.ts";
import { parseArguments } from "../commands/arguments.ts";
import type { MustShow } from "../hooks/backstop.ts";
import { turnPhoneOn } from "../phone/commands.ts";
import { languageIn, type Service } from "../runtime/service.ts";
import { openDesk } from "../web/sign-in.ts";
import type { Tool } from "./tool.ts";

const line = z.string().max(500).transform(tidy);

const setupArguments = z.strictObject({
  members: z
    .array(z.object({ name: line, job: line.optional(), model: line.optional(), session: line.optional() }))
    .max(200)
    .optional(),
  chief: line.optional(),
  restarts: z.enum(["owner", "chief"]).optional(),
  language: z.enum(["en", "zh-TW"]).optional(),
});

/** The owner's "yes" is to what we proposed, so they must have seen that and not the model's version of it. */
export const theSetup: MustShow = (team, said) => {
  const { charter, setup } = team.values;
  const blocks = setup && !charter ? proposalBlocks(setup.proposal) : [];
  return blocks.filter((block) => block.kind === "question" && !said.has(block.text));
};

/** Whoever knows the topic can answer for the owner, so its QR code is shown on the desk and never in a chat. */
async function offerPhone(service: Service): Promise<string> {
  const server = service.engine.run(takePhoneWish, null);
  if (server === null) return "";
  try {
    await turnPhoneOn(service, { server });
    const desk = await openDesk(service, "#settings");
    return `Tell the owner that their phone's QR code is on the desk under Settings, and in \`chief phone\`. ${desk} `;
  } catch (error) {
    if (!(error instanceof Refused)) throw error;
    return `Tell the owner to finish with \`chief phone on\`, because of this: ${describeRefusal(error.refusal, "en")} `;
  }
}

export const setupTool: Tool = {
  definition,
  async call({ service, session, run, catchUp, setUp, chat }, args) {
    const { engine, observer, backstop, project } = service;
    const wishes = parseArguments(setupArguments, args);
    const isHost = engine.team.values.setup?.session === session.id;
    // Once the owner's yes has been read, this chat is a guest's and is read no further.
    if (isHost) await catchUp({ orUntil: (team) => team.values.charter !== null });
    const { charter, setup } = engine.team.values;
    if (charter && !isHost) refuse({ code: "team_exists" });
    backstop.require(session.id, "setup", theSetup);
    if (charter) {
      await setUp();
      const phone = await offerPhone(service);
      return `Setup is done. ${phone}Give the owner this, whole:\n\n${chat(handOverBlocks(engine.team))}`;
    }
    if (isHost && setup && Object.keys(wishes).length === 0) {
      return `These are still unanswered. Show them again, or call this tool with what the owner wants instead.\n\n${chat(proposalBlocks(setup.proposal))}`;
    }

    const found = await surveyProject(project, service.agent.survey());
    const earlier = isHost ? setup?.proposal : undefined;
    const survey = { ...found, charter: earlier?.charter ?? found.charter };
    const language = wishes.language ?? survey.charter?.settings.language ?? languageIn(engine.team);
    const members =
      wishes.members?.map((it) => ({ ...it, job: it.job || null, model: it.model || undefined })) ??
      earlier?.charter.members.map((it) => ({
        ...it,
        session: earlier.seats.find((seat) => seat.member === it.name)?.session,
      }));
    const proposal = propose(
      survey,
      { ...wishes, members, language, host: session.id, fallback: reviewTeam(language) },
      newcomer(language),
    );
    run(proposeInChat, { session: session.id, proposal, newcomer: newcomer(language) });
    observer.look();
    return [
      "This is a proposal: nothing has changed yet. If the documents named below show better jobs, call this tool again with `members`. " +
        "Then give the owner all of the following as plain text, never as a pop-up, and end your turn. After they answer, call this tool without arguments.",
      chat([...surveyBlocks(survey, language), ...proposalBlocks(proposal)]),
    ].join("\n\n");
  },
};
