import type { Turn } from "../../src/stage/endpoint.ts";
import { say } from "../../src/stage/steps.ts";
import { until } from "./until.ts";

/** The model as a test scripts it, for real sessions and for fake ones. With no rule for a turn it says "Noted." */
export function scriptedModel() {
  const turns: Turn[] = [];
  const rules = [];
  const subagents = [];
  const playing = new Map();
  const outages = new Map();
  const turnsOf = (session) => turns.filter((turn) => turn.session === session.id());

  return {
    turns,
    turnsOf,
    reply(turn: Turn) {
      turns.push(turn);
      const outage = outages.get(turn.session);
      if (outage && turn.at < outage.until) return outage.failure;
      const delegated = subagents.find(({ task }) => turn.all.includes(task));
      if (delegated) return delegated.steps.shift() ?? say("Noted.");
      const rule = rules.find((it) => !it.used && it.session() === turn.session && turn.news.includes(it.cue));
      if (rule) {
        rule.used = true;
        playing.set(turn.session, [...rule.steps]);
      }
      const step = playing.get(turn.session)?.shift() ?? say("Noted.");
      return typeof step === "function" ? step(turn) : step;
    },
    /** The next time `session` is shown `cue`, it plays `steps`, one per request. */
    on(session, cue: string, ...steps) {
      rules.push({ session: session.id, cue, steps });
    },
    /** The subagent that is given `task` plays `steps`. Its parent has that text only in a tool call, which is no text of a turn's. */
    onSubagent(task: string, ...steps) {
      subagents.push({ task, steps });
    },
    /** Every request of `session` gets `failure`, up to `until` or until the function that this returns is called. */
    outage(session, failure, until = Number.POSITIVE_INFINITY) {
      const id = session.id();
      outages.set(id, { failure, until });
      return () => outages.delete(id);
    },
    /** Waits for the request that first showed `text` to `session`. */
    heard: (session, text: string) =>
      until(`${session.name} is shown ${JSON.stringify(text)}`, () =>
        turnsOf(session).find((turn) => turn.news.includes(text)),
      ),
  };
}

/** A step at which the model keeps its session waiting, until the test releases it with what to do. */
export function heldStep() {
  let release: (step) => void;
  const released = new Promise((resolve) => {
    release = resolve;
  });
  return { step: () => released, release };
}
