// A job: one thing that the owner asked for. How it stands is not stored, but follows from what is under way for it.

import * as z from "zod";
import { count, flag, listOrEmpty, orNull, time } from "./fields.ts";

export const Job = z.object({
  id: z.string(),
  member: z.string(),
  /** The owner's words for it, the list of which they are an item, and what that says besides its items. */
  words: z.string(),
  list: orNull(z.string()),
  context: orNull(z.string()),
  /** Set if it is to act on a reviewer's notes. These are their questions, and `words` are those of the job that was reviewed. */
  notes: listOrEmpty(z.number()),
  /** The questions that were settled for it, which its reviewer needs to know. */
  settled: listOrEmpty(z.number()),
  at: time,
  /** Lower goes first. */
  place: z.number(),
  /** The jobs that must be over before it starts. */
  after: listOrEmpty(z.string()),
  /** Of the jobs that share one, each also waits for those that have a lower place. */
  series: orNull(z.string()),
  /** When its member first read it. */
  takenAt: orNull(time),
  hasCommits: flag,
  /** Its member's latest word that it is finished. */
  report: orNull(z.string()),
  /** It has made another commit for the job since, so that word no longer holds. */
  hasWorkedOn: flag,
  /** How often it has been handed out again since anything came of it. */
  nudges: count,
  /** The member on whom the last of those was lost. The owner has been shown. */
  stalledOn: orNull(z.string()),
  outcome: z.enum(["done", "dropped"]).nullable(),
  /** A job that is done stays open while its work is being merged and pushed. */
  closedAt: time.nullable(),
});
export type Job = z.infer<typeof Job>;

/** On a record of something that is done for a job. */
export const forJob = orNull(z.string());
