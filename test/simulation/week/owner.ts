// What the owner does on a visit. They go by what the service shows them.
import { answerByCommand } from "../../../src/team/authority/answers.ts";
import { vouchFor } from "../../../src/team/core/typed.ts";
import { dropJob, moveJob, ownerAddsJobs } from "../../../src/team/jobs/list.ts";
import { tell } from "../../../src/team/mail/messages.ts";
import { ownerActs } from "../../../src/team/owner/actions.ts";
import { BUILDERS } from "./cast.ts";
import { dayOf } from "./truth.ts";

export const startTeam = ({ service }) =>
  service.request(ownerActs, { kind: "start", names: [], newcomer: null, settings: {} });

const unfinished = ({ truth }) => truth.jobs.filter((it) => !it.outcome);

export function addJobs(week, count) {
  const { dice, truth, service } = week;
  for (let left = count; left > 0; ) {
    const length = Math.min(left, dice.between(1, 7));
    const [to, inOrder] = [dice.oneOf(BUILDERS), dice.chance(0.3)];
    const after = dice.chance(0.25) ? [dice.oneOf(unfinished(week)) ?? []].flat() : [];
    const typed = vouchFor(Array.from({ length }, (_, index) => `${index + 1}. ${week.unique("Do part ")}`).join("\n"));
    const list = { to, typed, place: { kind: "command" }, split: "marked_items", inOrder };
    const ids = service.request(ownerAddsJobs, { ...list, after: after.map(({ id }) => id) });
    for (const id of ids) {
      const traits = { needsCommit: dice.chance(0.88), isHard: dice.chance(0.02), isToBePushed: dice.chance(0.3) };
      truth.add({ id, member: to, series: inOrder ? ids[0] : null, after, ...traits });
    }
    service.runEffects();
    left -= length;
  }
}

export function answerAll({ service, dice }) {
  for (const { number, body } of service.team.open("questions")) {
    const verdict = body.subject?.kind === "review_note" && dice.chance(0.4) ? "no" : "yes";
    service.request(answerByCommand, { typed: vouchFor(`${number} ${verdict}`), number: null });
    service.runEffects();
  }
}

/** The status advises `carry-on`. An owner may as well tell the member what to do. */
export function unstick(week) {
  const { service, truth, dice } = week;
  const stalls = service.team.values.incidents.flatMap(({ trouble }) =>
    trouble.kind === "job_stalled" ? trouble : [],
  );
  for (const { job } of stalls) truth.works.get(job).isHard = false;
  if (stalls.length > 0 && dice.chance(0.5)) carryOn(week);
  else
    for (const { member: to, job } of stalls)
      service.request(tell, { to, typed: vouchFor(`Go on with ${job}, the simple way.`) });
  service.runEffects();
}

const changes = {
  moved({ service, truth }, job) {
    if (service.request(moveJob, { id: job.id, position: 1 })) truth.putFirst(job);
  },
  given({ service, truth, dice }, job) {
    const to = dice.oneOf(BUILDERS.filter((it) => it !== job.member));
    if (service.request(moveJob, { id: job.id, to })) truth.give(job, to);
  },
  "made to wait"(week, job) {
    const other = week.dice.oneOf(unfinished(week));
    if (week.service.request(moveJob, { id: job.id, after: [other.id] })) job.after = [other];
  },
  dropped({ service, truth }, job) {
    truth.drop(job);
    service.request(dropJob, job.id);
  },
  errand({ service, truth, unique }, { member }) {
    const { id } = truth.errand(member, unique("E"));
    service.request(tell, { to: member, typed: vouchFor(`Also fix the typo ${id}.`) });
  },
};

/** Half of the changes are to jobs that are under way. */
export function changeMind(week) {
  const { dice } = week;
  const begun = unfinished(week).filter((it) => it.isBegun);
  const job = dice.oneOf(begun.length > 0 && dice.chance(0.5) ? begun : unfinished(week));
  if (!job) return;
  const name = dice.oneOf(Object.keys(changes));
  week.saw(`owner: ${name}`);
  changes[name](week, job);
}

export function carryOn({ service, truth, now }) {
  if (truth.isSpent) truth.liftedOn = dayOf(now);
  service.request(ownerActs, { kind: "carry_on", limitLifted: false });
}
