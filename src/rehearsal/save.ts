import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { showChat } from "./chat.ts";
import { showFigures } from "./figures.ts";
import type { Rehearsal } from "./rehearsal.ts";
import { showExchanges } from "./show.ts";

/** Writes the chat, the figures and each member's exchange with the model into `folder`. */
export function saveTranscripts(rehearsal: Rehearsal, folder: string): void {
  const save = (name: string, text: string) => writeFileSync(join(folder, name), `${text}\n`);
  save("chat.txt", showChat(rehearsal.chat()));
  save("figures.txt", showFigures(rehearsal.figures()));
  save("figures.json", JSON.stringify(rehearsal.figures(), null, 2));
  for (const member of rehearsal.members())
    save(`model-${encodeURIComponent(member)}.txt`, showExchanges(member, rehearsal.exchanges(), rehearsal.project));
}
