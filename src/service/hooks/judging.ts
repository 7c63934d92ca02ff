// Puts a member's call to the policy, with what the service knows of that member.
import type { ToolUse } from "../../agent/hook.ts";
import { type Caller, isPlainlyFree, type Judgement, judgeCall } from "../../policy/judge.ts";
import type { MemberSession } from "../../team/core/records/sessions.ts";
import { isChief } from "../../team/sessions/roster.ts";
import type { Service } from "../runtime/service.ts";

const callerOf = ({ engine: { team }, agent, project }: Service, session: MemberSession): Caller => ({
  home: project,
  policy: team.charter.settings,
  isChief: isChief(team, session),
  isOwnSetting: agent.isOwnSetting,
});

export const isHarmless = (service: Service, session: MemberSession, use: ToolUse): boolean =>
  isPlainlyFree(use, callerOf(service, session));

export const judge = (service: Service, session: MemberSession, use: ToolUse): Promise<Judgement> =>
  judgeCall(use, callerOf(service, session));
