// What a command and the tool of the same name both answer with.

import { memberNamed } from "../../team/charter/charter.ts";
import { settingKeys } from "../../team/core/default-settings.ts";
import type { Team } from "../../team/core/draft.ts";
import type { Settings } from "../../team/core/records/charter.ts";
import { refuse } from "../../team/core/refusal.ts";
import { same } from "../../team/core/text.ts";
import { standingOf } from "../../team/mail/delivery.ts";
import type { Acted, Action } from "../../team/owner/actions.ts";
import { memberView } from "../../team/owner/status.ts";
import { inspectionOf, questionOf } from "../../team/recovery/restarts.ts";
import { restartOf } from "../../team/sessions/changeover.ts";
import { carriedOnLines } from "../../writing/owner/authority/carry-on.ts";
import { freezeBlocks } from "../../writing/owner/authority/freeze.ts";
import {
  addedBlock,
  awaitsApproval,
  checkSetBlocks,
  dismissedBlock,
  keptBlock,
  permissionsBlock,
  removedBlocks,
  revokedBlocks,
  teamBlocks,
} from "../../writing/owner/confirmations.ts";
import { deliveryBlocks } from "../../writing/owner/delivery.ts";
import { describeProblem } from "../../writing/owner/problems.ts";
import { raisedBlocks } from "../../writing/owner/questions/round.ts";
import { describeRestart, describeStep } from "../../writing/owner/restarts.ts";
import { peekBlocks } from "../../writing/owner/sessions.ts";
import { sessionJson, statusJson, teamJson } from "../../writing/owner/status-json.ts";
import { settingsInForce } from "../../writing/owner/work/settings.ts";
import { type Block, paragraph } from "../../writing/render/document.ts";
import { stockIsTaken } from "../effects/stock.ts";
import { LINK_GRACE_MS } from "../runtime/links.ts";
import type { Service } from "../runtime/service.ts";
import { startProgress } from "./start.ts";

const CHECKING_MS = 5000;

/** Gives messages the moment that they need to leave, so that what we say of them is worth saying. */
export async function departure({ engine }: Service, ids: readonly string[]): Promise<Block[]> {
  const hasSettled = (team: Team, id: string) => {
    const message = team.get("messages", id);
    const { state, obstacle } = standingOf(team, message);
    return (
      state !== "queued" ||
      ![null, "busy", "dialog", "holds"].includes(obstacle) ||
      message.attempts.at(-1)?.stage === "failed"
    );
  };
  await engine.until((team) => ids.every((id) => hasSettled(team, id)), LINK_GRACE_MS + 1000);
  const blocks = ids.flatMap((id) => deliveryBlocks(engine.team, engine.team.get("messages", id)));
  return blocks.filter((block, index) => blocks.findIndex((it) => same(it, block)) === index);
}

export function peekAt({ engine: { team }, agent }: Service, name: string) {
  const view = memberView(team, memberNamed(team.charter, name));
  const lastLines = view.session ? agent.lastLines(view.session) : [];
  return {
    json: { ...sessionJson(view, team.charter.settings.language), lastLines },
    blocks: peekBlocks(view, lastLines, team.charter.settings.language),
  };
}

/** Whatever has this id. */
export function lookUp(team: Team, wanted: string) {
  const id = wanted.trim().toUpperCase();
  const [words, handoff, report] = [team.find("words", id), team.find("handoffs", id), team.find("reports", id)];
  const job = team.find("jobs", id);
  if (job) return { kind: "words", words: team.get("words", job.words) } as const;
  const question = team.find("questions", id.replace(/^Q/, ""));
  if (words) return { kind: "words", words } as const;
  if (handoff) return { kind: "handoff", handoff } as const;
  if (report) return { kind: "report", report } as const;
  if (question) return { kind: "question", question } as const;
  return { kind: "message", message: team.find("messages", id) ?? refuse({ code: "unknown_id", id: wanted }) } as const;
}

export const permissionsOf = (team: Team) => ({
  json: team.charter.permissions.map((permission, index) => ({ number: index + 1, ...permission })),
  blocks: [permissionsBlock(team)],
});

/** Looking at a member's folder takes a moment, and what comes of it is what the owner wants to know. */
export async function restartProgress({ engine }: Service, name: string) {
  const member = memberNamed(engine.team.charter, name);
  await engine.until((team) => restartOf(team, member)?.step !== "checking", CHECKING_MS);
  const { team } = engine;
  const { language } = team.charter.settings;
  const restart = restartOf(team, member);
  const line = restart ? describeRestart(restart, language) : describeStep(member, "cancelled", language);
  const question = restart ? questionOf(restart) : null;
  const json = {
    member,
    step: restart?.step ?? "cancelled",
    question,
    uncommitted: (restart && inspectionOf(restart)?.uncommitted) ?? [],
  };
  return { json, blocks: [paragraph(line), ...(question ? raisedBlocks(team, question) : [])] };
}

const takenUp = ({ charter }: Team, wanted: Partial<Settings>) =>
  settingKeys.filter((key) => key in wanted && same(wanted[key], charter.settings[key]));

const MOST_WOKEN = 200;

function wokenByCarryOn({ store }: Service): string[] {
  const after = store.journal({ only: ["carried_on"], limit: 1 })[0]?.seq;
  const sent = store.journal({ only: ["message_sent"], after, limit: MOST_WOKEN });
  return [...new Set(sent.flatMap(({ event }) => event.member ?? []))];
}

/** What to show after an action: the part of the team that it concerns. */
export async function afterAction(service: Service, action: Action, acted: Acted) {
  const { approval, starting = [], lifted = [], closed = [] } = acted;
  const { engine, observer } = service;
  observer.look();
  if (action.kind === "freeze") await stockIsTaken(service);
  if (action.kind === "carry_on" && approval === null) {
    await departure(
      service,
      engine.team.open("messages").map((message) => message.id),
    );
  }
  const { team } = engine;
  const { language } = team.charter.settings;
  if (approval !== null) {
    const inForce = action.kind === "set" ? settingsInForce(team, takenUp(team, action.settings)) : [];
    return { json: null, blocks: [...inForce, ...awaitsApproval(team, approval)] };
  }
  switch (action.kind) {
    case "carry_on":
      return { json: statusJson(team), blocks: carriedOnLines(team, lifted, wokenByCarryOn(service)).map(paragraph) };
    case "pause":
      return { json: statusJson(team), blocks: [paragraph(describeProblem({ kind: "paused" }, language))] };
    case "dismiss":
      return { json: statusJson(team), blocks: [dismissedBlock(memberNamed(team.charter, action.name), language)] };
    case "add":
      return { json: teamJson(team), blocks: [addedBlock(team, action.member.name)] };
    case "freeze":
      return { json: statusJson(team), blocks: freezeBlocks(team) };
    case "restart":
    case "cancel_restart":
      return restartProgress(service, action.name);
    case "start":
      return startProgress(service, action, starting);
    case "allow": {
      const added = team.charter.permissions.slice(-1).map((permission) => keptBlock(team, permission));
      return { ...permissionsOf(team), blocks: added };
    }
    case "revoke":
      return { ...permissionsOf(team), blocks: revokedBlocks(team, acted.revoked) };
    case "set":
      return { json: team.charter, blocks: settingsInForce(team, takenUp(team, action.settings)) };
    case "check":
      return { json: team.charter, blocks: checkSetBlocks(team, action.name, acted.replaced) };
    case "remove":
      return { json: teamJson(team), blocks: removedBlocks(team, action.name, closed) };
    default:
      return { json: teamJson(team), blocks: teamBlocks(team) };
  }
}
