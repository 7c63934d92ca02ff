// Brings the agent's own permission dialogs and refusals into the round.

import { dirname } from "node:path";
import type { HookOf, HookReply, ToolUse } from "../../agent/hook.ts";
import { realPath } from "../../project/files.ts";
import { imagesFolder } from "../../project/images.ts";
import { plead } from "../../team/authority/approvals.ts";
import type { Team } from "../../team/core/draft.ts";
import type { MemberSession } from "../../team/core/records/sessions.ts";
import { clip } from "../../team/core/text.ts";
import { HOUR } from "../../team/core/time.ts";
import { dialogShown } from "../../team/questions/dialogs.ts";
import * as notes from "../../writing/model/hook-notes.ts";
import { shortenedArguments } from "../../writing/owner/authority/arguments.ts";
import type { Service } from "../runtime/service.ts";
import { withEffect } from "./effects.ts";
import { whyStopped } from "./frozen.ts";
import { judge } from "./judging.ts";

/** An agent's hook for a dialog has to stay open for as long as this. */
const DIALOG_LIMIT_MS = 24 * HOUR;

/** The agent's own check has refused a call, and would tell nobody but the member. The owner's yes lets it past that. */
export async function mirrorRefusal(
  service: Service,
  session: MemberSession,
  { use, reason }: HookOf<"refused">,
): Promise<HookReply> {
  const judgement = await judge(service, session, use);
  if (judgement.kind === "forbidden") return {};
  const call = await withEffect(service, session, use, judgement);
  service.engine.run(plead, {
    session: session.id,
    call,
    plea: { from: "agent", text: clip(reason, 300), risk: false },
  });
  return {};
}

/** The owner who has pasted a picture has asked for it to be looked at. The agent only sees a file outside the project. */
const readsPastedImage = ({ project }: Service, { kind, paths: [path, another] }: ToolUse): boolean =>
  kind === "read" &&
  path !== undefined &&
  !another &&
  dirname(realPath(path)) === realPath(imagesFolder(project.stateDir));

/** Stays open while the agent shows its own dialog. Whichever the owner answers first, that or the question, counts. */
export async function mirrorDialog(
  service: Service,
  session: MemberSession,
  { use, print, id }: HookOf<"permission_dialog">,
): Promise<HookReply> {
  if (readsPastedImage(service, use)) return { dialog: { behavior: "allow" } };
  const { engine } = service;
  const { tool, input, folder } = use;
  const text = use.kind === "command" ? use.text : shortenedArguments(input);
  const number = engine.run(dialogShown, { session: session.id, tool, text, folder, print }, id);
  const outcomeIn = (team: Team) => team.get("questions", String(number)).outcome;
  const isStopped = (team: Team) => whyStopped(team, session.member, use);
  await engine.until((team) => outcomeIn(team) || isStopped(team), DIALOG_LIMIT_MS);
  const message = isStopped(engine.team);
  if (message) return { dialog: { behavior: "deny", message } };
  const outcome = outcomeIn(engine.team);
  if (outcome?.kind !== "answered") return {};
  if (outcome.verdict !== "no") return { dialog: { behavior: "allow" } };
  return { dialog: { behavior: "deny", message: notes.ownerDeclined(engine.team.get("words", outcome.words)) } };
}
