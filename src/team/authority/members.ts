// What follows when a member leaves the team or is renamed.
import type { Draft } from "../core/draft.ts";
import { endChatter } from "../mail/chatter.ts";
import { dropMessage } from "../mail/messages.ts";
import { closeQuestion } from "../questions/questions.ts";
import { endRestart } from "../recovery/restarts.ts";
import { sessionOf, unseat } from "../sessions/roster.ts";
import { closeAssignment } from "../work/assignments.ts";

/** Closes everything that a member who left the team had open. Its session carries on as a guest. */
export function dismissMember(team: Draft, name: string): void {
  const session = sessionOf(team, name);
  if (session) unseat(team, session);
  for (const message of team.open("messages")) if (message.to === name) dropMessage(team, message);
  for (const { from, number } of team.open("questions"))
    if (from === name) closeQuestion(team, number, null, "asker_left");
  for (const it of team.open("assignments")) if (it.member === name || it.from === name) closeAssignment(team, it);
  for (const it of team.open("handoffs"))
    if (it.to === name) team.update("handoffs", it.id, { route: { kind: "done" } });
  for (const it of team.open("reports"))
    if (it.next === name) team.update("reports", it.id, { next: null, isHandingOn: false });
  for (const it of team.open("restarts")) if (it.member === name) endRestart(team, it, "cancelled");
  team.set({ starts: team.values.starts.filter((it) => it.member !== name) });
  endChatter(team, name);
}

export function renameMember(team: Draft, from: string, to: string): void {
  const session = sessionOf(team, from);
  const lineage = team.find("lineages", from);
  if (session) team.update("sessions", session.id, { member: to });
  team.set({ frozen: team.values.frozen.map((it) => (it.member === from ? { ...it, member: to } : it)) });
  team.set({ starts: team.values.starts.map((it) => (it.member === from ? { ...it, member: to } : it)) });
  if (lineage) team.put("lineages", { ...lineage, id: to });
  for (const it of team.open("restarts")) if (it.member === from) team.update("restarts", it.id, { member: to });
  for (const it of team.open("messages")) if (it.to === from) team.update("messages", it.id, { to });
  for (const it of team.open("questions")) if (it.from === from) team.update("questions", it.id, { from: to });
  for (const it of team.open("assignments")) if (it.member === from) team.update("assignments", it.id, { member: to });
}
