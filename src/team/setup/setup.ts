// Sets a team up once the owner has confirmed its charter.
import { askForCharterFile } from "../authority/amendments.ts";
import { checkNames } from "../charter/charter.ts";
import { SERVICE } from "../charter/names.ts";
import type { Draft } from "../core/draft.ts";
import type { Session } from "../core/records/sessions.ts";
import type { ChatSetup, Proposal } from "../core/records/setup.ts";
import { refuse } from "../core/refusal.ts";
import { queueMessage } from "../mail/messages.ts";
import { isChief, running, seat, seatByName } from "../sessions/roster.ts";
import { answerProposal } from "./proposal.ts";

/** A session can only propose. The charter takes effect on what the owner then types in that chat. */
export function proposeInChat(team: Draft, setup: Omit<ChatSetup, "proposedAt">): void {
  if (team.values.charter) refuse({ code: "team_exists" });
  checkNames(setup.proposal.charter);
  team.set({ setup: { ...setup, proposedAt: team.now } });
}

export function takeSetupAnswers(team: Draft, session: Session, typed: string, at: number): void {
  const { setup, charter } = team.values;
  if (charter || setup?.session !== session.id || at < setup.proposedAt) return;
  const proposal = answerProposal(setup.proposal, typed, setup.newcomer);
  if (!proposal) return;
  team.set({ setup: { ...setup, proposal } });
  if (proposal.unanswered.length === 0) establish(team, proposal);
}

/** The ntfy server that the owner asked for in a chat's setup, once. */
export function takePhoneWish(team: Draft): string | null {
  const { setup } = team.values;
  if (!setup?.proposal.phone) return null;
  const { phone, ...proposal } = setup.proposal;
  team.set({ setup: { ...setup, proposal } });
  return phone;
}

export function establish(
  team: Draft,
  { charter, seats, commit, sendWorkerLine }: Omit<Proposal, "topics" | "unanswered">,
): void {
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
  for (const session of team.open("sessions")) {
    if (!session.member || isChief(team, session)) continue;
    team.update("sessions", session.id, { brief: sendWorkerLine ? "given" : "withheld" });
    if (sendWorkerLine) queueMessage(team, SERVICE, session.member, { kind: "worker_line" });
  }
}
