// How setup ends in a chat: the hand-over, the offer to start the team, and the test notification.

import type { Session } from "../../team/core/records/sessions.ts";
import type { ChatSetup } from "../../team/core/records/setup.ts";
import { isChief } from "../../team/sessions/roster.ts";
import { offerStart } from "../../team/setup/offer.ts";
import { alertTestWords } from "../../writing/owner/alert-test.ts";
import { absentMembers, handOverBlocks } from "../../writing/owner/setup/hand-over.ts";
import { changeBlocks } from "../../writing/owner/setup/setup.ts";
import { type Block, paragraph } from "../../writing/render/document.ts";
import { alertTestBlocks, sendTestAlert } from "../commands/alerts.ts";
import { startProgress } from "../commands/start.ts";
import type { Service } from "../runtime/service.ts";
import { type AlertStep, followsTest, nextAlertCall, takeAlertStep } from "./alert-test.ts";
import type { Use } from "./tool.ts";

const NOT_STARTED =
  'Setup is done, and nobody was started. If the owner wants the team started, ask them to say "start the team", and then call this tool again.';

/** Setup's last lines: the test notification, which is sent once. */
async function testAlerts(service: Service, session: Session): Promise<{ next: string; blocks: Block[] }> {
  if (!service.engine.team.values.alertTest) await sendTestAlert(service);
  const { team } = service.engine;
  const next = nextAlertCall(team, session.member === null ? "setup" : "act");
  const isWorker = session.member !== null && !isChief(team, session);
  if (!isWorker) return { next, blocks: alertTestBlocks(team, "inChat") };
  // A worker's chat has neither tool from here on.
  const { tellChief } = alertTestWords(team.charter.settings.language).inChat;
  const isSent = team.values.alertTest?.state === "sent";
  return { next: "", blocks: isSent ? [paragraph(tellChief)] : alertTestBlocks(team, "inTerminal") };
}

/** What follows the owner's yes to the charter: the hand-over, and then their answer to its offer. */
export async function finish(
  use: Use,
  { offer, proposal, changed }: ChatSetup,
  hasArguments: boolean,
): Promise<string> {
  const { service, session, run, chat } = use;
  const { engine } = service;
  if (offer?.state === "taken") {
    const { blocks } = await startProgress(service, { names: [], settings: {} }, offer.starting);
    const isUnanswered = engine.team.values.alertTest?.state === "sent";
    const test = isUnanswered ? alertTestBlocks(engine.team, "inChat") : [];
    return `${nextAlertCall(engine.team, "setup")}Give the owner just this:\n\n${chat([...blocks, ...test])}`;
  }
  if (offer?.state === "declined") {
    run(offerStart, null);
    return nextAlertCall(engine.team, "setup") + NOT_STARTED;
  }
  await use.setUp();
  const host = engine.team.get("sessions", session.id);
  const isOffered = host.member === null && absentMembers(engine.team).length > 0;
  if (isOffered) run(offerStart, null);
  const test = await testAlerts(service, host);
  const blocks = [
    ...changeBlocks(proposal, changed),
    ...handOverBlocks(engine.team, { chat: session.id }),
    ...test.blocks,
  ];
  const tooLate = hasArguments ? ", on the owner's own words: your arguments were not used" : "";
  const next = isOffered ? " If they agree to start the team, call this tool once more." : "";
  return `Setup is done${tooLate}.${next} ${test.next}Give the owner just this:\n\n${chat(blocks)}`;
}

/** Words about the test are no answer to the offer to start the team, so that stands again. */
export async function stepOfTest(use: Use, { offer }: ChatSetup, step: AlertStep): Promise<string> {
  const { engine } = use.service;
  // Of a guest's words only the answer to the offer is read.
  const { member, latestWords } = engine.team.get("sessions", use.session.id);
  const saidAt = latestWords ? engine.team.get("words", latestWords).at : 0;
  const hasOwnerSpoken = member
    ? followsTest(engine.team, saidAt)
    : engine.team.values.alertTest !== null && offer?.state !== "open";
  const result = await takeAlertStep(use, "setup", step, hasOwnerSpoken);
  if (offer?.state !== "declined") return result;
  engine.run(offerStart, null);
  const { notStarted } = alertTestWords(engine.team.charter.settings.language).inChat;
  return `If they agree to start the team, call this tool without arguments. ${result}\n\n${use.chat([paragraph(notStarted)])}`;
}
