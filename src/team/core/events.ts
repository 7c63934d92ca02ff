// The lines of the journal. Each holds a copy of whatever it tells that could change later, so that it stays as it happened.
// `writing/owner/history/journal.ts` has the words.

import * as z from "zod";
import { CharterChange } from "./records/charter.ts";
import { flag, list, ofKind, orNull } from "./records/fields.ts";
import { Place, Verdict } from "./records/mail.ts";
import { Trouble } from "./records/owner.ts";
import { Lapse } from "./records/questions.ts";
import { RestartStep } from "./records/restarts.ts";
import { HaltReason } from "./records/sessions.ts";
import { BudgetState } from "./records/spending.ts";
import { Finding } from "./records/work.ts";

const text = z.string();
const number = z.number();

/** `member` is whom it concerns. */
const event = <const Kind extends string, Shape extends z.ZodRawShape>(kind: Kind | readonly Kind[], shape: Shape) =>
  ofKind(kind, { member: orNull(text), ...shape });

export const Event = z.discriminatedUnion("kind", [
  event("team_set_up", {}),
  event("charter_changed", { changes: list(CharterChange), words: orNull(text) }),
  event("charter_broken", { line: number }),
  event("session_bound", { session: text, name: text }),
  event(["session_resumed", "launched"], {}),
  event("session_renamed", { name: text }),
  event("session_closed", { how: z.enum(["asleep", "exited", "idle_chat"]) }),
  event("session_halted", { reason: HaltReason, why: text.exactOptional() }),
  event("owner_spoke", { words: text, place: Place }),
  event("message_queued", { message: text, from: text }),
  event("message_sent", { message: text, again: flag }),
  event(["message_read", "message_stuck", "message_dropped"], { message: text }),
  event("replied", { message: text, text: text.exactOptional() }),
  /** What a member wrote to the owner in its own chat. */
  event("said", { text }),
  event(["asked", "explained", "assumed", "grant_used"], { number }),
  event("approved_call_ended", { number, worked: z.boolean() }),
  event("withdrawn", { number, why: orNull(text), lapse: Lapse.exactOptional() }),
  /** `to` is the member that was sent the answer. */
  event("answered", { number, verdict: Verdict, choice: orNull(text), words: text, changed: flag, to: orNull(text) }),
  event("answer_unverified", { numbers: list(number) }),
  event("reported", { report: text, summary: text }),
  event("proof_checked", { report: text, holds: z.boolean(), findings: list(Finding).exactOptional() }),
  event("pushed", { report: text, remote: text, branch: text }),
  /** Only in the journals of earlier versions. */
  event("pass_voided", { report: text }),
  event("handed_off", { to: text, handoff: text }),
  event("trouble", { trouble: Trouble }),
  event(["alert_failed", "phone_failed"], { why: text }),
  event("permission_used", { sentence: text, command: text }),
  event("restart_step", { step: RestartStep }),
  event("retired", { name: text }),
  event(["desk_shared", "phone_set"], { isOn: z.boolean() }),
  event("device", { name: text, isSignedIn: z.boolean() }),
  event(["alerted", "dismissed", "paused", "frozen", "planned"], {}),
  event("carried_on", { endsFreeze: flag }),
  event(["job_added", "job_taken", "job_done", "job_dropped", "job_moved"], { job: text }),
  event("jobs_done", { count: number }),
  event("budget", { level: BudgetState.shape.level }),
  event("command_ended", { command: orNull(text) }),
]);
export type Event = z.infer<typeof Event>;
