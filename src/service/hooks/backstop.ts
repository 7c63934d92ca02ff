// The chief is asked to pass things on. When its turn ends without one of them, our Stop hook adds that, in a few lines.
// Nothing here is stored: all of it is on the status page as well.

import type { Team } from "../../team/core/draft.ts";
import type { Reading } from "../../team/observation.ts";
import { describeOmitted } from "../../writing/owner/questions/round.ts";
import type { Block } from "../../writing/render/document.ts";
import { render } from "../../writing/render/document.ts";
import { Said } from "./said.ts";

/** What the owner has yet to see of something, going by what the model has `said`. */
export type MustShow = (team: Team, said: Said) => readonly Block[];

const MOST_LINES = 8;
/** Of one turn's words. */
const KEPT = 100_000;

export class Backstop {
  readonly #required = new Map<string, Map<string, MustShow>>();
  readonly #spoken = new Map<string, string>();

  /** A second item under the same key replaces the first. */
  require(session: string, key: string, item: MustShow): void {
    this.#required.set(session, (this.#required.get(session) ?? new Map()).set(key, item));
  }

  /** The hook is told only a turn's last message, and the owner also reads those before its tool calls. */
  follow(readings: readonly Reading[]): void {
    for (const { session, events } of readings) {
      for (const event of events) {
        if (event.kind === "turn_ended" || ("midTurn" in event && !event.midTurn)) this.#spoken.delete(session);
        if (event.kind !== "model_step" || event.text === "") continue;
        this.#spoken.set(session, `${this.#spoken.get(session) ?? ""}\n${event.text}`.slice(-KEPT));
      }
    }
  }

  saidBy(session: string, lastMessage: string): Said {
    return new Said(`${this.#spoken.get(session) ?? ""}\n${lastMessage}`);
  }

  /** What the model left out, as text for the owner, and the keys of what had no room there. Each thing is asked for once. */
  settle(team: Team, session: string, said: Said, mark: string): { notice: string; cut: string[] } {
    const items = [...(this.#required.get(session) ?? [])];
    this.#required.delete(session);
    const shown: string[] = [];
    const cut: string[] = [];
    for (const [key, item] of items) {
      const text = item(team, said)
        .map((block) => render([block], "terminal", mark))
        .join("\n");
      if (text === "" || shown.includes(text)) continue;
      const fits = shown.length === 0 || [...shown, text].join("\n").split("\n").length <= MOST_LINES;
      if (fits) shown.push(text);
      else cut.push(key);
    }
    return { notice: [...shown, ...(cut.length > 0 ? [describeOmitted(team, cut.length)] : [])].join("\n"), cut };
  }
}
