import { text as readAll } from "node:stream/consumers";
import type { Hook, HookReply } from "../agent/hook.ts";
import { connectToService } from "../api/client.ts";
import { configFolder, sessionFolder, sessionPid, withoutSession } from "../claude/environment.ts";
import { answerHook, hookArgumentsOf } from "../claude/hooks.ts";
import { Listing, nameOf, processOf } from "../claude/listing.ts";
import { isClaudeSetting } from "../claude/settings.ts";
import { judgeCall } from "../policy/judge.ts";
import { isOpenToFrozen, type PolicyFile, readPolicyFile } from "../policy/policy-file.ts";
import { findGated, findTeam, type Project } from "../project/locate.ts";
import { sameName } from "../team/charter/names.ts";
import { defaultSettings } from "../team/core/default-settings.ts";
import { FROZEN, forbidden } from "../writing/model/hook-notes.ts";
import { recordsAreGone, serviceIsDown } from "../writing/owner/authority/gate.ts";

// The gate's last line. It runs only when something is broken: a command hook starts it if the session's link
// is dead, and a link starts it with --offline, passing on its own hook's arguments, if it cannot reach the service.

const PATIENCE_MS = 10_000;

async function askService(project: Project, args: unknown): Promise<string> {
  const { peer } = await connectToService(project, {
    config: configFolder(),
    standIn: sessionPid(),
    env: withoutSession(),
  });
  return String(await peer.request("hook", args));
}

/** A session that began while the service was down goes by its process, as after `/clear`, or by its name. */
function memberOf({ members }: PolicyFile, session: string): string | null {
  const listed = new Listing().read([configFolder()]).find((it) => it.sessionId === session);
  const isIt = (member: PolicyFile["members"][number]) =>
    member.session === session ||
    (listed && (member.process === processOf(listed) || sameName(member.name, nameOf(listed))));
  return members.find(isIt)?.name ?? null;
}

/** With no service there is no grant and no numbered question, so the call goes to Claude Code's own prompt. */
async function judgeAlone(project: Project, hook: Hook): Promise<HookReply> {
  if (hook.kind !== "tool_call") return {};
  const policy = readPolicyFile(project);
  const member = policy && memberOf(policy, hook.session);
  if (member === null) return {};
  if (member && policy.frozen.includes(member) && !isOpenToFrozen(hook.use))
    return { decision: { permission: "deny", reason: FROZEN } };
  // Without the file we cannot tell a guest from a member, and gate both.
  const settings = policy ?? defaultSettings;
  const judgement = await judgeCall(hook.use, {
    home: project,
    policy: settings,
    isChief: member === settings.chief,
    isOwnSetting: isClaudeSetting,
  });
  if (judgement.kind === "free") return {};
  if (judgement.kind === "gated") {
    const explain = findTeam(project.root) ? serviceIsDown : recordsAreGone;
    return { decision: { permission: "ask", reason: explain(judgement.call, settings.language) } };
  }
  const workers = policy?.members.filter((it) => it.name !== policy.chief) ?? [];
  return { decision: { permission: "deny", reason: forbidden(judgement.why, workers) } };
}

const project = findGated(sessionFolder());
const payload: unknown = JSON.parse(await readAll(process.stdin));
if (project) {
  const isOffline = process.argv.includes("--offline");
  const args = isOffline ? payload : hookArgumentsOf(payload);
  const giveUp = new Promise<null>((resolve) => setTimeout(resolve, PATIENCE_MS, null));
  const isAlone = isOffline || !findTeam(project.root);
  const reply = isAlone ? null : await Promise.race([askService(project, args).catch(() => null), giveUp]);
  const output = reply ?? (await answerHook(args, (hook) => judgeAlone(project, hook)));
  process.stdout.write(output, () => process.exit(0));
}
