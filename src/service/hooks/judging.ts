// Puts a member's call to the policy, with what the service knows of that member.
import type { Stats } from "node:fs";
import { join } from "node:path";
import type { ToolUse } from "../../agent/hook.ts";
import { type Caller, isPlainlyFree, type Judgement, judgeCall } from "../../policy/judge.ts";
import type { MemberSession } from "../../team/core/records/sessions.ts";
import { isChief } from "../../team/sessions/roster.ts";
import type { Service } from "../runtime/service.ts";

/** A file is a member's own scratch if it was made, and last changed, while one of its tools ran, and by no other member. */
function isOwnScratch({ engine, observer }: Service, { id }: MemberSession, path: string, stats: Stats): boolean {
  const { team } = engine;
  const isInItsTime = (time: number) => observer.toolRuns.wasRunningAt(id, time, team.now);
  if (![stats.birthtimeMs, stats.mtimeMs].every(isInItsTime)) return false;
  return !team.open("sessions").some((other) => other.id !== id && other.edited.includes(path));
}

function callerOf(service: Service, session: MemberSession): Caller {
  const { engine, agent, project } = service;
  const { settings } = engine.team.charter;
  return {
    home: project,
    policy: settings,
    isChief: isChief(engine.team, session),
    isOwnSetting: agent.isOwnSetting,
    // The service writes its page again.
    isExpendable: (path, stats) =>
      path === join(project.root, settings.pageFile) || isOwnScratch(service, session, path, stats),
  };
}

export const isHarmless = (service: Service, session: MemberSession, use: ToolUse): boolean =>
  isPlainlyFree(use, callerOf(service, session));

export const judge = (service: Service, session: MemberSession, use: ToolUse): Promise<Judgement> =>
  judgeCall(use, callerOf(service, session));
