// Sets a team up once the owner has confirmed its charter.

import { askForCharterFile } from "../authority/amendments.ts";
import { checkNames } from "../charter/charter.ts";
import type { Draft } from "../core/draft.ts";
import type { Session } from "../core/records/sessions.ts";
import { type ChatSetup, Part, type Proposal, topics } from "../core/records/setup.ts";
import { refuse } from "../core/refusal.ts";
import { seatChat } from "../sessions/joining.ts";
import { isChief, running, seat, seatByName, sessionOf } from "../sessions/roster.ts";
import { changedParts, partsOf, topicOf } from "./changes.ts";
import { answerOffer } from "./offer.ts";
import { answerProposal } from "./proposal.ts";

/**
 * A session can only propose. The charter takes effect on what the owner then types in that chat. What the session
 * changes needs their yes again, and what it leaves alone stays accepted.
 */
export function proposeInChat(team: Draft, input: Pick<ChatSetup, "session" | "proposal" | "newcomer">): void {
  const { charter, setup } = team.values;
  if (charter) refuse({ code: "team_exists" });
  checkNames(input.proposal.charter);
  const earlier = setup?.session === input.session ? setup : null;
  const changed = earlier ? changedParts(earlier.proposal, input.proposal) : Part.options;
  const reopened = changed.map(topicOf);
  const unanswered = topics.filter((it) => reopened.includes(it) || earlier?.proposal.unanswered.includes(it));
  const isTranslated = earlier?.proposal.charter.settings.language !== input.proposal.charter.settings.language;
  const proposed = isTranslated ? partsOf(unanswered) : [...new Set([...(earlier?.proposed ?? []), ...changed])];
  team.set({
    setup: {
      ...input,
      proposal: { ...input.proposal, unanswered },
      proposedAt: team.now,
      offer: null,
      proposed,
      changed: earlier?.changed.filter((it) => !changed.includes(it)) ?? [],
      unclear: earlier?.unclear.filter((it) => !reopened.includes(it)) ?? [],
    },
  });
}

export function takeSetupAnswers(team: Draft, session: Session, typed: string, at: number): void {
  const { setup, charter } = team.values;
  if (setup?.session !== session.id || at < setup.proposedAt) return;
  if (charter) {
    answerOffer(team, typed, at);
    return;
  }
  const { proposal, changed, unclear } = answerProposal(setup.proposal, typed, setup.newcomer);
  team.set({ setup: { ...setup, proposal, changed, unclear, proposed: [] } });
  if (proposal.unanswered.length > 0) return;
  establish(team, proposal);
  // The desktop app cannot show a chief that runs in the background, and its owner may have no terminal.
  const { chief } = team.charter.settings;
  const host = team.get("sessions", session.id);
  if (host.appChat && host.member === null && !sessionOf(team, chief)) seatChat(team, host, chief);
}

export function establish(team: Draft, { charter, seats, commit, sendWorkerLine }: Omit<Proposal, "unanswered">): void {
  if (team.values.charter) refuse({ code: "team_exists" });
  checkNames(charter);
  team.set({ charter });
  team.journal({ kind: "team_set_up", member: null });
  askForCharterFile(team, null, { isSetup: true });
  if (commit) team.effects.push({ kind: "commit_docs" });
  for (const { member, session: id } of seats) {
    const session = team.find("sessions", id);
    if (session && running(session)) seat(team, session, member);
  }
  seatByName(team);
  // Otherwise a member's brief is due, and comes with its next prompt or tool call.
  if (sendWorkerLine) return;
  for (const session of team.open("sessions")) {
    if (session.member && !isChief(team, session)) team.update("sessions", session.id, { brief: "withheld" });
  }
}
