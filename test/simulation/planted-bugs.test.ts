import fc from "fast-check";
import { expect, test } from "vitest";
import { buildPlay } from "./build.ts";
import { history } from "./histories.ts";

// The promise that it breaks, the bug, a seed, its file, and the piece that is replaced. The seed only saves time: its
// first history shows the bug, and if a change of the moves spoils that, there are 99 more.
test.each([
  [
    2,
    "the owner's words are trimmed",
    2,
    "team/mail/words.ts",
    "{ ...typed, id,",
    "{ ...typed, text: typed.text.trim(), id,",
  ],
  [
    1,
    "a reply is cut short",
    1,
    "team/work/replies.ts",
    "reply: { text, shown,",
    "reply: { text: text.slice(0, 5), shown,",
  ],
  [
    2,
    "a forged answer goes unreported",
    1,
    "team/authority/chat-answers.ts",
    "[...new Set([...known, ...numbers])]",
    "known",
  ],
  [
    3,
    "looking up a fact closes the question",
    2,
    "team/questions/questions.ts",
    "{ lookedUp: true }",
    '{ outcome: { kind: "withdrawn" } }',
  ],
  [
    4,
    "a post is replayed after a crash",
    9,
    "service/effects/post.ts",
    'attempt.stage === "due"',
    'attempt.stage !== "posted"',
  ],
  [
    4,
    "mail counts as read on arrival",
    1,
    "team/mail/receipts.ts",
    "{ arrivedIn: session.id });\n}",
    "{ arrivedIn: session.id });\n  modelReplied(team, session);\n}",
  ],
  [4, "a request that is retried counts twice", 4, "service/runtime/engine.ts", "{ id, result }", "undefined"],
  [
    5,
    "a lost hand-off is not forwarded",
    1,
    "team/work/handoffs.ts",
    "if (!earlier) forward(",
    "if (earlier) forward(",
  ],
  [
    6,
    "a commit that does not exist counts as proof",
    3,
    "team/work/proof.ts",
    "!isEvidence(it)",
    'it.kind !== "commit"',
  ],
  [7, "a grant can be used again", 2, "team/authority/grants.ts", "grants.filter((it) => it !== grant)", "grants"],
  [
    7,
    "a yes covers commits that were not shown",
    1,
    "team/authority/grants.ts",
    "shown && isWithin(shown, call)",
    "shown",
  ],
  [
    7,
    "a condition is asked of the newest commit only",
    1,
    "team/authority/standing.ts",
    "(push) => push.commits)",
    "(push) => push.commits.slice(0, 1))",
  ],
  [7, "a yes with a condition grants", 1, "team/questions/answer-form.ts", "isRange || !isPlain ||", "isRange ||"],
  [
    8,
    "a pause is kept in memory only",
    11,
    "team/authority/carry-on.ts",
    "team.set({ paused: true });",
    "team.values.paused = true; team.set({});",
  ],
  [
    9,
    "an optional question alerts",
    3,
    "team/owner/alerts.ts",
    'isBlocking(question) ? ["notifyBlocked"] : []',
    '["notifyBlocked"]',
  ],
  [
    10,
    "a freeze of everyone stops nobody",
    1,
    "team/sessions/holds.ts",
    "it.member === null || it.member === member",
    "it.member === member",
  ],
])("catches a bug against promise %i: %s", async (promise, _what, seed, file, sound, broken) => {
  const play = await buildPlay({ file, sound, broken });
  // A bug may trip the check of another promise first.
  const isOfPromise = ({ message }) => message.startsWith(`Promise ${promise} is broken`);
  const property = fc.asyncProperty(history, (it) =>
    play(it).catch((error) => (isOfPromise(error) ? Promise.reject(error) : true)),
  );
  const { errorInstance } = await fc.check(property, { seed, numRuns: 100, endOnFailure: true });
  expect(errorInstance?.message).toContain(`Promise ${promise} is broken`);
});
