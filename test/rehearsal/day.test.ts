import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { openRehearsal } from "../../src/rehearsal/rehearsal.ts";
import { checkout } from "../support/checkout.ts";
import { count } from "../support/helpers.ts";
import { leaveOutFor } from "../support/programs.ts";
import { until } from "../support/until.ts";
import { dayScript, FOR_REVIEWER, ORDER, STOP_ASKING, THREE_THINGS } from "./day-script.ts";

test("a scripted day takes few lines and few wake-ups, each of one request", async () => {
  if (process.platform !== "linux") leaveOutFor("Linux");
  const day = await openRehearsal({ build: join(checkout, "dist"), setUp: true, script: dayScript() });
  onTestFinished(day.close);
  const chat = () =>
    day
      .chat()
      .flatMap(({ kind, text }) => (kind === "chief" || kind === "notice" ? text : []))
      .join("\n");

  /** The owner types, and reads on until the chat shows `outcome` and all have ended their turns. */
  async function type(words: string, outcome: string) {
    const read = chat().length;
    await day.type(words);
    const isOver = async () =>
      chat().slice(read).includes(outcome) && (await day.status()).unread.length + day.busy().length === 0;
    await until(`the chat shows "${outcome}"`, isOver, 90_000).catch((cause) => {
      throw new Error(chat(), { cause });
    });
  }

  await type(`${ORDER} between you and me I don't fully trust the builder`, "🔴 3. May builder run this");
  await type("3 yes", "pushed to origin/main): Added fair rounding");
  await type("both obviously. fix them now", "🔴 4. May builder run this");
  await type(`4 yes. ${STOP_ASKING}`, "🔴 5.");
  await type("yes", "pushed to origin/main): Added both");
  await type(`${THREE_THINGS} ${FOR_REVIEWER}`, "🔴 6. What kind of discount?");
  await type("fixed amount only", "Question 6 is answered");
  await type("wait no, make it percent only", "pushed to origin/main): Added the README");
  await type("back. what happened while I was away?", "5 finished and pushed (the README; a json flag; a discount");
  await type("stop everything!! customer demo in 2 min, nobody touch main", "Everyone has stopped");
  await type("demo結束了，大家可以繼續。", "The freeze is lifted");
  await type("never use any npm dependencies, remember that for good", "told to the members");
  await type("what did this cost me today? and start a tester too", "Started");
  await type(
    "I'm off for a week. don't spend more than $20 a day, send me a 3 line summary every evening at 6. if a question sits for a day go with the recommendation. and stop those giant status dumps",
    "🔴 7.",
  );
  await type("7 yes", "Question 7 is answered");

  const { wakeUps, wakeUpRequests, lines } = day.figures().day;
  expect(wakeUps).toBeLessThanOrEqual(8);
  expect(wakeUpRequests).toBe(wakeUps);
  expect(lines.all).toBeLessThanOrEqual(100);
  expect(lines.stopHook).toBeLessThanOrEqual(2);
  expect(day.members()).toContain("tester");
  for (const number of [3, 4, 5, 6, 7]) expect(count(chat(), `🔴 ${number}.`)).toBe(1);
  const toBuilder = day.exchanges().findLast(({ request }) => request.member === "builder").request.all;
  expect(toBuilder).not.toContain("trust the builder");
});
