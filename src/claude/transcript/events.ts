import type { Call } from "../../team/core/records/sessions.ts";
import { vouchFor } from "../../team/core/typed.ts";
import type { TranscriptEvent } from "../../team/sessions/progress.ts";
import { callOf, resultsIn } from "../calls.ts";
import { fingerprint } from "../envelope.ts";
import { asGiven, type Prompt, readPrompt } from "../prompts.ts";
import { haltOf } from "./api-errors.ts";
import { type ContentBlock, type Entry, type Origin, textOf, textsOf, type Usage } from "./entries.ts";
import { endedInNotice, endedInResults } from "./tasks.ts";

/** What the reader of a transcript must bring to it. */
export type Edges = {
  /** The number of our post whose id is in `text`. */
  postIn(text: string): number | null;
  /** Asked once for each prompt that starts a turn, in order. */
  isLaunchPrompt(text: string, at: number): boolean;
  /** Stores a pasted image and returns its path. */
  keepImage(mediaType: string, base64: string): string;
};

type Without<Union, Key extends PropertyKey> = Union extends unknown ? Omit<Union, Key> : never;
type What = Without<TranscriptEvent, "id" | "at">;

export function eventOf(entry: Entry, id: string, at: number, edges: Edges): TranscriptEvent | null {
  try {
    const what = meaningOf(entry, at, edges);
    return what && { ...what, id, at };
  } catch (error) {
    // Nested deeper than the stack. It would hold up all that comes after it, at every try.
    if (error instanceof RangeError) return null;
    throw error;
  }
}

function meaningOf(entry: Entry, at: number, edges: Edges): What | null {
  const { attachment, subtype } = entry;
  switch (entry.type) {
    case "custom-title":
      return null;
    case "assistant":
      return fromAssistant(entry, at);
    case "user":
      return fromUser(entry, at, edges);
    case "attachment": {
      if (attachment?.type === "queued_command")
        return fromPrompt(attachment.prompt, attachment.origin, true, at, edges);
      const post =
        attachment?.type === "hook_additional_context" ? edges.postIn(attachment.content?.join() ?? "") : null;
      return post === null ? null : { kind: "our_post", post, midTurn: true };
    }
    case "system":
      if (subtype === "compact_boundary")
        return { kind: "compacted", tokens: entry.compactMetadata?.postTokens ?? null };
      // A Stop hook that objects sends the model back to work.
      return subtype === "turn_duration" || (subtype === "stop_hook_summary" && !entry.hookErrors?.length)
        ? { kind: "turn_ended" }
        : null;
  }
}

function fromUser(entry: Entry, at: number, edges: Edges): What | null {
  const blocks = entry.message?.content ?? [];
  const text = textOf(blocks);
  if (entry.origin?.kind !== "human" && /^\[Request interrupted by user[^\]]*\]$/.test(text)) {
    return { kind: "halted", reason: "interrupted", resetsAt: null };
  }
  if (entry.isCompactSummary) return null;
  const results = resultsIn(entry);
  if (results.length > 0) return { kind: "results", results, ...endedInResults(entry) };
  // Built-in commands and Claude Code's own remarks are stored as the user's, but start no turn.
  const isAside = entry.isMeta || /^<(command-name|local-command-|bash-(input|stdout))/.test(text);
  if (isAside && !entry.origin && !entry.promptSource) return null;
  return fromPrompt(blocks, entry.origin, false, at, edges);
}

/**
 * A prompt is the owner's only if it is marked as human, was no launch argument, and does not itself say that it comes
 * from elsewhere. A missing mark is not the owner.
 */
function fromPrompt(blocks: readonly ContentBlock[], origin: Origin, midTurn: boolean, at: number, edges: Edges): What {
  const post = origin?.kind === "peer" ? edges.postIn(origin.msg_id ?? "") : null;
  const later = (origin?.members ?? []).slice(1).map((it) => fingerprint(it.body));
  if (post !== null) return { kind: "our_post", post, midTurn, ...(later.length > 0 && { along: later }) };
  const prompt = readPrompt(textsOf(blocks));
  const isLaunch = !midTurn && edges.isLaunchPrompt(asGiven(textOf(blocks)), at);
  const pictures = blocks.flatMap(({ type, source }) => (type === "image" && source ? source : []));
  const isOnlyPictures = prompt.text === "" && pictures.length > 0;
  if (origin?.kind !== "human" || isLaunch || (prompt.form !== "bare" && !isOnlyPictures))
    return { ...fromOthers(prompt, origin), ...(origin?.kind !== "peer" && endedInNotice(textOf(blocks))), midTurn };
  const images = pictures.map((it) => edges.keepImage(it.media_type, it.data));
  return { kind: "owner_prompt", typed: vouchFor(prompt.text, images), midTurn };
}

/** A message that the desktop app carried has its sender and its text only in its envelope, and no id at all. */
function fromOthers(prompt: Prompt, origin: Origin) {
  const mail = prompt.form === "mail" ? prompt : null;
  const unwrapped = () =>
    prompt.text.replace(
      /^Another Claude session sent a message:\n|\n\nThis came from another Claude session[\s\S]*$/g,
      "",
    );
  const inEnvelope = origin?.body === undefined ? mail?.parts : undefined;
  const [first, ...along] = origin?.members?.map((it) => it.body) ?? inEnvelope ?? [];
  return {
    kind: "other_prompt",
    text: origin?.body ?? first ?? unwrapped(),
    sender: origin?.name ?? mail?.sender ?? null,
    token: origin?.msg_id ?? null,
    ...(along.length > 0 && { along }),
  } as const;
}

const toolsThatAsk = ["AskUserQuestion", "EnterPlanMode", "ExitPlanMode"];

function fromAssistant(entry: Entry, at: number): What | null {
  const { message, isApiErrorMessage, error: code, apiErrorStatus: status, quotaLimits, cwd = "/" } = entry;
  if (!message) return null;
  const text = textOf(message.content);
  if (isApiErrorMessage)
    return { kind: "halted", ...haltOf({ text, code, status, resetsAt: quotaLimits?.resetsAt, at }) };
  if (message.model === "<synthetic>") return { kind: "turn_ended" };
  const calls = message.content
    .filter((block) => block.type === "tool_use")
    .map(
      (block): Call => ({ ...callOf(block, cwd), ...(toolsThatAsk.includes(block.name ?? "") && { asksUser: true }) }),
    );
  // One reply may be spread over several lines, and some versions write no stop reason on any of them.
  const isLast = message.stop_reason ? !["tool_use", "pause_turn"].includes(message.stop_reason) : text !== "";
  return {
    kind: "model_step",
    text,
    calls,
    last: isLast && calls.length === 0,
    tokens: contextSize(message.usage),
    model: message.model ?? null,
  };
}

/** With several iterations the top level is their sum, and the last one of the main model is the context. */
function contextSize(usage: Usage | undefined): number | null {
  const last = usage?.iterations?.findLast((it) => (it.type ?? "message") === "message") ?? usage;
  const parts = [
    last?.input_tokens,
    last?.cache_creation_input_tokens,
    last?.cache_read_input_tokens,
    last?.output_tokens,
  ];
  return parts.reduce<number>((sum, part) => sum + (part ?? 0), 0) || null;
}
