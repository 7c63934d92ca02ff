import { expect, test } from "vitest";
import { buildWeek } from "../build.ts";

const [first, runs] = [Number(process.env.SEED ?? 1), Number(process.env.RUNS ?? 1)];

/** A check of something that never came up would hold for nothing. */
const situations = [
  ...["crash", "cleared chat", "usage limit", "service restart", "reboot", "handed over", "resumed"],
  ...["budget: spent", "call turned away", "assumed", "jobs_done", "job from a note"],
  ...["owner: moved", "owner: given", "owner: made to wait", "owner: dropped", "owner: errand"],
  ...["job left out", "wrote to a reviewer", "blocking question", "optional question", "left without a word"],
  ...["amended", "FIX", "STOP", "several reviews at once", "push: refuse", "grant_used"],
  ...["blocked by: question", "blocked by: job", "blocked by: job_stalled"],
];

test("ten members take 200 jobs through a week with an owner who answers once a day", { timeout: 0 }, async () => {
  const liveWeek = await buildWeek();
  const seen = new Set();
  for (let seed = first; seed < first + runs; seed++) {
    try {
      for (const what of Object.keys(liveWeek(seed))) seen.add(what);
    } catch (error) {
      console.error(error.log.slice(-300).join("\n"));
      throw error;
    }
  }
  if (!process.env.SEED) expect([...seen]).toEqual(expect.arrayContaining(situations));
});

// The check that must fail, the bug, its file in src/team, and the piece that is replaced.
test.each([
  ["done", "a job needs no review", "jobs/progress.ts", "if (lacksReview(team, job, piece))", "if (false)"],
  ["order", "a strict order is none", "jobs/order.ts", "[...previous, ...job.after", "[...job.after"],
  ["idle", "a question holds up all of its member's jobs", "jobs/progress.ts", " && !isWithOwner(team, job))", ")"],
  [
    "shown",
    "a job at a question is shown as working",
    "jobs/standing.ts",
    "  if (by) return { state",
    "  if (false) return { state",
  ],
  ["budget", "the budget is ten times what it says", "authority/budget.ts", "share >= 1)", "share >= 10)"],
  [
    "tokens",
    "a reply that is read again counts again",
    "sessions/spending.ts",
    " || !team.firstSight(",
    " || false && (",
  ],
  [
    "assumed",
    "an approval is assumed",
    "authority/deadlines.ts",
    '"decision") return false',
    '"decision") return true',
  ],
  ["recap", "the recap comes every other day", "owner/recap.ts", "team.today + Number(", "team.today + 2 * Number("],
  ["dry", "the list is called dry too soon", "jobs/list.ts", 'team.open("jobs").length === 0', "true"],
  [
    "starts",
    "a member that runs is started",
    "recovery/supervising.ts",
    "!isReplacing && running(",
    "false && running(",
  ],
])('the check "%s" fails if %s', async (check, _what, file, sound, broken) => {
  const liveWeek = await buildWeek({ file: `team/${file}`, sound, broken });
  // Two days mostly show it. Another check may fail first, and then the next seed is tried.
  const isCaught = (seed) => {
    try {
      return !liveWeek(seed, { days: 2, jobs: check === "budget" ? 200 : 50 });
    } catch (error) {
      return error.message.startsWith(`Check "${check}" fails`);
    }
  };
  expect(Array.from({ length: 20 }, (_, index) => index + 1).some(isCaught)).toBe(true);
});
