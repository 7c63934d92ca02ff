import { existsSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import type { LiveSession, Progress } from "../../team/core/records/sessions.ts";
import { joinIn } from "../../team/sessions/joining.ts";
import { advance, noProgress, type TranscriptEvent } from "../../team/sessions/progress.ts";
import { type Listed, launchArguments } from "../listing.ts";
import { type Entry, parseEntry } from "./entries.ts";
import { type Edges, eventOf } from "./events.ts";
import { linesOf } from "./lines.ts";

export const sizeOf = (path: string): number | undefined => statSync(path, { throwIfNoEntry: false })?.size;

export const usualTranscriptPath = ({ config, cwd, sessionId }: Listed): string =>
  join(config, "projects", cwd.replace(/[^a-zA-Z0-9]/g, "-"), `${sessionId}.jsonl`);

/** The file appears with the first prompt and moves when its session enters a worktree. No other session's file is opened. */
export function findTranscript(config: string, sessionId: string): string | null {
  const projects = join(config, "projects");
  const folders = existsSync(projects) ? readdirSync(projects) : [];
  return folders.map((folder) => join(projects, folder, `${sessionId}.jsonl`)).find(existsSync) ?? null;
}

export type Stretch = {
  events: TranscriptEvent[];
  /** Where the last whole line ends. */
  end: number;
  /** The ids of the tool calls in it. */
  calls: string[];
  /** The last name that the session was given in it. */
  title: string | null;
};

type Line = { end: number; entry: Entry | null; event: TranscriptEvent | null };

/** `finished` takes a last line without a newline too, as in a file that nobody is writing. */
function* readLines(path: string, from: number, to: number, edges: Edges, finished: boolean): Generator<Line> {
  let at = 0;
  for (const { text, end, isWhole } of linesOf(path, from, to)) {
    if (!isWhole && !finished) return;
    const entry = parseEntry(text);
    if (entry) at = Date.parse(entry.timestamp ?? "") || at || Math.floor(statSync(path).mtimeMs);
    yield { end, entry, event: entry && eventOf(entry, entry.uuid ?? `@${end}`, at, edges) };
  }
}

export function readStretch(path: string, from: number, to: number, edges: Edges, finished = false): Stretch {
  const stretch: Stretch = { events: [], end: from, calls: [], title: null };
  for (const { end, entry, event } of readLines(path, from, to, edges, finished)) {
    stretch.end = end;
    stretch.title = entry?.customTitle ?? stretch.title;
    if (event) stretch.events.push(event);
    for (const block of entry?.message?.content ?? [])
      if (block.type === "tool_use" && block.id) stretch.calls.push(block.id);
  }
  return stretch;
}

const passive: Edges = { postIn: () => null, isLaunchPrompt: () => false, keepImage: () => "" };

/**
 * Where to start reading a transcript that may be hundreds of megabytes: far enough back to hold the model's
 * last words and context size, and all that happened from `since` on.
 */
export function tailStart(path: string, size: number, since: number): number {
  for (let length = 2 ** 19; ; length *= 4) {
    const from = Math.max(0, size - length);
    if (from === 0 || length > 2 ** 24) return from;
    if (isFarEnough(path, from, size, since)) return from;
  }
}

/** Reads no further than it takes to tell. */
function isFarEnough(path: string, from: number, to: number, since: number): boolean {
  let isEarly = false;
  for (const { event } of readLines(path, from, to, passive, false)) {
    if (!event) continue;
    isEarly ||= event.at < since;
    if (!isEarly) return false;
    if (event.kind === "model_step" && event.text !== "") return true;
  }
  return false;
}

export type Glance = { progress: Progress; lastLines: string[]; heardFrom: string[]; title: string | null };

/** How a transcript ends. */
export function glanceAt(path: string): Glance {
  const size = sizeOf(path) ?? 0;
  const { events, title } = readStretch(path, tailStart(path, size, Number.POSITIVE_INFINITY), size, passive, true);
  const fresh = [...new Map(events.map((it) => [it.id, it])).values()];
  return {
    title,
    progress: fresh.reduce(advance, noProgress),
    lastLines: fresh
      .flatMap((it) => (it.kind === "model_step" && it.text.trim() ? it.text.slice(0, 2000) : []))
      .slice(-3),
    heardFrom: [...new Set(fresh.flatMap((it) => (it.kind === "other_prompt" && it.sender) || []))],
  };
}

/** What a session was started with: its first typed prompt, or its launch prompt. */
export function firstPromptIn(path: string): { text: string; at: number } | null {
  const { events } = readStretch(path, 0, Math.min(sizeOf(path) ?? 0, 2 ** 23), passive);
  const first = events.filter((it) => it.kind === "owner_prompt").find((it) => joinIn(it.typed.text) === null);
  return first ? { text: first.typed.text, at: first.at } : null;
}

/** A copied conversation keeps marks of the session that it was copied from. */
export function originOf(listed: Listed, path: string | null): LiveSession["origin"] {
  if (listed.sessionSince === undefined && launchArguments(listed).includes("--fork-session")) return "fork";
  let hasPast = false;
  for (const { text } of path ? linesOf(path, 0, Math.min(sizeOf(path) ?? 0, 2 ** 21)) : []) {
    const entry = parseEntry(text);
    if (entry?.forkedFrom || (entry?.requestSessionId ?? listed.sessionId) !== listed.sessionId) return "fork";
    hasPast ||=
      entry?.type === "assistant" && Date.parse(entry.timestamp ?? "") < (listed.sessionSince ?? listed.startedAt);
  }
  return hasPast ? "resumed" : "new";
}
