// The chief's chat, as read from the stream-json output that the desktop app would get.
import { RETURN_ADDRESS } from "../team/charter/names.ts";

/** Setup lasts until the owner first speaks to a team that exists. */
export type Phase = "setup" | "day";

type Said =
  /** `command` is the owner's use of `chief` in a terminal, which is no part of the chat itself. */
  | { kind: "owner" | "chief" | "command"; text: string }
  /** `text` is as sent, with "<hook> says: " before each line. `hook` is null for a notice of Claude Code's own. */
  | { kind: "notice"; hook: string | null; text: string };

export type ChatEntry = Said & { phase: Phase };

export type ChiefTurn = { phase: Phase; begunBy: "owner" | "service" | "other"; requests: number };

type Content = string | { type: string; text?: string }[];

/** What we read of one line of the output. */
export type StreamEvent = {
  type: string;
  subtype?: string;
  session_id?: string;
  state?: string;
  content?: string;
  origin?: { kind: string };
  isReplay?: boolean;
  parent_tool_use_id?: string | null;
  message?: { id?: string; content: Content };
};

const textsOf = (content: Content = []): string[] =>
  typeof content === "string" ? [content] : content.flatMap((block) => block.text ?? []);

function causeOf({ origin, message }: StreamEvent): ChiefTurn["begunBy"] {
  if (origin?.kind === "human") return "owner";
  const sender = /<cross-session-message from="([^"]*)"/.exec(textsOf(message?.content).join("\n"))?.[1];
  return sender === RETURN_ADDRESS ? "service" : "other";
}

export class ChatLog {
  phase: Phase = "setup";
  readonly entries: ChatEntry[] = [];
  readonly turns: ChiefTurn[] = [];
  #turn: ChiefTurn | null = null;
  /** Each block of a reply comes as an event of its own. */
  readonly #replies = new Set<string | undefined>();

  add(said: Said): void {
    this.entries.push({ ...said, phase: this.phase });
  }

  endTurn(): void {
    this.#turn = null;
  }

  take(event: StreamEvent): void {
    if (event.parent_tool_use_id) return;
    if (event.type === "result") this.endTurn();
    else if (event.type === "assistant") this.#takeReply(event);
    else if (event.type === "user" && event.isReplay && !this.#turn) {
      this.#turn = { phase: this.phase, begunBy: causeOf(event), requests: 0 };
      this.turns.push(this.#turn);
    } else if (event.subtype === "informational" && event.content) {
      this.add({ kind: "notice", hook: /^(\S+) says: /.exec(event.content)?.[1] ?? null, text: event.content });
    }
  }

  #takeReply({ message }: StreamEvent): void {
    if (this.#turn && !this.#replies.has(message?.id)) this.#turn.requests += 1;
    this.#replies.add(message?.id);
    for (const text of textsOf(message?.content)) this.add({ kind: "chief", text });
  }
}

const headings = { owner: "owner", chief: "chief", command: "owner, in a terminal" };

function headingOf(entry: ChatEntry): string {
  if (entry.kind !== "notice") return headings[entry.kind];
  return entry.hook ? `notice from the ${entry.hook} hook` : "notice from Claude Code";
}

export const showChat = (entries: readonly ChatEntry[]): string =>
  entries.map((entry) => `--- ${headingOf(entry)} ---\n${entry.text}`).join("\n");
