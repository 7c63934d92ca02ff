// Where this user's teams and the installed copy are kept.
import { existsSync } from "node:fs";
import { isAbsolute, join } from "node:path";
import { system } from "./system/index.ts";

const variables = { state: "XDG_STATE_HOME", data: "XDG_DATA_HOME" };
type Kind = keyof typeof variables;

function userFolder(kind: Kind): string {
  const [chosen, usual] = [process.env[variables[kind]], system.userFolders()];
  // The plugin of an earlier release sets the variable to the former folder. That was no choice of the owner's.
  return chosen && isAbsolute(chosen) && !usual.former.includes(chosen) ? chosen : usual[kind];
}

/** None for an owner who has chosen a folder, since an earlier release used that one too. */
function formerFolders(kind: Kind): readonly string[] {
  const usual = system.userFolders();
  return userFolder(kind) === usual[kind] ? usual.former : [];
}

export const stateHome = (): string => userFolder("state");
export const dataHome = (): string => userFolder("data");

const statesFolderIn = (home: string): string => join(home, "chief-of-staff", "projects");
const appFolderIn = (home: string): string => join(home, "chief-of-staff", "app");

/** Holds a folder for each project. */
export const statesFolder = (): string => statesFolderIn(stateHome());

/** Holds the installed copy of this program and its plugin. */
export const appFolder = (): string => appFolderIn(dataHome());

/** Where an earlier release kept its teams. A team is used there until `moveFormerStates` can move it. */
export const formerStatesFolders = (): string[] => formerFolders("state").map(statesFolderIn);

export const allStatesFolders = (): string[] => [statesFolder(), ...formerStatesFolders()];

/** The installations of an earlier release that are still there. Claude Code and running links go on using them. */
export const formerAppFolders = (): string[] =>
  formerFolders("data")
    .map(appFolderIn)
    .filter((folder) => existsSync(folder));
