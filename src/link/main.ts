import { randomUUID } from "node:crypto";
import { setTimeout as pause } from "node:timers/promises";
import { Stopped } from "../api/client.ts";
import type { ToolCall, ToolDefinition } from "../api/protocol.ts";
import { Peer, unknownMethod } from "../api/rpc.ts";
import { setupTool } from "../api/setup-tool.ts";
import { HOOK_TOOL, hookOutput, standingReply, TOOL_PREFIX } from "../claude/hook-replies.ts";
import { messageOf } from "../project/files.ts";
import { announceLink, judgeOffline, withdrawAnnouncement } from "./backup.ts";
import { ServiceLine } from "./service-line.ts";

// Agents end dev servers by killing every `node`.
process.title = "chief-link";
// Claude Code does not restart a server that dies, and after a failed start no session gets it for 15 minutes.
process.on("uncaughtException", (error) => console.error(error));

/** Newest first. The link uses only what all of them share. */
const MCP_VERSIONS = ["2025-11-25", "2025-06-18", "2025-03-26", "2024-11-05"];
/** How long a session waits for a service that is starting. Past that it goes on without us. */
const PATIENCE_MS = 8000;

const statusOnly: ToolDefinition = {
  name: "status",
  description: "The team's status.",
  inputSchema: { type: "object" },
};

type Call = { name?: string; arguments?: Record<string, unknown>; _meta?: Record<string, string> };

let hasListed = false;
const service = new ServiceLine(() => {
  if (hasListed) claude.notify("notifications/tools/list_changed");
});

const claude = new Peer(process.stdin, process.stdout, (method, params) => {
  switch (method) {
    case "initialize": {
      const wanted = (params as { protocolVersion?: string } | undefined)?.protocolVersion;
      return {
        protocolVersion: MCP_VERSIONS.find((version) => version === wanted) ?? MCP_VERSIONS[0],
        capabilities: { tools: { listChanged: true } },
        serverInfo: { name: "team", version: "1" },
      };
    }
    case "ping":
      return {};
    case "tools/list":
      return listTools();
    case "tools/call":
      return (params as Call).name === HOOK_TOOL ? answerHook(params as Call) : callTool(params as Call);
    default:
      return unknownMethod(method);
  }
});

const patiently = <Value>(work: Promise<Value>): Promise<Value | null> =>
  Promise.race([work.catch(() => null), pause(PATIENCE_MS, null, { ref: false })]);

const textResult = (text: string, isError = false) => ({ content: [{ type: "text", text }], isError });

async function listTools() {
  if (service.project) await patiently(service.connect());
  hasListed = true;
  return { tools: service.tools ?? [service.project ? statusOnly : setupTool] };
}

async function answerHook({ arguments: args = {} }: Call) {
  const fallback = hookOutput(String(args.event), standingReply(args.event, args.tool));
  const hasService = service.isConnected || service.project !== null;
  if (!hasService && !service.gatedProject) return textResult(fallback);
  if (args.event === "PermissionRequest") return textResult(await awaitOwner({ ...args, id: randomUUID() }));
  const reply = hasService ? await patiently(service.request("hook", args)) : null;
  if (typeof reply === "string") return textResult(reply);
  const isForGate = args.event === "PreToolUse" && !String(args.tool).startsWith(TOOL_PREFIX);
  return textResult((isForGate && (await judgeOffline(args, service.gatedProject?.root))) || fallback);
}

/** Claude Code shows its dialog meanwhile, so this may wait for as long as the owner takes. */
async function awaitOwner(args: object): Promise<string> {
  return String(await service.request("hook", args, Number.POSITIVE_INFINITY).catch(() => ""));
}

async function callTool({ name = "", arguments: args = {}, _meta }: Call) {
  try {
    if (name === setupTool.name && !service.project) service.beginSetup();
    const call: ToolCall = { id: randomUUID(), name, args, call: _meta?.["claudecode/toolUseId"] };
    return textResult(String(await service.request("tool", call)));
  } catch (error) {
    const stopped = "Nothing was done: the owner has stopped the team's service. They can run `chief service start`.";
    return textResult(error instanceof Stopped ? stopped : messageOf(error), true);
  }
}

announceLink();
process.on("exit", withdrawAnnouncement);
void claude.closed.then(() => process.exit(0));
void service.keepConnected();
