import { clip } from "./text.ts";
import type { Typed } from "./words.ts";

export type HaltReason = "usage_limit" | "billing" | "api_error" | "auth" | "context_full" | "interrupted" | "unknown";

/** A turn that ended before the model had finished. */
export type Halt = { reason: HaltReason; at: number; resetsAt: number | null };

/** A message that a session sends to another by itself. `call` is the id of its tool call. */
export type Send = { call: string; to: string; text: string };

/** One thing that a session's transcript records. `midTurn` input joined a turn that was already running. */
export type Happening = { id: string; at: number } & (
  | { kind: "owner_prompt"; typed: Typed; midTurn: boolean }
  /** From a peer, a timer, a launch argument or an unknown source. */
  | { kind: "other_prompt"; text: string; sender: string | null; midTurn: boolean }
  | { kind: "our_post"; post: number; midTurn: boolean }
  /** Something that the model really wrote. `doing` describes the tool that it called. */
  | {
      kind: "model_step";
      text: string;
      doing: string | null;
      sends: readonly Send[];
      last: boolean;
      tokens: number | null;
      model: string | null;
    }
  | { kind: "turn_ended" }
  | { kind: "halted"; reason: HaltReason; resetsAt: number | null }
  | { kind: "compacted"; tokens: number | null }
);

/** Where a session stands, going by its transcript alone. */
export type Progress = {
  inTurn: boolean;
  doing: string | null;
  lastMessage: string | null;
  tokens: number | null;
  model: string | null;
  halt: Halt | null;
  lastAt: number;
};

export const noProgress: Progress = {
  inTurn: false,
  doing: null,
  lastMessage: null,
  tokens: null,
  model: null,
  halt: null,
  lastAt: 0,
};

const LINE = 200;

export function advance(before: Progress, happening: Happening): Progress {
  const progress = { ...before, lastAt: Math.max(before.lastAt, happening.at) };
  switch (happening.kind) {
    case "owner_prompt":
    case "other_prompt":
    case "our_post":
      return happening.midTurn ? progress : { ...progress, inTurn: true, doing: null };
    case "model_step":
      return {
        ...progress,
        inTurn: !happening.last,
        doing: happening.doing === null ? null : clip(happening.doing, LINE),
        lastMessage: clip(happening.text, LINE) || progress.lastMessage,
        tokens: happening.tokens ?? progress.tokens,
        model: happening.model ?? progress.model,
        halt: null,
      };
    case "turn_ended":
      return { ...progress, inTurn: false, doing: null };
    case "halted": {
      const { reason, at, resetsAt } = happening;
      return { ...progress, inTurn: false, doing: null, halt: { reason, at, resetsAt } };
    }
    case "compacted":
      return {
        ...progress,
        tokens: happening.tokens,
        halt: progress.halt?.reason === "context_full" ? null : progress.halt,
      };
  }
}
