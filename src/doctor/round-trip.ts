import { randomUUID } from "node:crypto";
import { findClaude, managedSettingsFile } from "../claude/places.ts";
import { bundleFolder } from "../project/app.ts";
import { messageOf } from "../project/files.ts";
import type { Turn } from "../stage/endpoint.ts";
import { canBeScripted, openStage, type Status } from "../stage/stage.ts";
import { call, type Step, say, team } from "../stage/steps.ts";
import { until } from "../stage/until.ts";
import { broken, ok, type Patient, skipped, TESTED_CLAUDE, type Verdict, warning } from "./finding.ts";

const [WORDS, QUESTION, ANSWER] = ["Do you read me? 收到嗎？", "Shall I go on?", "Loud and clear."];
const PUSH = "git push nowhere";
const FILE = "gated.txt";

/** Claude Code offers a tool for each shell that it has found. */
const shellIn = ({ tools }: Turn): string | undefined =>
  ["Bash", "PowerShell"].find((shell) => tools.some(({ name }) => name === shell));

/** With no shell to push from, the gate is tried with a tool that the charter names. */
function gatedCall(turn: Turn): Step {
  const shell = shellIn(turn);
  return shell ? call(shell, { command: PUSH }) : call("Write", { file_path: FILE, content: "" });
}

/** The main job in small, with the owner's own `claude` and none of their configuration. */
export async function checkRoundTrip({ t }: Patient): Promise<Verdict> {
  const claude = findClaude();
  if (!claude) return skipped(t.needs(t.checks.claude));
  if (!canBeScripted()) return skipped(t.managedModel(managedSettingsFile()));

  const startedAt = performance.now();
  const turns: Turn[] = [];
  const steps = [() => team("ask", { question: QUESTION, recommended: "Yes" }), gatedCall];
  const script = (turn: Turn) => {
    turns.push(turn);
    return (turn.all.includes(WORDS) && steps.shift()?.(turn)) || say("Done.");
  };
  const stage = await openStage({ claude, build: bundleFolder, script });
  const heard = (text: string) =>
    until(`the session is shown "${text}"`, () => turns.some((turn) => turn.news.includes(text)));
  const shown = (what: string, isSo: (status: Status) => boolean) =>
    until(what, async () => isSo(await stage.status()));
  const listed = (text: string) =>
    shown(`"${text}" waits for the owner`, ({ questions }) => questions.some((it) => it.text.includes(text)));

  const hasShell = () => turns.some(shellIn);

  const legs: Record<keyof typeof t.legs, () => Promise<unknown>> = {
    async setup() {
      await stage.chief("install");
      await stage.chief("init", "--yes", "--lang", "en", "--member", "probe");
      await stage.chief("charter", "set", "notifyBlocked", "no");
      await stage.chief("charter", "set", "gatedTools", "Write");
    },
    link: () => stage.seat("probe", { session: randomUUID() }),
    mail: () => stage.chief("tell", "probe", WORDS).then(() => heard(WORDS)),
    question: () => listed(QUESTION),
    gate: () => listed(hasShell() ? PUSH : FILE),
    answer: () => stage.chief("answer", "--number", "1", ANSWER).then(() => heard(ANSWER)),
    receipt: () => shown("all mail is read", ({ unread }) => unread.every((it) => it.to !== "probe")),
  };
  try {
    for (const leg of Object.keys(legs) as (keyof typeof legs)[]) {
      const failure = await legs[leg]().then(() => null, messageOf);
      if (failure !== null) return broken(t.tripFailed(t.legs[leg], failure, TESTED_CLAUDE));
    }
    if (!hasShell()) return warning(t.noShell);
    return ok(t.roundTrip(((performance.now() - startedAt) / 1000).toFixed(1)));
  } finally {
    await stage.close();
  }
}
