// Which tools a session is offered, and calling one.

import type { ToolCall, ToolDefinition } from "../../api/protocol.ts";
import type { Team } from "../../team/core/draft.ts";
import type { Session } from "../../team/core/records/sessions.ts";
import { refuse } from "../../team/core/refusal.ts";
import { isChief } from "../../team/sessions/roster.ts";
import { render } from "../../writing/render/document.ts";
import { markIn, type Service } from "../runtime/service.ts";
import { askTool } from "./ask.ts";
import { actTool, answerTool, peekTool, planTool, relayTool, restartTool, sendTool } from "./chief.ts";
import { chiefStatusTool, jobTool } from "./jobs.ts";
import { handoverTool, readTool, reportTool, statusTool, withdrawTool } from "./member.ts";
import { setupTool } from "./setup.ts";
import type { Tool, Use } from "./tool.ts";

const workerTools = [statusTool, askTool, withdrawTool, reportTool, handoverTool, readTool];
const chiefTools = [
  chiefStatusTool,
  relayTool,
  jobTool,
  answerTool,
  sendTool,
  peekTool,
  planTool,
  actTool,
  restartTool,
  handoverTool,
  askTool,
  withdrawTool,
  readTool,
];
/** Of two with one name the chief's comes first, since it does all that the other does. */
const allTools = [...new Set([...chiefTools, ...workerTools, setupTool])];

const definitions = (...tools: Tool[]) => tools.map((it) => it.definition);

const listed = {
  noTeam: definitions(setupTool),
  host: definitions(statusTool, setupTool),
  guest: definitions(statusTool),
  worker: definitions(...workerTools),
  chief: definitions(...chiefTools),
  newChief: definitions(...chiefTools, setupTool),
};

/** Listing only saves the model's context. Who may do what is for the rules to say. */
export function toolsFor(team: Team, session: Session | undefined): readonly ToolDefinition[] {
  if (!team.values.charter) return listed.noTeam;
  const isHost = session !== undefined && team.values.setup?.session === session.id;
  if (!session?.member) return isHost ? listed.host : listed.guest;
  if (!isChief(team, session)) return listed.worker;
  // The turn in which setup made it the chief ends with one more call of that tool.
  return isHost && session.progress.turnAt <= session.memberSince ? listed.newChief : listed.chief;
}

/** A prompt reaches the transcript about 115 ms after its hook, and later on a busy machine. */
const CATCH_UP_MS = 10_000;

export async function callTool(
  service: Service,
  session: Session,
  { id, name, args, call }: ToolCall,
  setUp: Use["setUp"],
): Promise<string> {
  const { engine, observer } = service;
  const tool =
    allTools.find((it) => it.definition.name === name) ??
    refuse({ code: "bad_arguments", detail: `there is no tool "${name}".` });
  const result = await tool.call(
    {
      service,
      session,
      setUp,
      run: (rule, input) => engine.run(rule, input, id),
      catchUp: async (wait) =>
        call !== undefined && observer.catchUpWith(session.id, call, { limitMs: CATCH_UP_MS, ...wait }),
      chat: (blocks) => render(blocks, "chat", markIn(engine.team)),
    },
    args,
  );
  return tool === readTool ? result : withinLimit(result);
}

const LONGEST_RESULT = 9800;

/** A tool leaves whole items out to stay under this. It is for one item that is too long by itself. Only `read` gives all. */
function withinLimit(result: string): string {
  const { read } = new TextEncoder().encodeInto(result, new Uint8Array(LONGEST_RESULT));
  return read === result.length
    ? result
    : `${result.slice(0, read)}\n[Cut. Send the owner to \`chief status\` for the rest.]`;
}
