// What reaches the owner, and how: incidents, alerts, the phone, the desk and the status page.
import * as z from "zod";
import { count, flag, lastTime, list, ofKind, orNull, Tries, time } from "./fields.ts";
import { News } from "./mail.ts";
import { StopReason } from "./sessions.ts";

const member = z.string();

/** Something that keeps work from moving and that we cannot put right ourselves. */
export const Trouble = z.discriminatedUnion("kind", [
  ofKind("stopped", { member, reason: StopReason }),
  ofKind("long_limit", { member, until: time }),
  ofKind("oversize", { member }),
  ofKind("old_runs", { member, name: z.string() }),
  ofKind("dialog", { member }),
  ofKind("flood", { member }),
  ofKind("stalled", { member, from: z.string() }),
  ofKind("job_stalled", { member, job: z.string() }),
  /** Jobs wait for a member that has left the team. */
  ofKind("jobs_orphaned", { member }),
  ofKind("deadlock", { member, with: z.string() }),
  ofKind("chatter", { member, with: z.string() }),
  ofKind("held", { member, from: z.string() }),
  /** The hour's launches are used up. `why` is the last one's error, if it failed. */
  ofKind("cannot_start", { member, why: orNull(z.string()) }),
  /** The service has stopped trying an effect that this member's work waits for. */
  ofKind("gave_up", { member }),
]);
export type Trouble = z.infer<typeof Trouble>;

/** A trouble for as long as it lasts. It is announced when it begins, and a restart of the service does not begin it again. */
export const Incident = z.object({ key: z.string(), trouble: Trouble, at: time });

/** The only reasons to disturb the owner, each by the setting that switches it. */
export const Trigger = z.enum([
  "notifyFinished",
  "notifyBlocked",
  "notifyRestart",
  "notifyRisk",
  "dailyBudget",
  "recapAt",
]);
export type Trigger = z.infer<typeof Trigger>;

export const Alert = Tries.extend({
  about: News,
  trigger: Trigger,
  at: time,
  /** How often it has reached the owner: once, and once more as a reminder. */
  sent: count,
});
export type Alert = z.infer<typeof Alert>;

/** The latest test notification, and since when it has stood so. `seen` and `missed` are the owner's word. */
export const AlertTest = z.discriminatedUnion("state", [
  z.object({ state: z.enum(["sent", "seen", "missed"]), at: time }),
  z.object({ state: z.literal("failed"), at: time, why: z.string() }),
]);

/** The owner's ntfy topic. Whoever can read it can press its buttons, so it is shown to the owner alone. */
export const Phone = z.object({
  server: z.string(),
  topic: z.string(),
  token: orNull(z.string()),
  /** What the buttons are signed with. */
  secret: z.string(),
  /** Nobody can read the topic without signing in. */
  isProtected: flag,
  /** The server lets nobody write a reply without signing in, so the buttons carry the token. */
  repliesNeedToken: flag,
  titlesOnly: z.boolean(),
  approvals: flag,
});
export type Phone = z.infer<typeof Phone>;

export const PhoneKind = z.enum(["iphone", "android"]);
export type PhoneKind = z.infer<typeof PhoneKind>;

/** One notification. Its id is its sequence id, so sending it again replaces it on a phone that can. */
export const Push = Tries.extend({
  id: z.string(),
  about: list(News),
  /**
   * `receipt` tells the phone that its answer was taken, and `late` that it came second. `list` names the questions
   * that wait, without a sound, and `remind` does so with one.
   */
  errand: z.enum(["show", "receipt", "late", "list", "remind", "clear"]).nullable(),
  /** It may be on the phone, and has to be cleared when its causes are gone. */
  hasLeft: flag,
});
export type Push = z.infer<typeof Push>;

/** How the desk is reached from other devices: at one of this computer's addresses, or through the owner's HTTPS proxy. */
export const Sharing = z.discriminatedUnion("kind", [
  ofKind("address", { host: z.string() }),
  ofKind("proxy", { origin: z.string() }),
]);
export type Sharing = z.infer<typeof Sharing>;

export const Desk = z.object({
  /** The port that it asks for first, and the one that it has. They differ while another program holds the first. */
  usualPort: orNull(z.number()),
  port: orNull(z.number()),
  sharing: orNull(Sharing),
  /** Why it could not listen, on this computer or at the shared address. */
  failure: orNull(z.string()),
});
export type Desk = z.infer<typeof Desk>;

/** A browser that the owner has signed in. Only a hash of its cookie is kept. */
export const Device = z.object({
  id: z.string(),
  name: z.string(),
  hash: z.string(),
  signedInAt: lastTime,
  seenAt: lastTime,
});
export type Device = z.infer<typeof Device>;

/** A link that signs one browser in, by its hash. */
export const Ticket = z.object({ hash: z.string(), expiresAt: time });
export type Ticket = z.infer<typeof Ticket>;

export const StatusPage = z.object({
  /** Goes up with every real event. The page is rewritten when this moves, and at no other time. */
  revision: count,
  changedAt: lastTime,
  /** The revision of the page on disk, and of the one that git has. */
  written: count,
  committed: count,
  /** When a commit was last tried. */
  triedAt: lastTime,
  /** The team's branch tracks the page, and the owner has been asked whether to move it out of there. */
  isTracked: flag,
  move: orNull(z.object({ question: z.number(), triedAt: lastTime })),
});
