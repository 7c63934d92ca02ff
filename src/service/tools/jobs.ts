// The chief's tools for the list of jobs, the recap and the cost.

import * as z from "zod";
import { refuse } from "../../team/core/refusal.ts";
import { checkText } from "../../team/core/text.ts";
import { chiefAddsJobs, dropJobs, moveJob } from "../../team/jobs/list.ts";
import { requireOwnerAtHand, wordsBehind } from "../../team/owner/actions.ts";
import { chiefIn } from "../../team/sessions/roster.ts";
import { leftOutOfWords } from "../../writing/owner/delivery.ts";
import { addedJobsBlocks, jobWords } from "../../writing/owner/work/jobs.ts";
import { paragraph } from "../../writing/render/document.ts";
import { momentOf } from "../../writing/render/moments.ts";
import { aboutSleep, afterChange, costReply, jobList, recapReply } from "../commands/jobs.ts";
import type { MustShow } from "../hooks/backstop.ts";
import { Said } from "../hooks/said.ts";
import { BRIEFLY } from "../observe/observer.ts";
import { awaitWords, citing } from "./chief.ts";
import { statusTool } from "./member.ts";
import { tool, type Use } from "./tool.ts";

const shape = {
  action: z.enum(["add", "list", "move", "drop"]).optional(),
  to: z.string().optional(),
  words: citing.words,
  excerpt: citing.excerpt.describe("All that is for this member, lead-in included"),
  inOrder: z.boolean().optional().describe("Each item waits for the one before"),
  whole: z.boolean().optional().describe("The list is one job"),
  id: z.string().optional(),
  position: z.coerce.number().int().positive().optional(),
  after: z.array(z.string()).max(50).optional().describe("Jobs that it waits for"),
};

type Given = z.infer<z.ZodObject<typeof shape>>;

/** The owner has to hear what was left out of their words. Other members may get that before the turn ends. */
const whatWasLeftOut =
  (words: string): MustShow =>
  (team, said) => {
    const leftOut = leftOutOfWords(team, team.get("words", words));
    return !leftOut || said.hasMostOf(leftOut)
      ? []
      : [paragraph(jobWords(team.charter.settings.language).leftOut(leftOut))];
  };

async function add(
  { service, session, run, chat }: Use,
  { to, words, excerpt, inOrder = false, whole, after = [] }: Given,
) {
  const wanted = { to: checkText("to", to ?? ""), split: whole ? "none" : "marked_items", inOrder, after } as const;
  requireOwnerAtHand(service.engine.team, { session: session.id, words });
  const { ids, repeat } = run(chiefAddsJobs, { session: session.id, words, excerpt, ...wanted });
  const { team } = service.engine;
  const jobs = ids.map((id) => team.get("jobs", id));
  const cited = jobs[0]?.list ?? jobs[0]?.words ?? "";
  service.backstop.require(session.id, cited, whatWasLeftOut(cited));
  const leftOut = whatWasLeftOut(cited)(team, new Said(""));
  return chat([...addedJobsBlocks(team, jobs, { repeat }), ...leftOut, ...(await aboutSleep(service))]);
}

export const jobTool = tool(
  "job",
  "Queue the owner's words as work for a member, a job for each item of a list. The service sees them through.",
  shape,
  async (use, given) => {
    const { service, session, run, chat } = use;
    const { id, to, position, after, words } = given;
    const { action = id === undefined ? (to === undefined ? "list" : "add") : "move" } = given;
    chiefIn(service.engine.team, session.id);
    if (action === "list") return chat(jobList(service).blocks);
    await awaitWords(use, words);
    if (action === "add") return add(use, given);
    // The list is the owner's, so the chief changes it only on their word.
    wordsBehind(service.engine.team, { session: session.id, words });
    const job = checkText("id", id ?? "");
    const ids =
      action === "drop"
        ? run(dropJobs, job.split(/[\s,]+/).filter(Boolean))
        : [run(moveJob, { id: job, to, position, after })];
    return chat(afterChange(service, ids).blocks);
  },
);

export const chiefStatusTool = tool(
  "status",
  "The status page, a recap of the owner's absence, or the cost.",
  { view: z.enum(["recap", "cost"]).optional(), since: z.string().optional().describe("A date, 2h or 7d") },
  async (use, { view, since: text }) => {
    const { service, session, catchUp, chat } = use;
    if (view === undefined) return statusTool.call(use, {});
    chiefIn(service.engine.team, session.id);
    await catchUp(BRIEFLY);
    const since = text ? (momentOf(text, service.engine.team.now) ?? refuse({ code: "bad_since", text })) : undefined;
    return chat((view === "cost" ? costReply : recapReply)(service, { since }).blocks);
  },
);
