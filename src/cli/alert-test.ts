// The test notification, for an owner who is at the terminal.

import type { AlertsJson } from "../api/desk-views.ts";
import type { Output } from "../api/protocol.ts";
import type { Project } from "../project/locate.ts";
import type { Language } from "../team/core/records/charter.ts";
import { CASUAL_NO, isPlainYes, NO, narrow, whole } from "../team/questions/answer-words.ts";
import { alertsCommand } from "../writing/cli/alerts.ts";
import { askService } from "./client.ts";
import { askLine } from "./prompt.ts";
import { print } from "./terminal.ts";

const saysSeen = whole("(?:yes,? )?(?:i saw it|it did|it appeared)|有|有?看到了?|有出現");
const saysMissed = whole(`(?:${NO}|${CASUAL_NO})(?:[ ,，].*)?|nothing.*|沒有?(?:看到|出現)?`);

/** Null for anything else, which leaves the test unanswered. */
export function readTestAnswer(line: string): "seen" | "missed" | null {
  const text = narrow(line).replace(/^ +|[ .!。]+$/g, "");
  if (isPlainYes(text) || saysSeen.test(text)) return "seen";
  return saysMissed.test(text) ? "missed" : null;
}

const stateIn = ({ json }: Output) => (json as AlertsJson).state;

async function testOnce(project: Project, language: Language): Promise<Output> {
  const sent = await askService(project, "alertsTest", {});
  if (stateIn(sent) === "failed") return sent;
  const answer = readTestAnswer((await askLine(alertsCommand[language].didItAppear)) ?? "");
  return answer ? askService(project, "alertsAnswer", { answer }) : sent;
}

/** Tests until the owner has seen one, or leaves it for later. Returns what it printed last. */
export async function testAlerts(project: Project, language: Language): Promise<Output> {
  for (;;) {
    const output = await testOnce(project, language);
    print({ ...output, text: `\n${output.text}` }, false);
    // A program that fails needs more than a switch turned, so that is not waited for.
    if (stateIn(output) !== "missed") return output;
    if (!isPlainYes((await askLine(alertsCommand[language].sendAnother)) ?? "")) return output;
  }
}
