// Changes a proposal, at the owner's word or on a session's suggestion, and tells what differs.
import { memberNames } from "../charter/charter.ts";
import type { Member, Permission, Settings } from "../core/records/charter.ts";
import { actions, Part, type Proposal, type Topic } from "../core/records/setup.ts";

export const occasions = ["finished", "blocked", "restart", "risk"] as const;
export type Occasion = (typeof occasions)[number];

/** What is left out stays as it is. */
export type Change = {
  members?: readonly Member[] | undefined;
  chief?: string | undefined;
  restarts?: Settings["restarts"] | undefined;
  permissions?: readonly Permission[] | undefined;
  notify?: readonly Occasion[] | undefined;
  desk?: boolean | undefined;
  commit?: boolean | undefined;
  tell?: boolean | undefined;
  /** The command. Empty: run none. */
  tests?: string | undefined;
  resume?: boolean | undefined;
  gate?: Settings["gate"] | undefined;
};

/** Whether it may let more happen without the owner: less of a gate, a permission, or a command to run. */
export const mayWiden = (change: Change | null | undefined): boolean =>
  Array.isArray(change?.gate) || Boolean(change?.tests) || Boolean(change?.permissions?.some((it) => it.scope));

export function notifiedOf(settings: Settings): Occasion[] {
  const { notifyFinished: finished, notifyBlocked: blocked, notifyRestart: restart, notifyRisk: risk } = settings;
  return occasions.filter((it) => ({ finished, blocked, restart, risk })[it]);
}

export function withChange(proposal: Proposal, change: Change): Proposal {
  const { members, settings, checks, permissions } = proposal.charter;
  const notify = change.notify ?? notifiedOf(settings);
  const commit = settings.branch === null ? undefined : change.commit;
  const newChecks = change.tests ? [{ name: "test", command: change.tests }] : [];
  const charter = {
    members: change.members ?? members,
    permissions: change.permissions ?? permissions,
    checks: change.tests === undefined ? checks : newChecks,
    settings: {
      ...settings,
      chief: change.chief ?? settings.chief,
      restarts: change.restarts ?? settings.restarts,
      notifyFinished: notify.includes("finished"),
      notifyBlocked: notify.includes("blocked"),
      notifyRestart: notify.includes("restart"),
      notifyRisk: notify.includes("risk"),
      desk: change.desk ?? settings.desk,
      commitPage: commit ?? settings.commitPage,
      resume: change.resume ?? settings.resume,
      gate: change.gate ?? settings.gate,
    },
  };
  return {
    charter,
    seats: proposal.seats.filter((it) => memberNames(charter).includes(it.member)),
    unanswered: proposal.unanswered,
    commit: commit ?? proposal.commit,
    sendWorkerLine: change.tell ?? proposal.sendWorkerLine,
  };
}

function valuesOf({ charter, seats, commit, sendWorkerLine }: Proposal): Record<Part, unknown> {
  const { chief, restarts, desk, commitPage, resume, gate } = charter.settings;
  return {
    team: [charter.members.map(({ name, job, model }) => [name, job, model]), seats],
    chief,
    restarts,
    permissions: charter.permissions,
    notify: notifiedOf(charter.settings),
    desk,
    commit: [commit, commitPage],
    tell: sendWorkerLine,
    tests: charter.checks,
    resume,
    gate,
  };
}

export function changedParts(before: Proposal, after: Proposal): Part[] {
  const [was, is] = [valuesOf(before), valuesOf(after)];
  return Part.options.filter((part) => JSON.stringify(was[part]) !== JSON.stringify(is[part]));
}

const isAction = (part: Part): part is (typeof actions)[number] => actions.some((it) => it === part);

export const topicOf = (part: Part): Topic => (isAction(part) ? "actions" : part);

export const partsOf = (topics: readonly Topic[]): Part[] =>
  Part.options.filter((part) => topics.includes(topicOf(part)));
