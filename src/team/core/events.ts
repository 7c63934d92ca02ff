import type { CharterChange } from "../charter/charter.ts";
import type { Place } from "../mail/words.ts";
import type { Verdict } from "../questions/answer-form.ts";
import type { Trouble } from "../recovery/incidents.ts";
import type { RestartStep } from "../recovery/restarts.ts";
import type { HaltReason } from "../sessions/progress.ts";

/** One line of the journal. `member` is whom it concerns. */
export type Event = { member: string | null } & (
  | { kind: "team_set_up" }
  | { kind: "charter_changed"; changes: readonly CharterChange[]; words: string | null }
  | { kind: "charter_broken"; line: number }
  | { kind: "session_bound"; session: string; name: string }
  | { kind: "session_resumed" }
  | { kind: "session_renamed"; name: string }
  | { kind: "session_closed"; how: "asleep" | "exited" }
  | { kind: "session_halted"; reason: HaltReason }
  | { kind: "owner_spoke"; words: string; place: Place }
  | { kind: "message_queued"; message: string; from: string }
  | { kind: "message_sent"; message: string; again: boolean }
  | { kind: "message_read"; message: string }
  | { kind: "message_stuck"; message: string }
  | { kind: "message_dropped"; message: string }
  | { kind: "replied"; message: string }
  | { kind: "asked"; number: number }
  | { kind: "explained"; number: number }
  | { kind: "withdrawn"; number: number; why: string | null }
  | { kind: "answered"; number: number; verdict: Verdict; words: string; changed: boolean }
  | { kind: "answer_unverified"; numbers: readonly number[] }
  | { kind: "reported"; report: string; summary: string }
  | { kind: "proof_checked"; report: string; holds: boolean }
  | { kind: "pass_voided"; report: string }
  | { kind: "handed_off"; to: string; handoff: string }
  | { kind: "trouble"; trouble: Trouble }
  | { kind: "alert_failed" | "phone_failed"; why: string }
  | { kind: "grant_used"; number: number }
  | { kind: "permission_used"; sentence: string; command: string }
  | { kind: "restart_step"; step: RestartStep }
  | { kind: "retired"; name: string }
  | { kind: "desk_shared" | "phone_set"; isOn: boolean }
  | { kind: "device"; name: string; isSignedIn: boolean }
  | { kind: "alerted" }
  | { kind: "dismissed" }
  | { kind: "paused" }
  | { kind: "carried_on" }
  | { kind: "planned" }
);
