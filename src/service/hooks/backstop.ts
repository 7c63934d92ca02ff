import { HOOK_ROOM } from "../../claude/envelope.ts";
import type { Team } from "../../team/core/draft.ts";
import { type Block, render } from "../../writing/render/document.ts";

/** Something that the owner must see in a chat. If the model's last message holds all of `proof`, they have. */
export type Owed = (team: Team) => { proof: readonly string[]; blocks: readonly Block[] };

/** Markdown and line wrapping do not count as changes. */
const gist = (text: string): string => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");

/**
 * The chief is asked to pass replies and questions on whole. When its turn ends without that, our Stop hook
 * shows them itself. Nothing here is stored: all of it is on the status page as well.
 */
export class Backstop {
  readonly #owed = new Map<string, Map<string, Owed>>();

  /** A second debt under the same key replaces the first. */
  owe(session: string, key: string, owed: Owed): void {
    this.#owed.set(session, (this.#owed.get(session) ?? new Map()).set(key, owed));
  }

  /** What the model left out of `said`, as text for the owner. */
  settle(team: Team, session: string, said: string, mark: string): string {
    const debts = this.#owed.get(session) ?? new Map<string, Owed>();
    this.#owed.delete(session);
    const shown: string[] = [];
    // The page holds the round and unseen replies, so it goes first and may settle them.
    const order = (key: string) => (key === "page" ? -1 : key === "round" ? 1 : 0);
    for (const [, owed] of [...debts].sort(([a], [b]) => order(a) - order(b))) {
      const { proof, blocks } = owed(team);
      const seen = gist([said, ...shown].join());
      if (!proof.every((text) => seen.includes(gist(text)))) shown.push(render(blocks, "terminal", mark));
    }
    const text = shown.join("\n\n");
    return text.length > HOOK_ROOM ? `${text.slice(0, HOOK_ROOM)}…\n(chief status)` : text;
  }
}
