// The events of a transcript, and how each moves a session's progress on.
import type { Call, EndedTask, Halt, Progress, StopReason } from "../core/records/sessions.ts";
import { clip, clipExact } from "../core/text.ts";
import type { Typed } from "../core/typed.ts";

/** `token` names a sent message in its receiver's transcript too. */
export type SendResult = { ok: true; token: string } | { ok: false };

type CallResult = {
  call: string;
  print: string;
  sent: SendResult | null;
  /** A hook or the owner kept the call from running. Such a call has failed too. */
  wasRefused?: boolean;
  hasFailed?: boolean;
  /** The command runs on in the background, under this id. */
  task?: string;
};

type Endings = { subagents?: readonly EndedTask[]; commands?: readonly EndedTask[] };

/** One thing that a session's transcript records. `midTurn` input joined a turn that was already running. */
export type TranscriptEvent = { id: string; at: number } & (
  | { kind: "owner_prompt"; typed: Typed; midTurn: boolean }
  /** From a peer, a timer, a launch argument or an unknown source. `along` has the sender's further messages that came with it. */
  | ({
      kind: "other_prompt";
      text: string;
      sender: string | null;
      token: string | null;
      midTurn: boolean;
      along?: readonly string[];
    } & Endings)
  /** `along` has the fingerprints of further posts that came with it. */
  | { kind: "our_post"; post: number; midTurn: boolean; along?: readonly string[] }
  /** Something that the model really wrote. */
  | {
      kind: "model_step";
      text: string;
      calls: readonly Call[];
      last: boolean;
      tokens: number | null;
      model: string | null;
    }
  | ({ kind: "results"; results: readonly CallResult[] } & Endings)
  | { kind: "turn_ended" }
  | ({ kind: "halted" } & Omit<Halt, "at">)
  | { kind: "compacted"; tokens: number | null }
);

export const noProgress: Progress = {
  inTurn: false,
  finished: false,
  calls: [],
  background: [],
  trail: [],
  lastMessage: null,
  lastWords: null,
  tokens: null,
  model: null,
  halt: null,
  turnAt: 0,
  promptedAt: 0,
  calledAt: 0,
  repliedAt: 0,
  lastAt: 0,
};

/** The conversation itself is what fails, so no try can work until it is compacted or replaced. */
export const isSpoilt = (reason: StopReason | undefined): reason is "context_full" | "bad_request" =>
  reason === "context_full" || reason === "bad_request";

const LINE = 200;
const LAST_WORDS = 400;
const COMMAND = 2000;
const TRAIL = 60;

export function advance(before: Progress, event: TranscriptEvent): Progress {
  const { at } = event;
  const ended = "commands" in event ? event.commands : undefined;
  const background = before.background.filter(({ task }) => !ended?.some(({ id }) => id === task));
  const progress = { ...before, background, lastAt: Math.max(before.lastAt, at) };
  switch (event.kind) {
    case "owner_prompt":
    case "other_prompt":
    case "our_post":
      return {
        ...progress,
        promptedAt: at,
        trail: [],
        ...(!event.midTurn && { turnAt: at, inTurn: true, finished: false, calls: [] }),
      };
    case "model_step": {
      const calls = event.calls.map((call) => ({
        ...call,
        doing: clip(call.doing, LINE),
        command: call.command && { ...call.command, text: call.command.text.slice(0, COMMAND) },
        at,
      }));
      return {
        ...progress,
        inTurn: !event.last,
        finished: event.last,
        calls: [...progress.calls, ...calls].slice(-TRAIL),
        lastMessage: clip(event.text, LINE) || progress.lastMessage,
        lastWords: clipExact(event.text.trim(), LAST_WORDS) || progress.lastWords,
        tokens: event.tokens ?? progress.tokens,
        model: event.model ?? progress.model,
        halt: null,
        calledAt: calls.length > 0 ? at : progress.calledAt,
        repliedAt: at,
      };
    }
    case "results":
      return event.results.reduce(withResult, progress);
    case "turn_ended":
      return { ...progress, inTurn: false, calls: [] };
    case "halted": {
      const { id: _id, kind: _kind, ...halt } = event;
      // One rejection may pass, since an agent can drop the image or the file that caused it.
      const reason = halt.wasRejected && before.halt?.wasRejected ? "bad_request" : halt.reason;
      return { ...progress, inTurn: false, finished: false, calls: [], halt: { ...halt, reason } };
    }
    case "compacted":
      return {
        ...progress,
        tokens: event.tokens,
        halt: isSpoilt(progress.halt?.reason) ? null : progress.halt,
      };
  }
}

function withResult(progress: Progress, result: CallResult): Progress {
  const call = progress.calls.find(({ id }) => id === result.call);
  if (!call) return progress;
  const trail = call.waits ? [] : [...progress.trail, call.print + result.print].slice(-TRAIL);
  const { task } = result;
  const left = task ? [{ task, call: call.id, text: clip(call.command?.text ?? call.doing, LINE), at: call.at }] : [];
  const background = [...progress.background, ...left].slice(-TRAIL);
  return { ...progress, calls: progress.calls.filter((it) => it !== call), background, trail };
}
