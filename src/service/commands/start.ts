// Reads a request to start members, and answers it once they run.
import type { Arguments } from "../../api/commands.ts";
import { commitId } from "../../project/git/commits.ts";
import type { Team } from "../../team/core/draft.ts";
import { refuse } from "../../team/core/refusal.ts";
import type { Action } from "../../team/owner/actions.ts";
import { isStarting, membersNamed } from "../../team/recovery/starting.ts";
import { running, sessionOf } from "../../team/sessions/roster.ts";
import { readSetting } from "../../writing/charter/settings.ts";
import { startBlocks, startJson } from "../../writing/owner/starting.ts";
import { LINK_GRACE_MS } from "../runtime/links.ts";
import type { Service } from "../runtime/service.ts";

type StartAction = Extract<Action, { kind: "start" }>;

/** Many sessions on few cores take a while. Those that take longer still come after the reply. */
const STARTING_MS = 45_000;

export async function startActionOf({ project }: Service, args: Arguments<"start">): Promise<StartAction> {
  const { names, mode, worktrees } = args;
  const permissionMode = mode === undefined ? null : readSetting("permissionMode", mode);
  if (permissionMode === undefined) refuse({ code: "bad_setting", setting: "permissionMode", text: mode ?? "" });
  if (worktrees && !(project.gitDir && (await commitId(project.root, "HEAD")))) refuse({ code: "worktrees_need_git" });
  const settings = { ...(permissionMode && { permissionMode }), ...(worktrees !== undefined && { worktrees }) };
  return { kind: "start", names, newcomer: null, settings };
}

/** `starting` are the members that this request launches. Another request may be launching the rest. */
export async function startProgress(
  { engine }: Service,
  action: Pick<StartAction, "names" | "settings">,
  starting: readonly string[],
) {
  const wanted = membersNamed(engine.team, action.names);
  await engine.until((team) => !wanted.some((member) => isStarting(team, member)), STARTING_MS);
  const isLinking = (team: Team) => starting.some((member) => running(sessionOf(team, member))?.linked === false);
  await engine.until((team) => !isLinking(team), LINK_GRACE_MS);
  const request = { wanted, starting, settings: action.settings };
  return { json: startJson(engine.team, request), blocks: startBlocks(engine.team, request) };
}
