// The commands of whoever plays the owner.
import { showChat } from "./chat.ts";
import type { Rehearsal } from "./rehearsal.ts";
import { CHIEF } from "./sample.ts";
import { type Wait, waitFor } from "./waiting.ts";

export function ownerCommands(rehearsal: Rehearsal) {
  let readUpTo = 0;
  const unread = () =>
    rehearsal
      .chat()
      .slice(readUpTo)
      .filter(({ kind }) => kind === "chief" || kind === "notice");
  const hasChiefSpoken = () => unread().length > 0 && !rehearsal.busy().includes(CHIEF);

  function standing(): string {
    const busy = rehearsal.busy();
    if (busy.length > 0) return `In a turn: ${busy.join(", ")}. Wait for more with: read`;
    return rehearsal.isAtRest() ? "The whole team is at rest." : "Nobody is in a turn, but more may follow: read";
  }

  async function read(wait: Wait, untilRest: boolean): Promise<string> {
    await waitFor(() => rehearsal.isAtRest() || (!untilRest && hasChiefSpoken()), wait);
    const news = showChat(unread()) || "Nothing new in the chat.";
    readUpTo = rehearsal.chat().length;
    return `${news}\n=== ${standing()} ===`;
  }

  async function type(text: string, wait: Wait, untilRest: boolean): Promise<string> {
    if (text.trim() === "") throw new Error("There is nothing to type. Give the words as arguments, or on stdin.");
    await rehearsal.type(text.trim());
    return read(wait, untilRest);
  }

  return { read, type };
}
