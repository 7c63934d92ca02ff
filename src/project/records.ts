import { join } from "node:path";
import { CHARTER_FILE } from "../team/charter/charter.ts";
import { defaultSettings } from "../team/core/default-settings.ts";
import { readCharter } from "../writing/charter/read.ts";
import { readOurs } from "./docs.ts";
import { findTeam, idFileOf, type Project } from "./locate.ts";

function ourText(root: string, path: string): string | null {
  try {
    return readOurs(root, path);
  } catch {
    return null;
  }
}

/** The owner's records of a project: its state folder, the id that leads there, the charter and the status page. */
export function recordsOf(project: Project): string[] {
  const { root, stateDir } = project;
  const id = idFileOf(project);
  const ids = id ? [id] : [];
  // Another project may be in that folder by now.
  if (findTeam(root)?.stateDir !== stateDir) return [stateDir, ...ids];
  const reading = readCharter(ourText(root, CHARTER_FILE) ?? "");
  const { pageFile } = reading.ok ? reading.charter.settings : defaultSettings;
  const docs = [CHARTER_FILE, pageFile].filter((path) => ourText(root, path) !== null);
  return [stateDir, ...ids, ...docs.map((path) => join(root, path))];
}
