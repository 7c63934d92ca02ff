// The commands about jobs, spending and the recap, and what the chief's tools of the same names share with them.

import { setTimeout as pause } from "node:timers/promises";
import type { Arguments } from "../../api/commands.ts";
import type { Place } from "../../team/core/records/mail.ts";
import { vouchFor } from "../../team/core/typed.ts";
import { isFirstTime } from "../../team/decide.ts";
import { itemsIn } from "../../team/jobs/items.ts";
import { dropJobs, moveJob, ownerAddsJobs } from "../../team/jobs/list.ts";
import { unfinishedJobs } from "../../team/jobs/order.ts";
import { listedJobs, viewsOf } from "../../team/jobs/standing.ts";
import { awaySince } from "../../team/mail/words.ts";
import { recapSince } from "../../team/owner/recap.ts";
import { costsSince } from "../../team/sessions/spending.ts";
import { addedJobsBlocks, jobJson, jobLine, jobListBlocks, jobWords } from "../../writing/owner/work/jobs.ts";
import { recapBlocks, recapJson, wholeRecapBlocks } from "../../writing/owner/work/recap.ts";
import { costBlocks, costJson } from "../../writing/owner/work/spending.ts";
import type { Block } from "../../writing/render/document.ts";
import { bullets, paragraph } from "../../writing/render/document.ts";
import type { Service } from "../runtime/service.ts";
import type { Reply, Request } from "./request.ts";

/** Of the jobs that are over. */
const LISTED = { json: 500, text: 5 };
const HOLDING_MS = 2000;

export function jobList({ engine: { team } }: Service, all = false): Reply {
  const views = listedJobs(team, all ? Number.POSITIVE_INFINITY : LISTED.json);
  const shown = all ? views : views.slice(0, unfinishedJobs(team).length + LISTED.text);
  return { json: views.map((view) => jobJson(team, view)), blocks: jobListBlocks(team, shown) };
}

/** The list that a job was moved in, or the jobs that were dropped. */
export function afterChange(service: Service, ids: readonly string[]): Reply {
  const { team } = service.engine;
  const views = viewsOf(
    team,
    ids.map((id) => team.get("jobs", id)),
  );
  const members = new Set(views.flatMap(({ job }) => (job.outcome ? [] : job.member)));
  const lists = viewsOf(
    team,
    unfinishedJobs(team).filter(({ member }) => members.has(member)),
  );
  const blocks = lists.length > 0 ? jobListBlocks(team, lists) : [bullets(views.map((view) => jobLine(team, view)))];
  return { json: jobList(service).json, blocks };
}

/** Whoever leaves a team to its jobs must know what a sleeping computer does to it: once, or once a day if it may sleep. */
export async function aboutSleep({ engine, awake: { hold } }: Service): Promise<Block[]> {
  const t = jobWords(engine.team.charter.settings.language);
  const failure = await Promise.race([hold?.failure, pause(HOLDING_MS, undefined, { ref: false })]);
  const occasion = failure === null ? "awake" : `not-awake/${engine.team.today}`;
  if (failure === undefined || !engine.run(isFirstTime, occasion)) return [];
  return [paragraph(failure === null ? t.awake : t.notAwake(failure))];
}

export function addJobsAt(request: Request, place: Place, args: Arguments<"addJob">): string[] {
  const { to, text, inOrder = false, isList = inOrder, after = [] } = args;
  const split = isList ? "items_or_lines" : "none";
  return request.asOwner(ownerAddsJobs, { to, typed: vouchFor(text), place, split, inOrder, after });
}

async function addJob(request: Request, args: Arguments<"addJob">): Promise<Reply> {
  const ids = addJobsAt(request, { kind: "command" }, args);
  const { team } = request.engine;
  const jobs = ids.map((id) => team.get("jobs", id));
  const json = viewsOf(team, jobs).map((view) => jobJson(team, view));
  const isList = args.isList || args.inOrder;
  const items = isList ? 0 : itemsIn(args.text).length;
  const hint = items > 0 ? [paragraph(jobWords(team.charter.settings.language).isList(items))] : [];
  return {
    json: isList ? json : json[0],
    blocks: [...addedJobsBlocks(team, jobs), ...hint, ...(await aboutSleep(request))],
  };
}

export function costReply({ engine: { team } }: Service, { since }: Arguments<"cost">): Reply {
  const costs = costsSince(team, since);
  return { json: costJson(costs), blocks: costBlocks(team, costs) };
}

export function recapReply({ engine: { team } }: Service, { since = awaySince(team), all }: Arguments<"recap">): Reply {
  const recap = recapSince(team, since);
  const json = recapJson(team, recap);
  return all
    ? { json, blocks: wholeRecapBlocks(team, recap) }
    : { json, blocks: recapBlocks(team, recap), raw: json.lines.join("\n") };
}

export const jobCommands = {
  addJob,
  jobs: (request: Request, { all }: Arguments<"jobs">) => jobList(request, all),
  moveJob: (request: Request, args: Arguments<"moveJob">) => afterChange(request, [request.asOwner(moveJob, args)]),
  dropJobs: (request: Request, { ids }: Arguments<"dropJobs">) => afterChange(request, request.asOwner(dropJobs, ids)),
  cost: costReply,
  recap: recapReply,
};
