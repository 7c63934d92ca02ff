import type { ToolDefinition } from "../../api/protocol.ts";
import type { Peer } from "../../api/rpc.ts";

/** How long a link may take to connect, after its session or this service has started. */
export const LINK_GRACE_MS = 5000;

/** The links that are connected, by the pid of their session. */
export class Links {
  readonly startedAt = Date.now();
  readonly #links = new Map<number, { peer: Peer; tools: readonly ToolDefinition[] | null }>();

  add(pid: number, peer: Peer): void {
    this.#links.set(pid, { peer, tools: null });
  }

  /** A session that reloads its plugins may have a new link by the time that the old one closes. */
  remove(pid: number, peer: Peer): void {
    if (this.peerOf(pid) === peer) this.#links.delete(pid);
  }

  peerOf(pid: number): Peer | undefined {
    return this.#links.get(pid)?.peer;
  }

  /** Just after the service starts, a session that had a link is taken to be on its way back. */
  isLinked(pid: number, was: boolean): boolean {
    return this.#links.has(pid) || (was && Date.now() < this.startedAt + LINK_GRACE_MS);
  }

  /** Tells each link whose session now has other tools, as when a guest becomes a member. */
  updateTools(toolsOf: (pid: number) => readonly ToolDefinition[]): void {
    for (const [pid, link] of this.#links) {
      const tools = toolsOf(pid);
      if (tools !== link.tools) link.peer.notify("tools", tools);
      link.tools = tools;
    }
  }
}
