// What the desk's page can ask the service to do. The page comes from the same build, so none of it is public.
//
// A page may be out of date, so a command names its target, and says what the owner was shown of it.

import * as z from "zod";
import { commandArguments } from "./commands.ts";

const [number, text] = [z.int().positive(), z.string()];

const { act, allow, restart, restoreCharter, start, moveJob, dropJobs } = commandArguments;
const { signIn, share, revokeDevice, phoneOn, phoneOff, phoneTest, alertsTest, alertsAnswer } = commandArguments;

/** The desk's share of the owner's commands. */
export const sharedCommands = {
  ...{ act, allow, restart, restoreCharter, start, moveJob, dropJobs },
  ...{ signIn, share, revokeDevice, phoneOn, phoneOff, phoneTest, alertsTest, alertsAnswer },
};

const MOST_IMAGES = 20;

/** `shown` are the ids of the consequences that the owner was told of. */
const onMember = z.object({ name: text, shown: z.array(text) });

const seen = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("work"), id: text, stage: text.nullable() }),
  z.object({ kind: z.literal("reply"), id: text }),
  z.object({ kind: z.literal("activity"), upTo: z.int() }),
]);
export type Seen = z.infer<typeof seen>;

export const deskCommands = {
  /** `images` are the names that uploading them gave. */
  tell: z.object({ to: text, text, images: z.array(text).max(MOST_IMAGES) }),
  comment: z.object({ source: text, commit: text, path: text, number, isRemoved: z.boolean(), text }),
  addJob: commandArguments.addJob,
  moveJobBeside: z.object({ id: text, side: z.enum(["before", "after"]), other: text }),
  answer: z.object({
    number,
    /** A listed choice goes by its position. With `text` the note is the whole answer. */
    pick: z.union([z.enum(["yes", "no", "always", "if_reviewed", "text"]), z.int().nonnegative()]),
    note: text,
    /** The id of the answer that the card showed, if it showed one. */
    replaces: text.nullable(),
  }),
  askBack: z.object({ number, text }),
  park: z.object({ number, isParked: z.boolean() }),
  tick: z.object({ number, step: z.int().min(0).max(999), isDone: z.boolean() }),
  /** `shown` is what the page had as liftable. It gives the lines that say what came of it. */
  carryOn: z.object({ limitLifted: z.boolean(), shown: z.array(text) }),
  removeMember: onMember,
  dismiss: onMember,
  revoke: z.object({ key: text }),
  /** `shown` is the command that the page had under that name. With no `command`, the check is removed. */
  setCheck: z.object({ name: text, command: text.nullable(), shown: text.nullable() }),
  nameDevice: z.object({ id: text, name: text }),
  seen: z.object({ all: z.array(seen).max(500) }),
  /** The owner is at the desk. */
  here: z.object({ hasReadRecap: z.boolean() }),
};

type Commands = typeof sharedCommands & typeof deskCommands;
export type DeskCommand = keyof Commands;
export type DeskArguments<Name extends DeskCommand> = z.infer<Commands[Name]>;
