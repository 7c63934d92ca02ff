// Requests and replies, as text for whoever plays the model.
import { TOOL_PREFIX } from "../claude/hook-replies.ts";
import type { NewsBlock, Tool } from "../stage/endpoint.ts";
import type { ModelReply, Step } from "../stage/steps.ts";
import { withoutBoilerplate } from "./boilerplate.ts";
import type { Exchange, ModelRequest } from "./requests.ts";
import { ALLOWED_TOOLS } from "./sample.ts";

const shortName = (tool: string): string => tool.replace(TOOL_PREFIX, "");
const teamToolsOf = (request?: ModelRequest): Tool[] =>
  request?.tools.filter((tool) => tool.name.startsWith(TOOL_PREFIX)) ?? [];

/** A deferred team tool is not in the request's list, and is only named in the conversation. */
export function callableIn(request: ModelRequest): string[] {
  const mentioned = request.all.match(new RegExp(`${TOOL_PREFIX}\\w+`, "g")) ?? [];
  return [...new Set([...teamToolsOf(request).map((tool) => tool.name), ...mentioned, ...ALLOWED_TOOLS])];
}

const showTool = ({ name, description, input_schema }: Tool): string =>
  `@${shortName(name)}: ${description}\n  ${JSON.stringify({ ...input_schema, $schema: undefined })}`;

function signatureOf({ name, input_schema: { properties = {}, required = [] } = {} }: Tool): string {
  const names = Object.keys(properties).map((it) => (required.includes(it) ? it : `${it}?`));
  return `${name}(${names.join(", ")})`;
}

function showBuiltIns({ tools }: ModelRequest): string {
  const signatures = tools
    .filter(({ name }) => ALLOWED_TOOLS.includes(name) && name !== "SendMessage")
    .map(signatureOf);
  return `Built-in tools: ${signatures.join(" ")} SendMessage(to, summary, message)`;
}

/** All that the model needs to know at first, and after an `earlier` request only the team tools that differ. */
function showTools(request: ModelRequest, earlier: ModelRequest | undefined, folder: string): string[] {
  const [now, before] = [teamToolsOf(request), teamToolsOf(earlier)];
  const changed = now.map(showTool).filter((text) => !before.map(showTool).includes(text));
  const gone = before.filter(({ name }) => !now.some((tool) => tool.name === name)).map(({ name }) => shortName(name));
  return [
    ...(earlier ? [] : [`Working folder: ${folder}`, showBuiltIns(request)]),
    ...(changed.length > 0 ? [earlier ? "--- new or changed team tools ---" : "--- team tools ---", ...changed] : []),
    ...(gone.length > 0 ? [`--- team tools that are gone: ${gone.join(", ")} ---`] : []),
  ];
}

function showBlock({ text, resultOf, isError }: NewsBlock): string[] {
  if (resultOf) return [`--- ${isError ? "error from" : "result of"} ${shortName(resultOf)} ---`, text];
  const ours = withoutBoilerplate(text);
  return ours ? ["---", ours] : [];
}

export const showRequest = (request: ModelRequest, earlier: ModelRequest | undefined, folder: string): string =>
  [
    `=== request from ${request.member} ===`,
    ...showTools(request, earlier, folder),
    ...request.blocks.flatMap(showBlock),
  ].join("\n");

const showStep = (step: Step): string =>
  "text" in step ? step.text : `@${shortName(step.tool)} ${JSON.stringify(step.input)}`;

function showReply(reply: ModelReply | null): string {
  if (!reply) return "=== no reply yet ===";
  if ("status" in reply) return `=== failed with ${reply.status}: ${reply.message} ===`;
  return ["=== reply ===", ...("steps" in reply ? reply.steps : [reply]).map(showStep)].join("\n");
}

/** The request that the same conversation sent before this one. */
export function requestBefore(request: ModelRequest, exchanges: readonly Exchange[]): ModelRequest | undefined {
  const own = exchanges.map((it) => it.request).filter((it) => it.session === request.session);
  return own[own.indexOf(request) - 1];
}

export const showExchanges = (member: string, exchanges: readonly Exchange[], folder: string): string =>
  exchanges
    .filter(({ request }) => request.member === member)
    .map(({ request, reply }) => {
      const shown = showRequest(request, requestBefore(request, exchanges), folder);
      return `${shown}\n${showReply(reply)}\n[sent at ${new Date(request.at).toISOString()}, ${request.bytes} bytes]`;
    })
    .join("\n\n");
