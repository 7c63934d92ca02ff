// Keeps the gate's policy on disk for when the service is away, and the hooks in step with it.
import type { HookOf } from "../../agent/hook.ts";
import { namesTool, type PolicyFile, readPolicyFile, writePolicyFile } from "../../policy/policy-file.ts";
import { takeOverFreeze } from "../../team/authority/freeze.ts";
import { memberNames } from "../../team/charter/charter.ts";
import { same } from "../../team/core/text.ts";
import { frozenMembers } from "../../team/sessions/holds.ts";
import { running, sessionOf } from "../../team/sessions/roster.ts";
import { reloadToGateReads } from "../../writing/owner/authority/gate.ts";
import type { Service } from "../runtime/service.ts";

function renewHooks({ agent, log }: Service): void {
  try {
    agent.renewHooks();
  } catch (error) {
    log("The plugin's hooks could not be written", error);
  }
}

/** A session keeps the hooks that it loaded. If the charter has come to name a tool that they miss, the owner must know. */
export function readsSlipBy(service: Service, { unhookedTools }: HookOf<"prompt">): string | undefined {
  const { settings } = service.engine.team.charter;
  if (!unhookedTools.some((tool) => namesTool(settings, tool))) return undefined;
  renewHooks(service);
  return reloadToGateReads(settings.language);
}

export function keepPolicyFile(service: Service): void {
  const { engine, project, log } = service;
  let written: PolicyFile | null = null;
  // The owner may have called a freeze while no service could be reached.
  const left = engine.team.values.charter && readPolicyFile(project);
  if (left) engine.run(takeOverFreeze, left.frozen);
  engine.onDecided(() => {
    const { team } = engine;
    if (!team.values.charter) return;
    const { gate: kinds, gatedTools, gatedCommands, language, chief } = team.charter.settings;
    const members = memberNames(team.charter).map((name) => {
      const session = sessionOf(team, name);
      return { name, session: session?.id ?? null, process: running(session)?.process ?? null };
    });
    const policy = { gate: kinds, gatedTools, gatedCommands, language, chief, members, frozen: frozenMembers(team) };
    if (same(policy, written)) return;
    try {
      writePolicyFile(project, policy);
      if (policy.gatedTools !== written?.gatedTools) renewHooks(service);
      written = policy;
    } catch (error) {
      log("The gate's policy could not be written", error);
    }
  });
}
