import { randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { uninstalledMarker } from "../api/address.ts";
import { connectToService, type Introduction, reachService } from "../api/client.ts";
import type { Arguments, CommandName } from "../api/commands.ts";
import type { CommandCall, Output } from "../api/protocol.ts";
import { Disconnected } from "../api/rpc.ts";
import { configFolder, isChildOfSession, withoutSession } from "../claude/environment.ts";
import { upgradeInstallation } from "../claude/plugin/files.ts";
import { installedBuild } from "../project/app.ts";
import { moveFormerStates } from "../project/former-states.ts";
import { findTeam, homeOf, type Project } from "../project/locate.ts";
import { ancestors } from "../project/processes.ts";
import { CHARTER_FILE } from "../team/charter/charter.ts";
import { refuse } from "../team/core/refusal.ts";
import { hasColour } from "./terminal.ts";

const TRIES = 3;

export const introduction = (): Introduction => ({ config: configFolder(), env: withoutSession() });

export const hasCharter = (folder: string): boolean => existsSync(join(homeOf(folder).root, CHARTER_FILE));

/** Not from a chat, which in the desktop app does not see those folders as they really are. */
export function moveTeams(): void {
  if (!isChildOfSession()) moveFormerStates();
}

export function teamAt(folder: string): Project {
  moveTeams();
  return findTeam(folder) ?? refuse({ code: hasCharter(folder) ? "charter_unconfirmed" : "no_team" });
}

/** Status bars run us all day, and that must not undo an uninstall. */
export function keepInstalled(project: Project): void {
  if (existsSync(uninstalledMarker(project)) && !installedBuild()) refuse({ code: "uninstalled" });
  upgradeInstallation();
}

function callOf<Name extends CommandName>(name: Name, args: Arguments<Name>): CommandCall {
  const caller = { isChildOfSession: isChildOfSession(), ancestors: ancestors() };
  return { id: randomUUID(), name, args, caller, colour: hasColour };
}

/** Null if no service is running. It starts none, and tries once. */
export async function askRunningService<Name extends CommandName>(
  project: Project,
  name: Name,
  args: Arguments<Name>,
): Promise<Output | null> {
  keepInstalled(project);
  const peer = (await reachService(project, introduction()))?.peer;
  return peer ? (peer.request("command", callOf(name, args)).finally(() => peer.close()) as Promise<Output>) : null;
}

/** Runs a command in the project's service. If the service dies on it, it is run again under the same id. */
export async function askService<Name extends CommandName>(
  project: Project,
  name: Name,
  args: Arguments<Name>,
): Promise<Output> {
  keepInstalled(project);
  const call = callOf(name, args);
  for (let attempt = 1; ; attempt++) {
    const { peer } = await connectToService(project, introduction());
    try {
      return (await peer.request("command", call)) as Output;
    } catch (error) {
      if (!(error instanceof Disconnected) || attempt === TRIES) throw error;
    } finally {
      peer.close();
    }
  }
}
