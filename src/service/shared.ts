import type * as z from "zod";
import type { actionArguments } from "../api/commands.ts";
import { bookmarkOf } from "../claude/follower.ts";
import { glanceAt, sizeOf } from "../claude/transcript.ts";
import type { Acted, Action } from "../team/actions.ts";
import { type Language, memberNamed } from "../team/charter.ts";
import { standingOf } from "../team/delivery.ts";
import type { Team } from "../team/draft.ts";
import { refuse } from "../team/refusal.ts";
import { memberView } from "../team/status.ts";
import { checkText } from "../team/text.ts";
import { awaitsApproval, permissionsBlock, settingsBlocks, teamBlocks } from "../writing/confirmations.ts";
import { deliveryBlocks } from "../writing/delivery.ts";
import type { Block } from "../writing/document.ts";
import { makePermission, scopeKinds } from "../writing/permissions.ts";
import { roundBlocks } from "../writing/round.ts";
import { tidy } from "../writing/safe-text.ts";
import { peekBlocks } from "../writing/sessions.ts";
import { readSetting, settingCalled } from "../writing/settings.ts";
import { newcomer } from "../writing/setup.ts";
import { sessionJson, statusJson, teamJson } from "../writing/status-json.ts";
import { statusBlocks } from "../writing/status-page.ts";
import type { Service } from "./context.ts";
import { LINK_GRACE_MS } from "./links.ts";
import { checkPasses } from "./proof.ts";

// What a command and the tool of the same name have in common.

export function parseArguments<Schema extends z.ZodType>(schema: Schema, args: unknown): z.infer<Schema> {
  const parsed = schema.safeParse(args);
  if (parsed.success) return parsed.data;
  const detail = parsed.error.issues.map((issue) => `${issue.path.join(".")}: ${issue.message}`).join("; ");
  return refuse({ code: "bad_arguments", detail });
}

/** Gives messages the moment that they need to leave, so that what we say of them is worth saying. */
export async function departure({ engine }: Service, ids: readonly string[]): Promise<Block[]> {
  const hasSettled = (team: Team, id: string) => {
    const message = team.get("messages", id);
    const { state, obstacle } = standingOf(team, message);
    return (
      state !== "queued" ||
      ![null, "busy", "dialog", "holds"].includes(obstacle) ||
      message.attempts.at(-1)?.stage === "failed"
    );
  };
  await engine.until((team) => ids.every((id) => hasSettled(team, id)), LINK_GRACE_MS + 1000);
  return ids.flatMap((id) => deliveryBlocks(engine.team, engine.team.get("messages", id)));
}

export function peekAt(team: Team, name: string) {
  const view = memberView(team, memberNamed(team.charter, name));
  const path = view.session && bookmarkOf(view.session)?.path;
  const lastLines = path && sizeOf(path) ? glanceAt(path).lastLines : [];
  return {
    json: { ...sessionJson(view), lastLines },
    blocks: peekBlocks(view, lastLines, team.charter.settings.language),
  };
}

/** The owner's words, a hand-off or a message, by id. */
export function lookUp(team: Team, wanted: string) {
  const id = wanted.trim().toUpperCase();
  const words = team.find("words", id);
  const handoff = team.find("handoffs", id);
  if (handoff) return { handoff };
  return words ? { words } : { message: team.find("messages", id) ?? refuse({ code: "unknown_id", id: wanted }) };
}

export function actionOf(args: z.infer<typeof actionArguments>, language: Language): Action {
  const need = (field: "name" | "session" | "setting" | "value") => checkText(field, args[field] ?? "").trim();
  switch (args.action) {
    case "carry_on":
      return { kind: "carry_on", limitLifted: args.value === "now" };
    case "pause":
      return { kind: "pause" };
    case "allow": {
      const { scope = {} } = makePermission("", {
        member: args.name,
        kind: args.kind,
        command: args.value && tidy(args.value),
      });
      if (scope.kind && !scopeKinds.includes(scope.kind))
        refuse({ code: "bad_arguments", detail: `kind: ${scopeKinds.join(", ")}` });
      return { kind: "allow", sentence: null, scope };
    }
    case "revoke":
      return { kind: "revoke", number: Number(need("value")) };
    case "dismiss":
      return { kind: "dismiss", name: need("name") };
    case "set_check":
    case "remove_check":
      return {
        kind: "check",
        name: tidy(need("name")),
        command: args.action === "set_check" ? tidy(need("value")) : null,
      };
    case "add_member": {
      const usual = newcomer(language);
      const [job, model] = [tidy(args.job ?? "") || usual.job, tidy(args.model ?? "") || usual.model];
      const member = { name: need("name"), job: checkText("job", job), model: checkText("model", model) };
      return { kind: "add", member, session: args.session || null };
    }
    case "remove_member":
      return { kind: "remove", name: need("name") };
    case "bind":
      return { kind: "bind", name: need("name"), session: need("session") };
    case "set": {
      const setting = settingCalled(need("setting")) ?? refuse({ code: "unknown_setting", name: need("setting") });
      const value = readSetting(setting, tidy(need("value")));
      if (value === undefined) refuse({ code: "bad_setting", setting, text: need("value") });
      return { kind: "set", settings: { [setting]: value } };
    }
  }
}

export const permissionsOf = (team: Team) => ({
  json: team.charter.permissions.map((permission, index) => ({ number: index + 1, ...permission })),
  blocks: [permissionsBlock(team)],
});

/** What to show after an action: the part of the team that it concerns. */
export async function afterAction(service: Service, action: Action, { approval }: Acted) {
  const { engine, observer } = service;
  observer.look();
  if (action.kind === "carry_on") {
    await checkPasses(service);
    await departure(
      service,
      engine.team.open("messages").map((message) => message.id),
    );
  }
  const { team } = engine;
  if (approval !== null)
    return { json: null, blocks: [awaitsApproval(approval, team.charter.settings.language), ...roundBlocks(team)] };
  switch (action.kind) {
    case "carry_on":
    case "pause":
    case "dismiss":
      return { json: statusJson(team), blocks: statusBlocks(team) };
    case "allow":
    case "revoke":
      return permissionsOf(team);
    case "set":
    case "check":
      return { json: team.charter, blocks: settingsBlocks(team) };
    default:
      return { json: teamJson(team), blocks: teamBlocks(team) };
  }
}
