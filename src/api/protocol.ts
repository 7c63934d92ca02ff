/**
 * Running sessions keep their old link across an upgrade, so the service must go on serving every version from
 * 1 up to this one. Tool definitions and hook handling come from the service, which keeps that cheap.
 */
export const PROTOCOL = 1;

/** An error whose message is for the person or model that asked. */
export const REFUSED = 1;
/** This service is giving way to another. Connect again. */
export const RETIRING = 2;

export type Hello = {
  protocol: number;
  root: string;
  /** Claude Code's configuration folder, as this client sees it. */
  config: string;
  /** From a link: the pid of its session. From here on the connection is that session's identity. */
  link?: number;
  /** From the guard: the pid of the session whose dead link it stands in for. It may only pass on hooks. */
  standIn?: number;
};

export type ToolDefinition = { name: string; description: string; inputSchema: object; _meta?: object };

export type Welcome = { pid: number; tools: readonly ToolDefinition[] };

/** `id` makes a retry safe. `call` is Claude Code's id for the tool call. */
export type ToolCall = { id: string; name: string; args: unknown; call?: string | undefined };

export type Caller = { isChildOfSession: boolean; ancestors: readonly number[] };

export type CommandCall = { id: string; name: string; args: unknown; caller: Caller; colour: boolean };

/** What a command prints, with and without `--json`. `warning` goes to stderr either way. */
export type Output = { json: unknown; text: string; warning?: string | undefined };
