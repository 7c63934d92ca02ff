// A restart, step by step:
//
//   handing_over → checking (⇄ held) → one of three ways → briefing → done
//
// The ways are by_owner, stopping → starting, and in_app. The third falls back to the second.
import * as z from "zod";
import { flag, lastTime, list, listOrEmpty, orNull, time } from "./fields.ts";
import { StopReason } from "./sessions.ts";

/** Why the owner has to restart a session although the charter leaves that to the chief. Only earlier versions gave the last two. */
export const ByHand = z.enum(["in_window", "still_working", "too_often", "failed"]);
export type ByHand = z.infer<typeof ByHand>;

/** What was found in the old session's folder and transcript. */
export const Inspection = z.object({
  /** Where the next session starts, if not in the old one's folder. */
  startIn: orNull(z.string()),
  branch: orNull(z.string()),
  commit: orNull(z.string()),
  uncommitted: list(z.string()),
  lastLines: listOrEmpty(z.string()),
});
export type Inspection = z.infer<typeof Inspection>;

const atAnyStep = z.object({
  id: z.string(),
  member: z.string(),
  /** The session that is being replaced. */
  old: z.string(),
  cause: z.enum(["asked_for", "own_wish", "could_not_go_on"]),
  at: time,
  steppedAt: time,
  /** The old session's own prompt for its replacement. Null: the prompt is built from facts. */
  handover: orNull(z.string()),
  /** What kept the old session from handing over. */
  hindrance: orNull(StopReason),
  /** The owner has said to go on with work uncommitted. */
  isForced: flag,
});
export type RestartBase = z.infer<typeof atAnyStep>;

const onceInspected = {
  inspection: Inspection,
  /** The inspection takes in the old session's tool calls up to this time. Null while it is being made again. */
  inspectedUpTo: time.nullable(),
};

const step = <const Name extends string, Shape extends z.ZodRawShape>(name: Name, shape: Shape) =>
  atAnyStep.extend({ step: z.literal(name), ...shape });

/** A `message` or a `question` is what the step waits on. */
export const Restart = z.discriminatedUnion("step", [
  step("handing_over", { message: z.string() }),
  step("checking", { isInspecting: flag }),
  /** By uncommitted work. The old session is asked to commit if it can take a turn, and the owner if that does not help. */
  step("held", { ...onceInspected, message: orNull(z.string()), question: orNull(z.number()), triedAt: lastTime }),
  step("by_owner", { ...onceInspected, question: z.number(), byHand: orNull(ByHand) }),
  step("stopping", onceInspected),
  step("starting", onceInspected),
  /** The chief is asked once the old session is at rest. */
  step("in_app", { ...onceInspected, message: orNull(z.string()) }),
  /** There is no message where the owner pasted the brief. Their task stays open until it has been taken up. */
  step("briefing", { inspection: Inspection, message: orNull(z.string()), question: orNull(z.number()) }),
  step("done", { inspection: orNull(Inspection) }),
  step("cancelled", { inspection: orNull(Inspection) }),
]);
export type Restart = z.infer<typeof Restart>;

export const RestartStep = z.enum(Restart.options.map((option) => option.shape.step.value));
export type RestartStep = Restart["step"];

export type RestartAt<Step extends RestartStep> = Extract<Restart, { step: Step }>;
