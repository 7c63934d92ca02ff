import * as z from "zod";

/** An owner's action, as the `chief` command and the chief's `act` tool both name it. */
export const actionArguments = z.object({
  action: z.enum([
    "carry_on",
    "pause",
    "freeze",
    "start",
    "dismiss",
    "cancel_restart",
    "add_member",
    "remove_member",
    "bind",
    "set",
    "set_check",
    "remove_check",
    "allow",
    "revoke",
  ]),
  name: z.string().optional().describe("The member, or the check"),
  job: z.string().optional(),
  model: z.string().optional(),
  session: z.string().optional().describe("A running session's name or id"),
  setting: z.string().optional(),
  settings: z
    .record(z.string(), z.string())
    .optional()
    .describe(
      "For set, all at once, as text: updates (you tell: all, finished, blockers), dailyBudget ($20), recapAt (18:00), assumeAfter (1 day), quietHours, restarts…",
    ),
  kind: z.string().optional().describe("For allow: push, publish, deploy, install, delete, database or account"),
  when: z.string().optional().describe("For allow: what each pushed commit must be: reviewed, tested"),
  value: z
    .string()
    .optional()
    .describe("For carry_on, now if a usage limit is lifted; for allow, a command; for revoke, its number"),
});

const none = z.object({});
const jobIds = z.array(z.string()).max(500);

/** What is left out stays as it was. Turning the phone off forgets all but the server, `titlesOnly` and `kind`. */
const phoneArguments = z.object({
  server: z.string().max(500).optional(),
  topic: z.string().max(500).optional(),
  token: z.string().max(500).optional(),
  titlesOnly: z.boolean().optional(),
  approvals: z.boolean().optional(),
  kind: z.enum(["iphone", "android"]).optional(),
});

/** The arguments of each command that the service takes. Clients import only the types, and so start without zod. */
export const commandArguments = {
  status: z.object({ json: z.boolean(), marksAsSeen: z.boolean() }),
  tell: z.object({ to: z.string(), text: z.string() }),
  answer: z.object({ text: z.string(), number: z.int().nullable(), dryRun: z.boolean() }),
  peek: z.object({ name: z.string() }),
  read: z.object({ id: z.string() }),
  log: z.object({
    member: z.string().optional(),
    kind: z.string().optional(),
    since: z.number().optional(),
    limit: z.int().positive(),
    /** Adds each line's event, and how the desk tells it. */
    withStory: z.boolean().optional(),
    /** The text tells only the story. The JSON has every line all the same. */
    isBrief: z.boolean().optional(),
  }),
  /** With `isList` each item or line of the text is a job. */
  addJob: z.object({
    to: z.string(),
    text: z.string(),
    isList: z.boolean().optional(),
    inOrder: z.boolean().optional(),
    after: jobIds.optional(),
  }),
  jobs: z.object({ all: z.boolean().optional() }),
  moveJob: z.object({
    id: z.string(),
    to: z.string().optional(),
    position: z.int().positive().optional(),
    after: jobIds.optional(),
  }),
  dropJobs: z.object({ ids: jobIds.min(1) }),
  cost: z.object({ since: z.number().optional() }),
  recap: z.object({ since: z.number().optional(), all: z.boolean().optional() }),
  team: none,
  act: actionArguments,
  permissions: none,
  allow: actionArguments.pick({ name: true, kind: true, when: true, value: true }).extend({ sentence: z.string() }),
  restart: z.object({ name: z.string(), force: z.boolean() }),
  /** With no names, everyone. `mode` and `worktrees` go into the charter. */
  start: z.object({ names: z.array(z.string()), mode: z.string().optional(), worktrees: z.boolean().optional() }),
  restartPrompt: z.object({ name: z.string() }),
  charter: none,
  restoreCharter: none,
  /** `charter` is the file's text. */
  establish: z.object({
    charter: z.string(),
    seats: z.array(z.object({ member: z.string(), session: z.string() })).readonly(),
    commit: z.boolean(),
    sendWorkerLine: z.boolean(),
  }),
  handOver: z.object({ waitForLinks: z.boolean(), startsNext: z.boolean().optional() }),
  desk: none,
  /** A link that signs one browser in: on this computer, or with `pair` on another device. */
  signIn: z.object({ pair: z.boolean() }),
  /** An address of this computer, a proxy's https:// address, or null for this computer only. */
  share: z.object({ at: z.string().nullable() }),
  revokeDevice: z.object({ id: z.string() }),
  alerts: none,
  alertsTest: none,
  alertsAnswer: z.object({ answer: z.enum(["seen", "missed"]) }),
  phone: none,
  phoneOn: phoneArguments,
  phoneOff: none,
  phoneTest: none,
  stop: none,
};

export type CommandName = keyof typeof commandArguments;
export type Arguments<Name extends CommandName> = z.infer<(typeof commandArguments)[Name]>;
