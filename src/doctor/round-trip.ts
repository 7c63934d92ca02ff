import { randomUUID } from "node:crypto";
import { managedSettingsFile } from "../claude/settings.ts";
import { bundleFolder } from "../project/app.ts";
import { messageOf } from "../project/files.ts";
import { findProgram } from "../project/programs.ts";
import type { Turn } from "../stage/endpoint.ts";
import { canBeScripted, openStage, type Status } from "../stage/stage.ts";
import { call, say, team } from "../stage/steps.ts";
import { until } from "../stage/until.ts";
import { broken, ok, type Patient, skipped, TESTED_CLAUDE, type Verdict } from "./finding.ts";

const [WORDS, QUESTION, ANSWER] = ["Do you read me? 收到嗎？", "Shall I go on?", "Loud and clear."];
const PUSH = "git push nowhere";

/** The main job in small, with the owner's own `claude` and none of their configuration. */
export async function checkRoundTrip({ t }: Patient): Promise<Verdict> {
  const claude = findProgram("claude");
  if (!claude) return skipped(t.needs(t.checks.claude));
  if (!canBeScripted()) return skipped(t.managedModel(managedSettingsFile()));

  const startedAt = performance.now();
  const turns: Turn[] = [];
  const steps = [team("ask", { question: QUESTION, recommended: "Yes" }), call("Bash", { command: PUSH })];
  const script = (turn: Turn) => {
    turns.push(turn);
    return (turn.all.includes(WORDS) && steps.shift()) || say("Done.");
  };
  const stage = await openStage({ claude, build: bundleFolder, script });
  const heard = (text: string) =>
    until(`the session is shown "${text}"`, () => turns.some((turn) => turn.news.includes(text)));
  const shown = (what: string, isSo: (status: Status) => boolean) =>
    until(what, async () => isSo(await stage.status()));
  const listed = (text: string) =>
    shown(`"${text}" waits for the owner`, ({ questions }) => questions.some((it) => it.text.includes(text)));

  const legs: Record<keyof typeof t.legs, () => Promise<unknown>> = {
    async setup() {
      await stage.chief("install");
      await stage.chief("init", "--yes", "--lang", "en", "--member", "probe");
      await stage.chief("charter", "set", "notifyBlocked", "no");
    },
    link: () => stage.seat("probe", { session: randomUUID() }),
    mail: () => stage.chief("tell", "probe", WORDS).then(() => heard(WORDS)),
    question: () => listed(QUESTION),
    gate: () => listed(PUSH),
    answer: () => stage.chief("answer", "--number", "1", ANSWER).then(() => heard(ANSWER)),
    receipt: () => shown("all mail is read", ({ unread }) => unread.every((it) => it.to !== "probe")),
  };
  try {
    for (const leg of Object.keys(legs) as (keyof typeof legs)[]) {
      const failure = await legs[leg]().then(() => null, messageOf);
      if (failure !== null) return broken(t.tripFailed(t.legs[leg], failure, TESTED_CLAUDE));
    }
    return ok(t.roundTrip(((performance.now() - startedAt) / 1000).toFixed(1)));
  } finally {
    await stage.close();
  }
}
