// Checks a request's arguments, and reads them as an owner's action.
import type * as z from "zod";
import type { actionArguments } from "../../api/commands.ts";
import type { Language, Member } from "../../team/core/records/charter.ts";
import { refuse } from "../../team/core/refusal.ts";
import { checkText, fold } from "../../team/core/text.ts";
import type { Action } from "../../team/owner/actions.ts";
import { makePermission, scopeKinds } from "../../writing/charter/permissions.ts";
import { readSetting, settingCalled } from "../../writing/charter/settings.ts";
import { newcomer } from "../../writing/owner/setup/setup.ts";
import { tidy } from "../../writing/render/safe-text.ts";

export function parseArguments<Schema extends z.ZodType>(schema: Schema, args: unknown): z.infer<Schema> {
  const parsed = schema.safeParse(args);
  if (parsed.success) return parsed.data;
  const detail = parsed.error.issues.map((issue) => `${issue.path.join(".")}: ${issue.message}`).join("; ");
  return refuse({ code: "bad_arguments", detail });
}

/** A check is a cell of the charter's table, where spacing is not kept. Only between words does that do no harm. */
export function checkCommand(text: string): string {
  const isChanged = /[\r\n]/.test(text) || text.match(/"[^"]*"|'[^']*'/g)?.some((quoted) => tidy(quoted) !== quoted);
  return isChanged ? refuse({ code: "check_spacing" }) : tidy(text);
}

function settingOf([name, given]: readonly [string, string]) {
  const setting = settingCalled(name) ?? refuse({ code: "unknown_setting", name });
  const text = checkText("value", given).trim();
  const value = readSetting(setting, tidy(text));
  return value === undefined ? refuse({ code: "bad_setting", setting, text }) : [setting, value];
}

export function actionOf(args: z.infer<typeof actionArguments>, language: Language): Action {
  const need = (field: "name" | "session" | "setting" | "value") => checkText(field, args[field] ?? "").trim();
  const member = (): Member => {
    const usual = newcomer(language);
    const [job, model] = [tidy(args.job ?? "") || usual.job, tidy(args.model ?? "") || usual.model];
    return { name: need("name"), job: checkText("job", job), model: checkText("model", model) };
  };
  switch (args.action) {
    case "carry_on":
      return { kind: "carry_on", limitLifted: args.value === "now" };
    case "pause":
      return { kind: "pause" };
    case "freeze":
      return { kind: "freeze", name: args.name === undefined ? null : need("name") };
    case "allow": {
      const { name: member, kind, when, value } = args;
      if (kind && !scopeKinds.includes(fold(kind)))
        refuse({ code: "bad_arguments", detail: `kind: ${scopeKinds.join(", ")}` });
      const permission = makePermission("", { member, kind, when, command: value && tidy(value) });
      return { kind: "allow", sentence: null, scope: (permission ?? refuse({ code: "bad_condition" })).scope ?? {} };
    }
    case "revoke":
      return { kind: "revoke", number: Number(need("value")) };
    case "dismiss":
    case "cancel_restart":
      return { kind: args.action, name: need("name") };
    case "set_check":
    case "remove_check":
      return {
        kind: "check",
        name: tidy(need("name")),
        command: args.action === "set_check" ? checkCommand(need("value")) : null,
      };
    case "add_member":
      return { kind: "add", member: member(), session: args.session || null };
    case "start": {
      const named = args.name?.trim() ? member() : null;
      return { kind: "start", names: named ? [named.name] : [], newcomer: named, settings: {} };
    }
    case "remove_member":
      return { kind: "remove", name: need("name") };
    case "bind":
      return { kind: "bind", name: need("name"), session: need("session") };
    case "set": {
      const given = Object.entries(args.settings ?? {});
      if (given.length === 0 || args.setting !== undefined) given.push([args.setting ?? "", args.value ?? ""]);
      return { kind: "set", settings: Object.fromEntries(given.map(settingOf)) };
    }
  }
}
