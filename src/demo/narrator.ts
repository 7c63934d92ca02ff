import { lookOn } from "../api/onlooker.ts";
import { Disconnected, type Peer } from "../api/rpc.ts";
import type { Status } from "../stage/stage.ts";
import { projectIn, reachServiceIn } from "../stage/stagehand.ts";
import type { Event } from "../team/core/events.ts";
import type { Language } from "../team/core/records/charter.ts";
import { narration } from "../writing/cli/demo.ts";
import type { EventText } from "../writing/owner/history/activity.ts";
import { type Block, bullets, heading, paragraph } from "../writing/render/document.ts";

type Entry = { seq: number; event: Event; story: EventText | null };

/** The journal's own lines that are worth telling. */
const told: readonly Event["kind"][] = [
  "answered",
  "job_taken",
  "job_done",
  "jobs_done",
  "reported",
  "proof_checked",
  "handed_off",
  "session_halted",
  "message_sent",
  "grant_used",
  "permission_used",
];

/** Tells what the service has on record, and never what the script meant to happen. */
export class Narrator {
  /** The questions that wait for the user. */
  open: readonly number[] = [];
  readonly #root: string;
  readonly #t: (typeof narration)[Language];
  readonly #howToAnswer: (number: number) => string;
  readonly #said = new Set<string>();
  #peer: Peer | undefined;

  constructor(root: string, language: Language, howToAnswer: (number: number) => string) {
    this.#root = root;
    this.#t = narration[language];
    this.#howToAnswer = howToAnswer;
  }

  /** What has happened since the last look. Nothing, while the user has the service stopped. */
  async look(): Promise<Block[]> {
    const project = projectIn(this.#root);
    this.#peer ??= project ? (await reachServiceIn(this.#root, project))?.peer : undefined;
    if (!this.#peer) return [];
    try {
      const status = (await lookOn(this.#peer, "status", { json: true, marksAsSeen: false })) as Status;
      const journal = (await lookOn(this.#peer, "log", { limit: 200, withStory: true })) as Entry[];
      this.open = status.questions.map((it) => it.number);
      const story = [...journal.flatMap((it) => this.#ofEntry(it)), ...this.#ofQuestions(status)];
      return [...story, ...(await this.#ending(status, this.#peer))];
    } catch (error) {
      if (!(error instanceof Disconnected)) throw error;
      this.#peer = undefined;
      return [];
    }
  }

  #once(key: string, ...blocks: Block[]): Block[] {
    if (this.#said.has(key)) return [];
    this.#said.add(key);
    return blocks;
  }

  #caption(name: keyof (typeof narration)[Language]["captions"]): Block[] {
    return this.#once(name, heading(`» ${this.#t.captions[name]}`));
  }

  #ofEntry({ seq, event, story }: Entry): Block[] {
    const { kind } = event;
    if (!story || !told.includes(kind)) return [];
    const { text, quote } = story;
    const detail = kind === "reported" ? ` "${quote}"` : kind === "proof_checked" && event.holds ? ` (${quote})` : "";
    const line = this.#once(`entry ${seq}`, paragraph(`· ${text}${detail}`));
    if (kind === "proof_checked" && !event.holds) return [...line, ...this.#caption("claim")];
    if (kind === "handed_off") return [...line, ...this.#caption("handOff")];
    return kind === "session_halted" && event.reason === "usage_limit" ? [...line, ...this.#caption("limit")] : line;
  }

  #ofQuestions({ questions }: Status): Block[] {
    const t = this.#t;
    return questions.flatMap(({ number, kind, from, text, recommended, choices }) => {
      const details = [
        ...(kind === "approval" ? [] : [t.askedBy(from, recommended ?? "")]),
        ...(choices.length > 0 ? [choices.join(" / ")] : []),
        this.#howToAnswer(number),
      ];
      return [
        ...(kind === "approval" ? this.#caption("gate") : []),
        ...this.#once(`question ${number}`, { kind: "question", number, text, details }),
      ];
    });
  }

  async #ending({ sessions, questions, unread, jobs }: Status, peer: Peer): Promise<Block[]> {
    const isAtRest = (it: Status["sessions"][number]) => it.state === "idle" || it.waitingFor === "owner";
    if (!this.#said.has("gate") || unread.length > 0 || !sessions.every(isAtRest)) return [];
    if (questions.length === 0) {
      if (jobs.length > 0 || this.#said.has("end")) return [];
      const { lines } = (await lookOn(peer, "recap", { since: 0 })) as { lines: string[] };
      return this.#once("end", heading(this.#t.recap), ...lines.map(paragraph), heading(this.#t.end));
    }
    // By now the first question may have scrolled away.
    return this.#once("waits", heading(this.#t.waits), bullets(questions.map((it) => `${it.number}. ${it.text}`)));
  }
}
