import { basename } from "node:path";
import { messageOf } from "../project/files.ts";
import { alertEnded } from "../team/alerts.ts";
import type { News } from "../team/news.ts";
import { same } from "../team/text.ts";
import { alertText } from "../writing/alerts.ts";
import type { Service } from "./context.ts";
import { type Notice, notifyDesktop } from "./desktop.ts";

/** A way to reach the owner. It rejects if it could not. `about` lets a channel offer answers to the questions in it. */
export type Channel = (notice: Notice, about: readonly News[]) => Promise<void>;

const channels: readonly Channel[] = [notifyDesktop];

/** An alert has reached the owner if any channel took it. What has been dealt with in the meantime is left out. */
export async function sendAlert({ engine, project }: Service, about: readonly News[]): Promise<void> {
  const { team } = engine;
  const alerts = team.facts.alerts.filter((alert) => alert.isSending && about.some((it) => same(it, alert.about)));
  if (alerts.length === 0) return;
  const notice = {
    ...alertText(team, basename(project.root), alerts),
    isUrgent: alerts.some((it) => it.trigger === "notifyRisk"),
  };
  const results = await Promise.allSettled(channels.map((channel) => channel(notice, about)));
  const failures = results.flatMap((result) => (result.status === "rejected" ? messageOf(result.reason) : []));
  engine.run(alertEnded, { about, failure: failures.length === results.length ? failures.join("; ") : null });
}
