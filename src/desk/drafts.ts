import { signal } from "@preact/signals";
import { newId, Unanswered } from "./requests.ts";

const prefix = `draft/${document.getElementById("desk")?.dataset.team}/`;

function stored(): Record<string, string> {
  try {
    const own = Object.entries<string>(localStorage).filter(([key]) => key.startsWith(prefix));
    return Object.fromEntries(own.map(([key, text]) => [key.slice(prefix.length), text]));
  } catch {
    return {};
  }
}

/** All that is half typed, each after its id. It outlives a redraw, a lost connection and a reload, and is the same in every tab. */
export const drafts = signal(stored());

addEventListener("storage", ({ key, newValue }) => {
  if (key?.startsWith(prefix)) drafts.value = { ...drafts.value, [key.slice(prefix.length)]: newValue ?? "" };
});

export type Draft = {
  text: string;
  set(text: string): void;
  /**
   * Empties it once `work` has succeeded, unless more has been typed meanwhile. The id lasts until the next edit,
   * so that text whose first sending may have arrived can be sent again, even after a reload.
   */
  spend(work: (text: string, id: string) => Promise<unknown>): Promise<void>;
};

export function draftOf(name: string): Draft {
  const entry = drafts.value[name] ?? "";
  const [, id, text = ""] = /^(\S+) (.*)$/s.exec(entry) ?? [];
  const set = (typed: string) => {
    const next = typed === "" ? "" : `${newId()} ${typed}`;
    drafts.value = { ...drafts.value, [name]: next };
    try {
      if (next === "") localStorage.removeItem(prefix + name);
      else localStorage.setItem(prefix + name, next);
    } catch {
      // With storage full or forbidden, it lasts as long as the page.
    }
  };
  return {
    text,
    set,
    async spend(work) {
      const empty = () => drafts.value[name] === entry && set("");
      await work(text, id ?? newId()).catch((error) => {
        if (error instanceof Unanswered) error.whenTaken(empty);
        throw error;
      });
      empty();
    },
  };
}
