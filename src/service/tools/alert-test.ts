// The test notification from a chat. No schema explains it: each result tells the model its next call.

import * as z from "zod";
import type { Team } from "../../team/core/draft.ts";
import { refuse } from "../../team/core/refusal.ts";
import { testAlertAnswered } from "../../team/owner/alert-test.ts";
import { alertTestBlocks, sendTestAlert } from "../commands/alerts.ts";
import type { Use } from "./tool.ts";

export const AlertStep = z.enum(["test", "seen", "missed"]);
export type AlertStep = z.infer<typeof AlertStep>;

const calls = { act: "`act` with test_alert and `value`", setup: "`setup` with `alert`" };
type Tool = keyof typeof calls;

/** For the model. Empty once there is no more to do. */
export function nextAlertCall({ values: { alertTest } }: Team, tool: Tool): string {
  if (!alertTest || alertTest.state === "seen") return "";
  return alertTest.state === "sent"
    ? `When the owner says whether the test notification appeared, call ${calls[tool]}: seen or missed. `
    : `If the owner wants another test notification, call ${calls[tool]}: test. `;
}

/** Whether words that the owner typed at that time can be about the latest test. */
export const followsTest = ({ values: { alertTest } }: Team, saidAt: number): boolean =>
  alertTest !== null && saidAt > alertTest.at;

/** `hasOwnerSpoken`: since the test was sent. Until then no model can know what they saw. */
export async function takeAlertStep(use: Use, tool: Tool, step: AlertStep, hasOwnerSpoken: boolean): Promise<string> {
  const { service, run, chat } = use;
  if (step === "test") await sendTestAlert(service);
  else if (hasOwnerSpoken) run(testAlertAnswered, step);
  else refuse({ code: "bad_arguments", detail: "the owner has not yet said whether it appeared. End your turn." });
  const { team } = service.engine;
  return `${nextAlertCall(team, tool)}Give the owner just this:\n\n${chat(alertTestBlocks(team, "inChat"))}`;
}
