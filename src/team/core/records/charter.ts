// The charter as the service stores it, and how the file in the project differs from that.

import * as z from "zod";
import { permissionModes, settingKeys, defaultSettings as usual } from "../default-settings.ts";
import { flag, lastTime, list, listOrEmpty, ofKind } from "./fields.ts";
import { Budget, Price } from "./spending.ts";

export const Language = z.enum(["en", "zh-TW"]);
export type Language = z.infer<typeof Language>;

export const Member = z.object({ name: z.string(), job: z.string(), model: z.string() });
export type Member = z.infer<typeof Member>;

/** A command that a report may name as its proof. The service runs it, with no sandbox. */
export const Check = z.object({ name: z.string(), command: z.string() });
export type Check = z.infer<typeof Check>;

/** What the facts about a commit must say for it to go out under a permission. */
export const Condition = z.enum(["reviewed", "tested"]);
export type Condition = z.infer<typeof Condition>;

/** What code can check of a permission. With neither a kind nor a command it lets nothing through the gate. */
export const Scope = z.object({
  member: z.string().exactOptional(),
  kind: z.string().exactOptional(),
  when: list(Condition).exactOptional(),
  command: z.string().exactOptional(),
});
export type Scope = z.infer<typeof Scope>;

/** A standing permission: the owner's own sentence, kept as written. */
export const Permission = z.object({ sentence: z.string(), scope: Scope.exactOptional() });
export type Permission = z.infer<typeof Permission>;

export const PermissionMode = z.enum(permissionModes);

/** In milliseconds. */
const duration = z.number();

const settings = z.object({
  chief: z.string(),
  chiefModel: z.string(),
  language: Language,
  restarts: z.enum(["owner", "chief"]),
  /** For the members that we start: their mode, and whether each worker gets a worktree of its own. */
  permissionMode: PermissionMode,
  worktrees: z.boolean(),
  /** What the chief is woken to tell: every step, finished work too, or only what waits for the owner. */
  updates: z.enum(["all", "finished", "blockers"]),
  notifyFinished: z.boolean(),
  notifyBlocked: z.boolean(),
  notifyRestart: z.boolean(),
  notifyRisk: z.boolean(),
  desk: z.boolean(),
  pageFile: z.string(),
  commitPage: z.boolean(),
  branch: z.string().nullable(),
  commitEvery: duration,
  /** Starts each line that needs an answer. */
  mark: z.string(),
  /** Said when nothing needs the owner. Null: our sentence, in the charter's language. */
  allClear: z.string().nullable(),
  retryAfter: duration,
  digestAfter: duration,
  /** Wake members by ourselves after a usage limit. */
  resume: z.boolean(),
  resumeGrace: duration,
  remindAfter: duration,
  hangAfter: duration,
  loopAfter: z.number(),
  chatterAfter: z.number(),
  /** The command that installs dependencies in our checkout. Empty: none. Null: the project's own are copied. */
  prepare: z.string().nullable(),
  checkLimit: duration,
  alertAgainAfter: duration,
  /** In minutes of the local day. */
  quietHours: z.object({ from: z.number(), to: z.number() }).nullable(),
  /** A restart is due past whichever of these two is less. */
  restartAtTokens: z.number(),
  restartAtPercent: z.number(),
  /** The kinds of command that need the owner. "all" takes in any kind that a later version adds. */
  gate: z.union([z.literal("all"), list(z.string())]),
  /** Tools that need the owner, by name. A name may end in `*`. */
  gatedTools: list(z.string()),
  /** Further commands that need the owner, each a pattern as in a permission's scope. */
  gatedCommands: list(z.string()),
  grantFor: duration,
  dailyBudget: Budget.nullable(),
  /** By model. They go before the agent's own list. */
  prices: z.record(z.string(), Price).readonly(),
  /** A local time, as in "18:00". */
  recapAt: z.string().nullable(),
  /** How long a decision waits before its recommendation is taken. */
  assumeAfter: duration.nullable(),
  stayAwake: z.boolean(),
});
export type Settings = z.infer<typeof settings>;

export const Charter = z.object({
  /** The workers. The chief is a member too, named by the settings. */
  members: list(Member),
  settings: z
    .looseObject({})
    .transform((stored): unknown => ({ ...usual, ...stored }))
    .pipe(settings),
  checks: listOrEmpty(Check),
  permissions: listOrEmpty(Permission),
});
export type Charter = z.infer<typeof Charter>;

/** The defaults of these could let a session do more than the owner chose. */
const neverGuessed = ["chief", "permissionMode", "gatedTools", "gatedCommands", "grantFor", "dailyBudget"];

const isSound = ([key, value]: [string, unknown]): boolean =>
  neverGuessed.includes(key) || settings.partial().safeParse({ [key]: value }).success;

/** For a stored charter with faulty settings, which get their defaults. The file then differs, and the owner is asked. */
export const CharterWithUsualSettings = z
  .looseObject({ settings: z.looseObject({}) })
  .transform((stored): unknown => ({
    ...stored,
    settings: Object.fromEntries(Object.entries(stored.settings).filter(isSound)),
  }))
  .pipe(Charter);

const settingKey = z.enum(settingKeys);
const settingValue = z.union(Object.values(settings.shape));

export const CharterChange = z.discriminatedUnion("kind", [
  ofKind("member_added", { member: Member }),
  ofKind("member_removed", { member: Member }),
  ofKind("member_changed", { member: Member, before: Member }),
  ofKind("setting", { key: settingKey, before: settingValue, after: settingValue }),
  /** `before` is the command that the check had until then. */
  ofKind("check_set", { check: Check, before: z.string().exactOptional() }),
  ofKind("check_removed", { check: Check }),
  ofKind(["permission_added", "permission_removed"], { permission: Permission }),
]);
export type CharterChange = z.infer<typeof CharterChange>;

export const NameProblem = z.object({ code: z.enum(["bad_name", "reserved_name", "name_taken"]), name: z.string() });
export type NameProblem = z.infer<typeof NameProblem>;

const line = z.number();

/** Why a file is no charter. */
export const CharterFault = z.discriminatedUnion("kind", [
  ofKind(["no_team_table", "stray_settings", "conflict_markers", "newer_format", "too_large"], { line }),
  ofKind(["short_row", "bad_scope", "unknown_setting", "repeated_setting"], { line, text: z.string() }),
  ofKind("bad_value", { line, setting: settingKey, text: z.string() }),
  ofKind("bad_name", { line, refusal: NameProblem }),
]);
export type CharterFault = z.infer<typeof CharterFault>;

/** How the file relates to the confirmed charter. Any session or branch switch can change the file, so it has no authority. */
export const CharterFile = z.discriminatedUnion("state", [
  z.object({ state: z.literal("confirmed") }),
  z.object({ state: z.literal("broken"), fault: CharterFault }),
  z.object({ state: z.literal("differs"), changes: list(CharterChange), question: z.number() }),
]);
export type CharterFile = z.infer<typeof CharterFile>;

/** A confirmed change has yet to reach the file, or its commit. */
export const CharterDue = z.object({
  /** The version that the file has. Null: the owner wants it written at once, over whatever is there. */
  inFile: Charter.nullable(),
  /** Setup makes its own commit, if the owner wants one. */
  isSetup: flag,
  since: lastTime,
  triedAt: lastTime,
});
