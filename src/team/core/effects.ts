import type { News } from "../mail/news.ts";
import type { Draft } from "./draft.ts";

/** Work on our two files in the project. */
export type Chore = "write_charter" | "write_page" | "commit_docs" | "commit_page";

/** Work outside the store that a decision calls for. It is stored with the decision and run afterwards. */
export type Effect =
  | { kind: "post"; post: number; session: string }
  | { kind: "verify"; report: string }
  | { kind: "check_passes" }
  | { kind: "inspect" | "stop_old" | "start_new"; restart: string }
  | { kind: "revive"; session: string }
  | { kind: "alert"; about: readonly News[] }
  | { kind: "push"; push: string }
  | { kind: Chore };

/** A failure stays in the status until the same chore succeeds. Setup's commit runs only once, so any later commit stands in for it. */
export function choreEnded(team: Draft, { chore, failure }: { chore: Chore; failure: string | null }): void {
  const key = chore === "commit_docs" ? "commit_page" : chore;
  const { [key]: before = null, ...others } = team.values.failures;
  if (before !== failure) team.set({ failures: failure === null ? others : { ...others, [key]: failure } });
}
