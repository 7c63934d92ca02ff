import { setTimeout as pause } from "node:timers/promises";
import { type Connection, connectToService, Stopped } from "../api/client.ts";
import type { ToolDefinition } from "../api/protocol.ts";
import { Disconnected, unknownMethod } from "../api/rpc.ts";
import { configFolder, sessionFolder, withoutSession } from "../claude/environment.ts";
import { ownInbox, type Post, postTo } from "../claude/inbox.ts";
import { claimProject, findGated, findTeam, type Project } from "../project/locate.ts";
import { announceLink } from "./backup.ts";

const WATCH_MS = 1000;
const LONGEST_BACK_OFF_MS = 30_000;
const TRIES = 3;

/** The link's connection to its project's service. It is made as soon as there is a team, and again whenever it drops. */
export class ServiceLine {
  /** Null until a service has said which tools this session has. */
  tools: readonly ToolDefinition[] | null = null;
  readonly #onToolsChanged: () => void;
  #inSetup: Project | null = null;
  #lastSeen: Project | null = null;
  #connection: Promise<Connection> | null = null;

  constructor(onToolsChanged: () => void) {
    this.#onToolsChanged = onToolsChanged;
  }

  /** Null outside a team's project, where the link starts nothing and leaves no trace. */
  get project(): Project | null {
    const team = this.#find(findTeam);
    this.#lastSeen = team ?? this.#lastSeen;
    return team ?? this.#inSetup;
  }

  /** As `project`, and also one that can have no service. */
  get gatedProject(): Project | null {
    return this.#find(findGated);
  }

  get isConnected(): boolean {
    return this.#connection !== null;
  }

  beginSetup(): void {
    this.#inSetup = claimProject(sessionFolder());
  }

  async keepConnected(): Promise<never> {
    for (let wait = WATCH_MS; ; ) {
      try {
        if (this.project) {
          await (await this.connect()).peer.closed;
          wait = 50;
        } else wait = WATCH_MS;
      } catch (error) {
        wait = error instanceof Stopped ? WATCH_MS : Math.min(Math.max(wait * 2, WATCH_MS), LONGEST_BACK_OFF_MS);
      }
      await pause(wait);
    }
  }

  connect(): Promise<Connection> {
    this.#connection ??= this.#open().catch((error) => {
      this.#connection = null;
      throw error;
    });
    return this.#connection;
  }

  /** A request that the service may have died on is made again. Its id keeps it from counting twice. */
  async request(method: string, params: unknown, tries = TRIES): Promise<unknown> {
    for (let attempt = 1; ; attempt++) {
      try {
        return await (await this.connect()).peer.request(method, params);
      } catch (error) {
        if (!(error instanceof Disconnected) || attempt === tries) throw error;
        await pause(50);
      }
    }
  }

  /** A session stays on its team when its worktree is removed under it. */
  #find(search: (folder: string) => Project | null): Project | null {
    const last = this.#lastSeen;
    return search(sessionFolder()) ?? (last && (search(last.root) ?? (last.gitDir ? search(last.gitDir) : null)));
  }

  async #open(): Promise<Connection> {
    const { project } = this;
    if (!project) throw new Error("This project has no team. The owner can type /chief:setup.");
    const connection = await connectToService(project, {
      config: configFolder(),
      link: process.ppid,
      env: withoutSession(),
      handle: (method, params) => this.#handle(method, params),
    });
    void connection.peer.closed.then(() => {
      this.#connection = null;
    });
    // An uninstall in between has taken the last one away.
    announceLink();
    this.#setTools(connection.welcome.tools);
    return connection;
  }

  #handle(method: string, params: unknown): unknown {
    if (method === "tools") return this.#setTools(params as ToolDefinition[]);
    if (method !== "post") return unknownMethod(method);
    const inbox = ownInbox();
    if (!inbox) throw new Error("This session has no inbox");
    return postTo(inbox, params as Post);
  }

  #setTools(tools: readonly ToolDefinition[]): void {
    const isChanged = JSON.stringify(tools) !== JSON.stringify(this.tools);
    this.tools = tools;
    if (isChanged) this.#onToolsChanged();
  }
}
