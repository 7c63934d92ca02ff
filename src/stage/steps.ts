import { TOOL_PREFIX } from "../claude/hook-replies.ts";

export type Failure = { status: number; message: string; headers: Record<string, string> };

export type Step = { text: string } | { tool: string; input: object };

/** One reply of the scripted model. */
export type ModelReply = Step | { steps: readonly Step[] } | Failure;

export const say = (text: string): Step => ({ text });
export const call = (tool: string, input = {}): Step => ({ tool, input });
export const team = (tool: string, input = {}): Step => call(TOOL_PREFIX + tool, input);
/** Words and calls in one reply. */
export const together = (...steps: Step[]): ModelReply => ({ steps });
export const fail = (status: number, message: string, headers = {}): Failure => ({ status, message, headers });

/** What a subscription's usage limit looks like. The session must be `signedIn`, not on an API key. */
export const usageLimit = (resetsAt: number): Failure =>
  fail(429, "limit", {
    "anthropic-ratelimit-unified-status": "rejected",
    "anthropic-ratelimit-unified-reset": String(resetsAt / 1000),
    "anthropic-ratelimit-unified-representative-claim": "five_hour",
    "anthropic-ratelimit-unified-overage-status": "rejected",
  });

export const signedIn = { ANTHROPIC_API_KEY: undefined, CLAUDE_CODE_OAUTH_TOKEN: "dummy-token" };
