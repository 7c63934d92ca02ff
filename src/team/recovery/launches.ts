// What a member is launched with, and the inputs with which the launch reports back.
import { mayBeWider } from "../charter/modes.ts";
import type { Draft, Team } from "../core/draft.ts";
import type { Session } from "../core/records/sessions.ts";
import { clip } from "../core/text.ts";
import { restartOf } from "../sessions/changeover.ts";
import { isSpoilt } from "../sessions/progress.ts";
import { running, sessionOf } from "../sessions/roster.ts";
import { startOf, updateStart } from "../sessions/starts.ts";
import { folderFor } from "./restarts.ts";

/** A background session for a member. It gets no prompt: one would be recorded as typed by the owner. */
export type Launch = {
  name: string;
  /** Null if it has no work in any folder yet. */
  folder: string | null;
  /** The charter's, for when no earlier session has shown another. Null: the agent's usual one. */
  model: string | null;
  /** "own" is whatever a session of the owner's would have there. Null: what `old` was launched with, or if that is not known, one that asks. */
  mode: string | null;
  /** A session of this name that was begun in that folder from this time on is ours, and must not be begun again. */
  since: number;
} & ({ resumes: true; old: Session } | { resumes: false; old: Session | null });

const LONGEST_FAILURE = 400;

export const isBlank = ({ progress }: Session): boolean => progress.lastAt === 0;

/** The owner has chosen another mode since we last launched it. */
function hasNewMode(team: Team, member: string): boolean {
  const { isKept, mode } = startOf(team, member);
  return isKept && mode !== team.charter.settings.permissionMode;
}

/** Only a new choice of the owner's can make it wider than what the member last had. */
function modeFor(team: Team, member: string, old: Session | null): Launch["mode"] {
  const chosen = team.charter.settings.permissionMode;
  if (!old || hasNewMode(team, member)) return chosen;
  const had = old.permissionMode;
  if (had === null) return startOf(team, member).isKept && old.kind !== "background" ? chosen : null;
  return chosen === "own" || mayBeWider(chosen, had) ? had : chosen;
}

export function canResume(team: Team, member: string, session: Session): boolean {
  if (isBlank(session) || isSpoilt(session.progress.halt?.reason)) return false;
  if (startOf(team, member).lost === session.id) return false;
  // A background session is resumed with the options that it was launched with.
  const mode = modeFor(team, member, session);
  const keepsMode = session.permissionMode === null ? !hasNewMode(team, member) : mode === session.permissionMode;
  return session.kind !== "background" || keepsMode;
}

function modelOf({ charter: { members, settings } }: Team, member: string): string | null {
  const model = member === settings.chief ? settings.chiefModel : members.find((it) => it.name === member)?.model;
  return model === undefined || model === "default" ? null : model;
}

/** Null if the launch is no longer wanted, or may have been made already. So an effect that is replayed launches nothing. */
export function launchBegins(team: Draft, member: string): Launch | null {
  const { launch, since } = startOf(team, member);
  if (!launch || launch.hasBegun) return null;
  updateStart(team, member, { launch: { ...launch, hasBegun: true } });
  const old = sessionOf(team, member) ?? null;
  const restart = restartOf(team, member);
  const common = { name: member, model: modelOf(team, member), mode: modeFor(team, member, old), since };
  if (launch.resumes && old) return { ...common, resumes: true, old, folder: old.folder };
  if (restart?.step === "starting")
    return { ...common, resumes: false, old, folder: folderFor(team, restart), since: restart.at };
  return { ...common, resumes: false, old, folder: old && !old.inMainCheckout ? old.folder : null };
}

/** The owner who asked for it gets the failure in their reply. From then on it is tried only for work that waits. */
export function launchFailed(team: Draft, { member, why }: { member: string; why: string }): void {
  if (running(sessionOf(team, member)) && !restartOf(team, member)) return;
  updateStart(team, member, { launch: null, askedAt: 0, failure: clip(why, LONGEST_FAILURE) });
  team.markPageStale();
}

/** Nothing was launched, so it does not count as a try. A fresh session comes next. */
export function conversationLost(team: Draft, { member, session }: { member: string; session: string }): void {
  updateStart(team, member, { launch: null, lost: session, triedAt: startOf(team, member).triedAt.slice(0, -1) });
}
