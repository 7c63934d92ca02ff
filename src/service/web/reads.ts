// The routes from which the page reads what is no part of the live view. None of them changes anything.

import { type Context, Hono } from "hono";
import * as z from "zod";
import { awaySince } from "../../team/mail/words.ts";
import { absentSince, hasWorkedSince, recapSince } from "../../team/owner/recap.ts";
import { questionNumbered } from "../../team/questions/questions.ts";
import { recapLines } from "../../writing/owner/work/recap.ts";
import { parseArguments } from "../commands/arguments.ts";
import type { Service } from "../runtime/service.ts";
import { activity } from "../views/activity.ts";
import { archive } from "../views/archive.ts";
import { cardView } from "../views/cards.ts";
import { changeView, fromGit, secretsOfChange } from "../views/changes.ts";
import { conversation } from "../views/conversation.ts";
import { filesView, imageInChange, linesView } from "../views/diffs.ts";
import { finishedView } from "../views/evidence.ts";
import { shown } from "../views/exchanges.ts";
import { jobStory, jobsOver } from "../views/jobs.ts";
import { proofImage, proofText } from "../views/proof.ts";
import { spendingWeek } from "../views/spending.ts";
import { sendImage } from "./images.ts";

const position = z.coerce.number().int().nonnegative();
const listing = z.object({
  from: position.optional(),
  q: z.string().max(200).default(""),
  member: z.string().optional(),
});
const inCommit = z.object({ source: z.string(), commit: z.string() });
const inFile = inCommit.extend({ path: z.string() });
const finding = z.object({ report: z.string(), index: position });

const given = <Schema extends z.ZodType>(c: Context, schema: Schema) =>
  parseArguments(schema, { ...c.req.query(), ...c.req.param() });

export function readRoutes(service: Service): Hono {
  const { engine } = service;
  const recapFrom = (since: number) => recapLines(engine.team, recapSince(engine.team, since)).map(shown);
  return new Hono()
    .get("/cards/:number", (c) => {
      const { team } = engine;
      return c.json(cardView(team, questionNumbered(team, Number(c.req.param("number")))));
    })
    .get("/archive", (c) => {
      const { q, from } = given(c, listing);
      return c.json(archive(engine.team, q, from));
    })
    .get("/activity", (c) => {
      const { member, from } = given(c, listing);
      return c.json(activity(service, member, from));
    })
    .get("/conversation", (c) => {
      const { member, from } = given(c, listing.required({ member: true }));
      return c.json(conversation(service, member, from));
    })
    .get("/jobs", (c) => c.json(jobsOver(engine.team, given(c, listing).from)))
    .get("/jobs/:id", (c) => c.json(jobStory(service, c.req.param("id"))))
    .get("/finished", (c) => c.json(finishedView(engine.team)))
    .get("/spending", (c) =>
      c.json(spendingWeek(engine.team, given(c, z.object({ weeksAgo: position.max(1000) })).weeksAgo)),
    )
    .get("/recap", (c) => c.json(recapFrom(awaySince(engine.team))))
    .get("/absence", (c) => {
      const since = absentSince(engine.team);
      // The last line says what waits for the owner, and the cards below the recap say that in full.
      return c.json(since !== null && hasWorkedSince(engine.team, since) ? recapFrom(since).slice(0, -1) : []);
    })
    .get("/proof/:report/:index", async (c) => c.json({ text: await proofText(service, given(c, finding)) }))
    .get("/proof/:report/:index/image", async (c) => sendImage(c, await proofImage(service, given(c, finding))))
    .get("/changes/:source", async (c) => c.json(await fromGit(changeView(service, c.req.param("source")))))
    .get("/changes/:source/secrets", async (c) =>
      c.json(await fromGit(secretsOfChange(service, c.req.param("source")))),
    )
    .get("/changes/:source/:commit/files", async (c) => c.json(await fromGit(filesView(service, given(c, inCommit)))))
    .get("/changes/:source/:commit/lines", async (c) => c.json(await fromGit(linesView(service, given(c, inFile)))))
    .get("/changes/:source/:commit/image", async (c) =>
      sendImage(c, await fromGit(imageInChange(service, given(c, inFile)))),
    );
}
