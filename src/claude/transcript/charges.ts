// Turns the lines of one transcript into charges whose sum counts each reply once.
//
// Every line of a reply repeats its usage so far, and the output is known only on the last. So the first line is
// charged under the reply's id, and a line that has more is charged the difference, under the id and its new total.
// Keys follow from the lines alone: a copy of them, or a second reading, gives the same keys again.
import { statSync } from "node:fs";
import * as z from "zod";
import { sha256 } from "../../project/sha256.ts";
import { type Charge, type Tokens, Usage } from "../../team/core/records/spending.ts";
import { linesOf } from "./lines.ts";
import { type Part, parseUsageLine, partsOf, type UsageLine } from "./usage.ts";

/** What the next reading of a file must know of the lines before it. */
export const Carried = z.object({
  /** What has been charged for the latest replies, oldest first. */
  replies: z.array(z.tuple([z.string(), Usage])),
  /** The model last asked for each kind of Claude Code's own calls. Their answers do not name it. */
  asked: z.array(z.tuple([z.string(), z.string()])),
});
export type Carried = z.infer<typeof Carried>;

export const nothingCarried: Carried = { replies: [], asked: [] };

/** A reply that comes again after this many others gets its old keys again. The limit keeps memory flat. */
const REMEMBERED_REPLIES = 20_000;
const UNKNOWN_MODEL = "unknown";
const KINDS = Usage.keyof().options;
const NOTHING: Usage = { input: 0, output: 0, cacheRead: 0, cacheWrite: 0, longCacheWrite: 0 };

function combine(a: Usage, b: Usage, how: (a: number, b: number) => number): Usage {
  const result = { ...NOTHING };
  for (const kind of KINDS) result[kind] = how(a[kind], b[kind]);
  return result;
}

const sumOf = (usage: Usage): number => KINDS.reduce((sum, kind) => sum + usage[kind], 0);

export class Meter {
  #replies: Map<string, Usage>;
  readonly #asked: Map<string, string>;
  /** Where the last line that was read ends. */
  end = 0;

  constructor({ replies, asked }: Carried = nothingCarried) {
    this.#replies = new Map(replies);
    this.#asked = new Map(asked);
  }

  /** `finished` takes a last line without a newline too, as in a file that nobody is writing. */
  *read(path: string, from: number, to: number, finished = false): Generator<Charge> {
    let at = 0;
    this.end = from;
    for (const { text, end, isWhole } of linesOf(path, from, to)) {
      if (!isWhole && !finished) return;
      this.end = end;
      const line = parseUsageLine(text);
      if (!line) continue;
      at = Date.parse(line.timestamp ?? "") || at || Math.floor(statSync(path).mtimeMs);
      for (const part of this.#partsIn(line, text)) {
        const charge = this.#charge(part, at);
        if (charge) yield charge;
      }
    }
  }

  /** `replies`: how many may be under way at once in this file. */
  carry(replies: number): Carried {
    return { replies: [...this.#replies].slice(-replies), asked: [...this.#asked] };
  }

  #partsIn({ type, uuid, message, attachment: call, isApiErrorMessage }: UsageLine, text: string): Part[] {
    const idOfLine = () => uuid || sha256(text).slice(0, 32);
    if (call?.sent) this.#asked.set(call.source, call.sent.model);
    if (call?.came) return partsOf(idOfLine(), this.#asked.get(call.source) ?? UNKNOWN_MODEL, call.came.usage);
    if (type !== "assistant" || !message?.usage || isApiErrorMessage || message.model === "<synthetic>") return [];
    return partsOf(message.id || idOfLine(), message.model || UNKNOWN_MODEL, message.usage);
  }

  #charge({ id, model, usage }: Part, at: number): Charge | null {
    const before = this.#replies.get(id);
    const total = combine(before ?? NOTHING, usage, Math.max);
    const added = combine(total, before ?? NOTHING, (now, then) => now - then);
    // A fork blanks the usage of some of the replies that it copies. Such a line must not use up the reply's key.
    if (sumOf(added) === 0) return null;
    this.#remember(id, total);
    return { key: before ? `${id}+${sumOf(total)}` : id, at, model, usage: added };
  }

  #remember(id: string, total: Usage): void {
    this.#replies.delete(id);
    this.#replies.set(id, total);
    if (this.#replies.size >= 2 * REMEMBERED_REPLIES) this.#replies = new Map(this.carry(REMEMBERED_REPLIES).replies);
  }
}

/** All that one file's replies used. Its subagents' own files are not looked at. */
export function tokensIn(path: string): Tokens {
  let total = NOTHING;
  for (const { usage } of new Meter().read(path, 0, statSync(path).size, true))
    total = combine(total, usage, (a, b) => a + b);
  const { input, output, cacheRead, cacheWrite } = total;
  return { input, output, cacheRead, cacheWrite };
}
