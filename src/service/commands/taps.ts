import type { DeskArguments } from "../../api/desk.ts";
import type { Tap } from "../../team/authority/answers.ts";
import type { Team } from "../../team/core/draft.ts";
import { refuse } from "../../team/core/refusal.ts";
import { vouchFor } from "../../team/core/typed.ts";
import { questionNumbered } from "../../team/questions/questions.ts";
import { type Picked, tappedText } from "../../writing/owner/desk.ts";
import { wordingOf } from "../../writing/owner/questions/questions.ts";

/** A button on the desk or on the phone, as the owner's words. Its caller has made sure that the owner pressed it. */
export function tapOf(
  team: Team,
  number: number,
  pick: DeskArguments<"answer">["pick"],
  note: string,
): Omit<Tap, "place" | "replaces"> {
  const { choices } = wordingOf(team, questionNumbered(team, number));
  const picked: Picked =
    typeof pick === "number"
      ? { verdict: "choice", choice: choices[pick] ?? refuse({ code: "bad_arguments", detail: "no such choice." }) }
      : { verdict: pick, choice: null };
  return {
    number,
    verdict: picked.verdict === "if_reviewed" ? "always" : picked.verdict,
    choice: picked.choice,
    note: note.trim(),
    typed: vouchFor(tappedText(number, picked, note, team.charter.settings.language)),
  };
}
