// Shows alerts on the desktop.

import { basename } from "node:path";
import { messageOf } from "../../project/files.ts";
import type { News } from "../../team/core/records/mail.ts";
import { same } from "../../team/core/text.ts";
import { alertEnded } from "../../team/owner/alerts.ts";
import { dailyRecapSince, recapSince, recapWritten } from "../../team/owner/recap.ts";
import { alertText, outageText } from "../../writing/owner/alerts.ts";
import { outagePush } from "../../writing/owner/phone.ts";
import { recapLines } from "../../writing/owner/work/recap.ts";
import { pushOnce } from "../phone/push.ts";
import { describeFailure } from "../runtime/failures.ts";
import { languageIn, type Service } from "../runtime/service.ts";

/** Shows an alert on the desktop, without what has been dealt with in the meantime. The phone has retries of its own. */
export async function sendAlert({ engine, project, notify }: Service, about: readonly News[]): Promise<void> {
  const { team } = engine;
  const alerts = team.values.alerts.filter((alert) => alert.isSending && about.some((it) => same(it, alert.about)));
  if (alerts.length === 0) return;
  const notice = {
    ...alertText(team, basename(project.root), alerts),
    isUrgent: alerts.some((it) => it.trigger === "notifyRisk"),
  };
  const failure = await notify(notice).then(() => null, messageOf);
  engine.run(alertEnded, { about, failure: team.values.phone ? null : failure });
}

/** Every other alert is stored before it leaves, which is just what may be failing. So this one gets a single try. */
export function warnOfOutage(service: Service, cause: unknown): void {
  const { engine, project, notify, log } = service;
  const { charter, phone } = engine.team.values;
  if (!charter?.settings.notifyRisk) return;
  const [name, language] = [basename(project.root), languageIn(engine.team)];
  const { title, body } = outageText(name, language);
  const logFailure = (error: unknown) => log("The warning of an outage did not leave", error);
  notify({ title, body: `${body}\n${describeFailure(service, cause)}`, isUrgent: true }).catch(logFailure);
  if (phone) pushOnce(service, phone, "outage", outagePush(name, language, phone.titlesOnly)).catch(logFailure);
}

export async function writeRecap({ engine }: Service): Promise<void> {
  const { team } = engine;
  engine.run(recapWritten, recapLines(team, recapSince(team, dailyRecapSince(team))));
}
