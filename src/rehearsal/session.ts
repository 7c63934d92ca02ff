import { randomUUID } from "node:crypto";
import { createInterface } from "node:readline";
import type { Chat } from "../stage/chat.ts";
import type { Stage } from "../stage/stage.ts";
import type { StreamEvent } from "./chat.ts";
import { ALLOWED_TOOLS } from "./sample.ts";

/** A desktop-style session, followed through its output. */
export class Session {
  /** `/clear` changes it. */
  id: string = randomUUID();
  lastActiveAt = Date.now();
  #isInTurn = false;
  readonly #chat: Chat;

  constructor(stage: Stage, name: string, onEvent: (event: StreamEvent) => void) {
    // A replayed prompt is the only sign of what began a turn.
    this.#chat = stage.start(name, { session: this.id, tools: ALLOWED_TOOLS, args: ["--replay-user-messages"] });
    createInterface(this.#chat.child.stdout).on("line", (line) => {
      const event = eventIn(line);
      if (!event) return;
      this.id = event.session_id ?? this.id;
      this.lastActiveAt = Date.now();
      if (event.subtype === "session_state_changed") this.#isInTurn = event.state !== "idle";
      onEvent(event);
    });
  }

  /** Null while it runs. */
  get ending(): string | null {
    const { exitCode, signalCode } = this.#chat.child;
    const code = exitCode ?? signalCode;
    return code === null ? null : this.#chat.errors().trim() || `exit ${code}`;
  }

  get isBusy(): boolean {
    return this.#isInTurn && this.ending === null;
  }

  type(text: string): void {
    if (this.ending !== null) throw new Error(`The session has ended: ${this.ending}`);
    this.#isInTurn = true;
    this.#chat.type(text);
  }

  end(): void {
    this.#chat.child.kill();
  }
}

function eventIn(line: string): StreamEvent | null {
  try {
    return JSON.parse(line) as StreamEvent;
  } catch {
    // A session that is ended may leave half a line.
    return null;
  }
}
