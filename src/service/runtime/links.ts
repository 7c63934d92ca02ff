import type { LinkLines } from "../../agent/agent.ts";
import type { ToolDefinition } from "../../api/protocol.ts";
import type { Peer } from "../../api/rpc.ts";

/** How long a link may take to connect, after its session or this service has started. */
export const LINK_GRACE_MS = 5000;

/** The links that are connected, by the number that each gave. */
export class Links implements LinkLines {
  readonly startedAt: number;
  readonly #now: () => number;
  readonly #links = new Map<number, { peer: Peer; tools: readonly ToolDefinition[] | null }>();

  constructor(now: () => number) {
    this.#now = now;
    this.startedAt = now();
  }

  add(link: number, peer: Peer): void {
    this.#links.set(link, { peer, tools: null });
  }

  /** A session that reloads its plugins may have a new link by the time that the old one closes. */
  remove(link: number, peer: Peer): void {
    if (this.peerOf(link) === peer) this.#links.delete(link);
  }

  peerOf(link: number): Peer | undefined {
    return this.#links.get(link)?.peer;
  }

  /** Just after the service starts, a session that had a link is taken to be on its way back. */
  isLinked(link: number, was: boolean): boolean {
    return this.#links.has(link) || (was && this.#now() < this.startedAt + LINK_GRACE_MS);
  }

  /** Tells each link whose session now has other tools, as when a guest becomes a member. */
  updateTools(toolsOf: (link: number) => readonly ToolDefinition[]): void {
    for (const [link, line] of this.#links) {
      const tools = toolsOf(link);
      if (tools !== line.tools) line.peer.notify("tools", tools);
      line.tools = tools;
    }
  }
}
