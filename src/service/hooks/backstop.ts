import type { Team } from "../../team/core/draft.ts";
import { type Block, render } from "../../writing/render/document.ts";

/** Something that the owner must see in a chat. If the model's last message holds all of `proof`, they have. */
export type MustShow = (team: Team) => { proof: readonly string[]; blocks: readonly Block[] };

/** Markdown and line wrapping do not count as changes. */
const gist = (text: string): string => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");

/**
 * The chief is asked to pass replies and questions on whole. When its turn ends without that, our Stop hook
 * shows them itself. Nothing here is stored: all of it is on the status page as well.
 */
export class Backstop {
  readonly #required = new Map<string, Map<string, MustShow>>();

  /** A second item under the same key replaces the first. */
  require(session: string, key: string, item: MustShow): void {
    this.#required.set(session, (this.#required.get(session) ?? new Map()).set(key, item));
  }

  /** What the model left out of `said`, as text for the owner. */
  settle(team: Team, session: string, said: string, mark: string): string {
    const items = this.#required.get(session) ?? new Map<string, MustShow>();
    this.#required.delete(session);
    const shown: string[] = [];
    // The page holds the round and unseen replies, so it goes first and may settle them.
    const order = (key: string) => (key === "page" ? -1 : key === "round" ? 1 : 0);
    for (const [, item] of [...items].sort(([a], [b]) => order(a) - order(b))) {
      const { proof, blocks } = item(team);
      const seen = gist([said, ...shown].join());
      if (!proof.every((text) => seen.includes(gist(text)))) shown.push(render(blocks, "terminal", mark));
    }
    const text = shown.join("\n\n");
    const room = team.traits.hookRoom.characters;
    return text.length > room ? `${text.slice(0, room)}…\n(chief status)` : text;
  }
}
