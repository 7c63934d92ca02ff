// How a rule turns an input down.
import type { CharterFault, NameProblem, Settings } from "./records/charter.ts";
import type { Lapse } from "./records/questions.ts";

/** Why a message is not clearly a list of answers. */
export type Doubt = { kind: "form" | "no_round" } | { kind: "not_open" | "conflict"; number: number };

/** Why an input was turned down. `writing/owner/refusals.ts` has the words for each. */
export type Refusal =
  | { code: "no_team" }
  | { code: "uninstalled" }
  | { code: "team_exists" }
  | { code: "charter_unconfirmed" }
  | { code: "not_our_file"; path: string }
  | { code: "git_busy" | "page_stashed" }
  | { code: "signing_failed"; why: string }
  | { code: "under_session" }
  | { code: "bad_arguments"; detail: string }
  | { code: "empty"; field: string }
  | { code: "too_long"; field: string; limit: number }
  | { code: "unknown_member"; name: string; members: readonly string[] }
  | NameProblem
  | { code: "chief_stays" }
  | { code: "unknown_session"; session: string; running: readonly string[] }
  | { code: "ambiguous_session"; session: string; ids: readonly string[] }
  | { code: "not_a_member" }
  | { code: "chief_only" }
  | { code: "to_self" }
  | { code: "unknown_id"; id: string }
  | { code: "unknown_check"; name: string; checks: readonly string[] }
  | { code: "unknown_permission"; count: number }
  | { code: "check_exists"; name: string; command: string }
  | { code: "page_outdated" | "not_in_change" | "bad_image" | "image_gone" }
  | { code: "change_gone"; why: string }
  | { code: "nothing_to_restart" | "no_restart"; name: string }
  | { code: "just_restarted" }
  | { code: "unknown_job"; id: string; open: readonly string[] }
  | { code: "job_over"; id: string; outcome: "done" | "dropped" }
  | { code: "not_your_job"; id: string; member: string }
  | { code: "job_not_begun" | "job_elsewhere"; id: string }
  | { code: "job_uncommitted"; id: string; path: string }
  | { code: "earlier_work"; id: string; report: string }
  | { code: "job_circle"; ids: readonly string[] }
  | { code: "too_many_jobs"; limit: number }
  | { code: "job_for_chief" | "no_move" | "several_lists" | "all_ticked" }
  | { code: "bad_since"; text: string }
  | { code: "no_words" }
  | { code: "stale_words"; words: string }
  | { code: "words_elsewhere" | "words_withheld"; words: string }
  | { code: "bad_excerpt" | "which_sentence"; words: string; sentences: readonly string[] }
  | { code: "unknown_question"; number: number; open: readonly number[] }
  | { code: "question_closed"; number: number; lapse: Lapse | undefined; why: string | undefined }
  | { code: "bad_condition" }
  | { code: "answered_elsewhere" | "approval_with_note"; number: number }
  | { code: "no_desk" | "not_shared" | "no_phone" | "phone_unprotected" | "phone_token_exposed" }
  | { code: "desk_failed"; why: string }
  | { code: "phone_failed"; why: string; server: string }
  | { code: "bad_sharing"; text: string; addresses: readonly string[] }
  | { code: "check_spacing" | "worktrees_need_git" }
  | { code: "bad_phone_server" | "bad_phone_topic"; text: string }
  | { code: "unknown_device"; id: string; ids: readonly string[] }
  | { code: "not_your_question"; number: number; from: string }
  | { code: "words_before_question"; words: string; number: number }
  | { code: "not_granted"; number: number }
  | { code: "unclear_answer"; doubt: Doubt; open: readonly number[] }
  | { code: "charter_edit_pending"; number: number }
  | { code: "charter_broken"; fault: CharterFault }
  | { code: "unknown_setting"; name: string }
  | { code: "bad_setting"; setting: keyof Settings; text: string };

export class Refused extends Error {
  readonly refusal: Refusal;

  constructor(refusal: Refusal) {
    super(refusal.code);
    this.refusal = refusal;
  }
}

export function refuse(refusal: Refusal): never {
  throw new Refused(refusal);
}

/** Runs a step whose refusal must not undo the rest of its input. The step has to refuse before it changes anything. */
export function isRefused(step: () => void): boolean {
  try {
    step();
    return false;
  } catch (error) {
    if (error instanceof Refused) return true;
    throw error;
  }
}
