import { readdirSync } from "node:fs";
import { join } from "node:path";
import { CHARTER_FILE } from "../team/charter/charter.ts";
import { defaultSettings } from "../team/core/default-settings.ts";
import type { Charter } from "../team/core/records/charter.ts";
import { refuse } from "../team/core/refusal.ts";
import type { Survey } from "../team/setup/survey.ts";
import { isOurCharter, readCharter } from "../writing/charter/read.ts";
import { isOurStatusPage } from "../writing/owner/status-page.ts";
import { readText } from "./files.ts";

/** The text of one of our two files, or null if there is none. Someone else's file of that name is refused. */
export function readOurs(root: string, path: string): string | null {
  const text = readText(join(root, path));
  const isOurs = path === CHARTER_FILE ? isOurCharter : isOurStatusPage;
  return text === null || isOurs(text) ? text : refuse({ code: "not_our_file", path });
}

/** The charter that is in the project before this machine has a team for it. */
export function unconfirmedCharter(root: string): Charter | null {
  const text = readOurs(root, CHARTER_FILE);
  if (text === null) return null;
  const reading = readCharter(text);
  return reading.ok ? reading.charter : refuse({ code: "charter_broken", fault: reading.fault });
}

export function freePageFile(root: string): string {
  for (let n = 0; ; n++) {
    const path = n === 0 ? defaultSettings.pageFile : `docs/team-status${n > 1 ? `-${n}` : ""}.md`;
    const text = readText(join(root, path));
    if (text === null || isOurStatusPage(text)) return path;
  }
}

const aboutProcess = /^(claude|agents|readme|contributing|.*(process|workflow|team|roles|review).*)\.md$/i;

/** The documents most likely to say who does what, CLAUDE.md first. */
export function processDocs(root: string): Survey["docs"] {
  const names = (folder: string) => {
    try {
      return readdirSync(join(root, folder), { withFileTypes: true }).filter(
        (it) => it.isFile() && aboutProcess.test(it.name),
      );
    } catch {
      return [];
    }
  };
  return ["", ".claude/", "docs/"]
    .flatMap((folder) => names(folder).map(({ name }) => folder + name))
    .sort((a, b) => Number(/claude\.md$/i.test(b)) - Number(/claude\.md$/i.test(a)))
    .slice(0, 12)
    .map((path) => ({ path, text: readText(join(root, path))?.slice(0, 100_000) ?? "" }))
    .filter(({ text }) => !isOurStatusPage(text));
}
