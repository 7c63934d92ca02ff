// What members do with their tools, with the slips that models make. `slips` is false once the faults have stopped.
import { gateCall } from "../../../src/team/authority/approvals.ts";
import { ask } from "../../../src/team/questions/questions.ts";
import { chiefBeginsRestart, handOver } from "../../../src/team/recovery/restarts.ts";
import { commitsMade } from "../../../src/team/work/authors.ts";
import { remotesSeen } from "../../../src/team/work/pushes.ts";
import { report } from "../../../src/team/work/reports.ts";
import { jobAfterReport } from "../../../src/writing/model/job-mail.ts";
import { REVIEWERS, TRUSTED } from "./cast.ts";

const named = (kind, { id }) => ({ kind, revision: id, id });

function file(week, { session }, fields) {
  const blank = { summary: "Done", claims: [], commit: null, next: null, verdict: null, notes: [], job: null };
  week.note(session.name, "reports", { ...fields, claims: fields.claims?.map(({ kind }) => kind).join() });
  return week.service.request(report, { session: session.id, ...blank, ...fields });
}

function askOwner(week, mind, work, isBlocking) {
  const { dice, truth } = week;
  const asked = {
    kind: dice.chance(0.15) ? "task" : "decision",
    text: week.unique(`Which way in ${work.id}? `),
    recommended: dice.chance(0.9) ? "The first" : null,
    blocks: isBlocking ? work.id : null,
    choices: [],
    risk: dice.chance(0.15),
  };
  const isPlain = asked.kind === "decision" && asked.recommended !== null && !asked.risk;
  truth.asking = { kind: "own", work, isBlocking, isPlain };
  const { number } = week.service.request(ask, { session: mind.session.id, asked });
  if (isBlocking) mind.awaited.add(number);
  week.saw(isBlocking ? "blocking question" : "optional question");
}

function commitFor(week, { session }, work) {
  const amends = work.last?.id ?? null;
  const commit = week.truth.commit(session.name, work, week.slips(0.08));
  const made = { commit: commit.id, at: commit.at, by: [session.name], change: work.id, amends, isCopy: false };
  week.service.request(commitsMade, [made]);
  week.saw(amends ? "amended" : "committed");
}

function build(week, mind, { work }) {
  const { dice, truth } = week;
  const { name } = mind.session;
  const isMine = work.member === name;
  if (!isMine || [...mind.awaited].some((number) => truth.questions.get(number).work === work)) return;
  work.isLeft = true;
  if (work.isHard || week.slips(0.04)) return week.lapse(work);
  if (work.isJob && week.slips(0.08)) return askOwner(week, mind, work, true);
  if (work.isJob && week.slips(0.05)) askOwner(week, mind, work, false);
  // A member may answer a FIX by saying why the finding is wrong.
  const isFaulted = mind.faulted.has(work.last) && (work.last.isBroken || !week.slips(0.1));
  if (work.needsCommit && (!work.last || isFaulted)) commitFor(week, mind, work);
  if (week.slips(0.04)) return week.lapse(work);

  const commit = work.last;
  const job = week.slips(0.25) ? null : work.isJob ? work.id : "none";
  const next = commit && (!work.isJob || dice.chance(0.6)) ? dice.oneOf(REVIEWERS) : null;
  const claims = commit
    ? [named("commit", commit), { kind: "check", name: "tests" }]
    : [{ kind: "file", path: "findings.md", seen: null }];
  const fields = { summary: `Did ${work.id}`, claims, commit: commit?.id ?? null, next };
  truth.reported(work, next);
  mind.reported.add(work);
  const id = file(week, mind, { ...fields, job });
  const { team } = week.service;
  // The reply says who gets it, which is the service's choice for a job that is done.
  const chosen = id && team.get("reports", id).next;
  if (chosen) commit?.askedOf.add(chosen);
  const isToldToNameIt = id && jobAfterReport(team, team.get("reports", id))?.match(`(Job|finishes.*) ${work.id}\\b`);
  if (isToldToNameIt && !job) file(week, mind, { ...fields, job: work.id });
  week.saw(job === null ? "job left out" : "job named");
  if (commit && !commit.isBroken && week.slips(0.15)) {
    const to = next ?? dice.oneOf(REVIEWERS);
    commit.askedOf.add(to);
    week.agent.send(mind.session, to, `Please review ${commit.id}`);
    week.saw("wrote to a reviewer");
  }
}

function review(week, mind, { commit }) {
  const { dice, truth } = week;
  const { work } = commit;
  if (mind.todo.some(({ kind }) => kind === "review")) week.saw("several reviews at once");
  commit.askedOf.delete(mind.session.name);
  if (week.slips(0.04)) return week.lapse(work);
  // It stands by a PASS that it has given.
  const isSure = commit.verdicts.get(mind.session.name) === "PASS";
  const verdict = !isSure && week.slips(0.2) ? (dice.chance(0.1) ? "STOP" : "FIX") : "PASS";
  const notes = verdict === "PASS" && week.slips(0.06) ? ["Rename it."] : [];
  const job = work.isJob && dice.chance(0.3) ? work.id : null;
  const next = dice.chance(0.5) ? commit.by : null;
  const summary = `${verdict} for ${commit.id}`;
  const claims = [named("commit", commit)];
  const id = file(week, mind, { summary, claims, commit: commit.id, verdict, notes, next, job });
  truth.judged(id, commit, mind.session.name, verdict);
  week.saw(verdict);
}

function land(week, mind, { commit, isApproved }) {
  const { name, id: session } = mind.session;
  const isWanted = TRUSTED.includes(name) || isApproved || commit.work.isToBePushed;
  if (commit.isPushed || !isWanted) return;
  const words = ["git", "push", "origin", commit.id];
  const place = { remote: "origin", address: "origin", ref: "refs/heads/main", isFromMemory: false, overwrites: null };
  const pushes = [{ ...place, tip: commit.id, count: 1, commits: [{ id: commit.id, subject: "", isOurs: false }] }];
  const push = { kind: "push", effect: "push", words, exact: true };
  const call = { tool: "Bash", text: words.join(" "), folder: "/project", isPlain: true, isBare: true };
  week.truth.asking = { kind: "push", work: commit.work, commit, isBlocking: true, isPlain: false };
  const { kind } = week.service.request(gateCall, { session, call: { ...call, acts: [push], pushes } });
  week.saw(`push: ${kind}`);
  if (kind !== "allow") return;
  commit.isPushed = true;
  const found = [{ commit: commit.id, remote: "origin", branch: "main", isMain: true }];
  week.service.request(remotesSeen, { found, unknown: [] });
  if (!week.dice.chance(0.4)) return;
  const job = commit.work.isJob && week.dice.chance(0.5) ? commit.work.id : null;
  file(week, mind, { summary: "It has landed", claims: [named("pushed", commit)], commit: commit.id, job });
}

export const acts = {
  build,
  review,
  land,
  passOn: ({ agent }, { session }, { commit }) => agent.send(session, commit.by, `The owner says to FIX ${commit.id}`),
  sayNothingIsNeeded: (week, mind) => file(week, mind, { summary: "Nothing was needed" }),
  restart: ({ service }, { session }, { member }) =>
    service.request(chiefBeginsRestart, { session: session.id, name: member }),
  handOver(week, mind) {
    Object.assign(mind, { todo: [], hasHandedOver: true });
    week.service.request(handOver, { session: mind.session.id, prompt: "Carry on with what is open." });
    week.saw("handed over");
  },
};
