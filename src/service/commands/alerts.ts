// The test notification, for the `chief` command and the desk. A chat uses the same parts.

import { basename } from "node:path";
import type { Arguments } from "../../api/commands.ts";
import type { AlertsJson } from "../../api/desk-views.ts";
import { messageOf } from "../../project/files.ts";
import { system } from "../../project/system/index.ts";
import type { Team } from "../../team/core/draft.ts";
import { refuse } from "../../team/core/refusal.ts";
import { areAlertsSettled, testAlertAnswered, testAlertSent } from "../../team/owner/alert-test.ts";
import { alertTestWords } from "../../writing/owner/alert-test.ts";
import { describeProblem } from "../../writing/owner/problems.ts";
import { inSentences } from "../../writing/render/catalogue.ts";
import { type Block, bullets, paragraph } from "../../writing/render/document.ts";
import type { Service } from "../runtime/service.ts";
import type { Reply, Request } from "./request.ts";

export function alertsJson(team: Team): AlertsJson {
  const { alertTest: test, alertFailure: why } = team.values;
  const { language } = team.charter.settings;
  const t = alertTestWords(language);
  const needsFix = test?.state === "missed" || test?.state === "failed";
  return {
    state: test?.state ?? "untested",
    settled: areAlertsSettled(team),
    text: test?.state === "failed" ? t.failed(test.why) : t.states[test?.state ?? "untested"],
    fix: needsFix ? t.fixes[system.name] : [],
    problem: why && describeProblem({ kind: "alert_failed", why }, language),
  };
}

/** One try, at once and whatever the quiet hours: the owner is waiting for it. */
export async function sendTestAlert({ engine, project, notify }: Service): Promise<void> {
  const t = alertTestWords(engine.team.charter.settings.language);
  const notice = { title: t.title(basename(project.root)), body: t.body, isUrgent: false };
  engine.run(testAlertSent, await notify(notice).then(() => null, messageOf));
}

/** How the test stands, and what the owner can do next from where they are. */
export function alertTestBlocks(team: Team, place: "inTerminal" | "inChat"): Block[] {
  const { language } = team.charter.settings;
  const t = alertTestWords(language);
  const { state, text, fix } = alertsJson(team);
  switch (state) {
    case "untested":
      return [paragraph(inSentences(language, text, t.inTerminal.test))];
    case "sent":
      return [paragraph(place === "inChat" ? t.inChat.answer : inSentences(language, text, t.inTerminal.answer))];
    case "seen":
      return [paragraph(text)];
    case "missed":
    case "failed": {
      const next = inSentences(language, t[place].again, team.values.phone ? null : t.orPhone);
      return [paragraph(text), bullets(fix), paragraph(next)];
    }
  }
}

function describeAlerts({ engine: { team } }: Request): Reply {
  const json = alertsJson(team);
  return { json, blocks: alertTestBlocks(team, "inTerminal"), warning: json.problem ?? undefined };
}

export const alertCommands = {
  alerts: describeAlerts,

  async alertsTest(request: Request) {
    if (!request.isOwner) refuse({ code: "under_session" });
    await sendTestAlert(request);
    return describeAlerts(request);
  },

  alertsAnswer(request: Request, { answer }: Arguments<"alertsAnswer">) {
    request.asOwner(testAlertAnswered, answer);
    return describeAlerts(request);
  },
};
