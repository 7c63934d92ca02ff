// All that a team stores. The types come from these schemas, and the store checks against them what it loads.

import * as z from "zod";
import { Charter, CharterDue, CharterFile } from "./records/charter.ts";
import { Facts } from "./records/facts.ts";
import { FailedEffect, SetAside } from "./records/faults.ts";
import { count, flag, lastTime, list, listOrEmpty, orNull, time } from "./records/fields.ts";
import { Freeze, RunningCommand, WentOut } from "./records/freeze.ts";
import { Job } from "./records/jobs.ts";
import { Chatter, Comments, Cost, Message, News, Words } from "./records/mail.ts";
import {
  Alert,
  AlertTest,
  Desk,
  Device,
  Incident,
  Phone,
  PhoneKind,
  Push,
  StatusPage,
  Ticket,
} from "./records/owner.ts";
import { Card, Grant, Question, Round } from "./records/questions.ts";
import { Restart } from "./records/restarts.ts";
import { Lineage, Roots, Session } from "./records/sessions.ts";
import { ChatSetup } from "./records/setup.ts";
import { BudgetState, Period, Usage } from "./records/spending.ts";
import { Start } from "./records/starts.ts";
import { Assignment, Handoff, Plan, Report, Stage } from "./records/work.ts";

/** Things of which there are many. Each has an `id` and is replaced whole when it changes. */
export const Records = z.object({
  sessions: Session,
  words: Words,
  messages: Message,
  questions: Question,
  assignments: Assignment,
  handoffs: Handoff,
  reports: Report,
  facts: Facts,
  restarts: Restart,
  lineages: Lineage,
  cards: Card,
  comments: Comments,
  jobs: Job,
  periods: Period,
});
export type Records = z.infer<typeof Records>;
export type Kind = keyof Records;

const ids = listOrEmpty(z.string());

/** Things of which there is one. */
export const Values = z.object({
  /** The last version that the owner confirmed. Null until setup is done. */
  charter: orNull(Charter),
  charterFile: CharterFile.default({ state: "confirmed" }),
  charterDue: orNull(CharterDue),
  setup: orNull(ChatSetup),
  roots: Roots.prefault({}),
  counters: z.record(z.string(), z.number()).readonly().default({}),
  /** What `isQuiet` wakes nobody, and goes along the next time that the chief takes a turn. */
  news: listOrEmpty(z.object({ at: time, item: News, isQuiet: flag })),
  rounds: listOrEmpty(Round),
  /** Questions of a round that neither the chief nor our hook went on to show. */
  passedOver: listOrEmpty(z.number()),
  /** Questions for which something that the owner did not type had the form of an answer. */
  unverified: listOrEmpty(z.number()),
  /** The owner has stopped all automatic waking. */
  paused: flag,
  frozen: listOrEmpty(Freeze),
  /** The commands that were running when their members were frozen. */
  lingering: listOrEmpty(RunningCommand.extend({ hasEnded: flag })),
  /** The latest few, oldest first. */
  wentOut: listOrEmpty(WentOut),
  awakeSince: lastTime,
  grants: listOrEmpty(Grant),
  /** The owner's last message in this chat was a yes to this approval, with more words. A plain yes now grants it. */
  nearYes: orNull(z.object({ session: z.string(), number: z.number(), at: time })),
  chatter: listOrEmpty(Chatter),
  incidents: listOrEmpty(Incident),
  starts: listOrEmpty(Start),
  /** The team's latest commits that are not known to be on a remote's main branch, oldest first. */
  awaitingPush: ids,
  /** The remotes and addresses that members' latest pushes named. */
  pushedTo: ids,
  /** Why our checkout could not be prepared for the last check. */
  checkoutFault: orNull(z.object({ why: z.string(), log: z.string() })),
  alerts: listOrEmpty(Alert),
  /** Why the last alert reached no channel. */
  alertFailure: orNull(z.string()),
  alertTest: orNull(AlertTest),
  cost: Cost.prefault({}),
  /** The first period that has a record. */
  firstPeriod: orNull(z.number()),
  /** By model. The periods have the same, but every call of a member's asks for this. */
  usedToday: z
    .object({ since: z.number().default(0), byModel: z.record(z.string(), Usage).readonly().default({}) })
    .prefault({}),
  budget: orNull(BudgetState),
  /** How many jobs have been done since the list last ran dry. */
  jobsDone: count,
  /** When the owner last wrote, and when they had last written before that visit. */
  visits: z.object({ lastAt: lastTime, leftAt: lastTime }).prefault({}),
  /** The day on which the recap is next due, and the time of day for which that was worked out. */
  recapDue: orNull(z.object({ day: z.number(), time: z.string() })),
  /** The latest daily one, as it was written. */
  recap: orNull(z.object({ at: time, lines: list(z.string()) })),
  plan: Plan.prefault({}),
  roadmap: listOrEmpty(Stage),
  /** The numbers of the questions that were closed last, oldest first. */
  decided: listOrEmpty(z.number()),
  desk: Desk.prefault({}),
  devices: listOrEmpty(Device),
  tickets: listOrEmpty(Ticket),
  /** The last line of the journal that the owner has seen on the desk. */
  lookedUpTo: count,
  /** When the owner was last at the desk, and the start of an absence whose recap they have yet to put away. */
  atDesk: z.object({ lastAt: lastTime, recapSince: orNull(time) }).prefault({}),
  phone: orNull(Phone),
  /** These outlive turning it off, so that turning it on again sends no more than before, and to nobody else. */
  phoneChoices: orNull(Phone.pick({ server: true, titlesOnly: true })),
  /** Null until the owner has told us, or has answered the test question. */
  phoneKind: orNull(PhoneKind),
  /** When an iPhone was last reminded of all the questions that waited. */
  phoneRemindedAt: lastTime,
  wasPhoneOffered: flag,
  pushes: listOrEmpty(Push),
  /** Why the phone's server could not be reached at the last try. */
  phoneFailures: z.object({ push: orNull(z.string()), replies: orNull(z.string()) }).prefault({}),
  /** The number of the last test question. */
  phoneTest: orNull(z.number()),
  page: StatusPage.prefault({}),
  setAside: listOrEmpty(SetAside),
  failedEffects: listOrEmpty(FailedEffect),
  /** The ids of the latest few of each, oldest first, so that no view has to search the history. */
  lately: z.object({ words: ids, exchanges: ids, reports: ids, done: ids }).prefault({}),
});
export type Values = z.infer<typeof Values>;

export const blankValues: Values = Values.parse({});
