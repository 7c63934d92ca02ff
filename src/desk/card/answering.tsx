import { useRef } from "preact/hooks";
import type { DeskArguments } from "../../api/desk.ts";
import type { CardView } from "../../api/desk-views.ts";
import type { Draft } from "../drafts.ts";
import { Button, SureButton } from "../parts/controls.tsx";
import { Inline } from "../parts/prose.tsx";
import { type Attempt, send } from "../requests.ts";
import { cardWords } from "../words/card.ts";

type Props = {
  card: CardView;
  draft: Draft;
  attempt: Attempt;
  /** The answer that the owner has chosen to change. */
  replaces: string | null;
  /** False where only asking back is left. */
  canAnswer: boolean;
  onAnswered(): void;
  onPark(): void;
};

/** One box serves as a note on a tap, as a whole answer, and for asking back. */
export function Answering({ card, draft, attempt, replaces, canAnswer, onAnswered, onPark }: Props) {
  const t = cardWords.value;
  const { number, kind, choices, buttons } = card;
  const box = useRef<HTMLTextAreaElement>(null);
  const hasText = draft.text.trim() !== "";
  const answer = (pick: DeskArguments<"answer">["pick"]) => () =>
    attempt.run(() =>
      draft.spend((note, id) => send("answer", { number, pick, note, replaces }, `${id}/${pick}`)).then(onAnswered),
    );
  const askBack = () =>
    attempt.run(() => {
      if (hasText) return draft.spend((text, id) => send("askBack", { number, text }, id));
      box.current?.focus();
      return Promise.reject(new Error(t.askFirst));
    });
  return (
    <div class="answering" aria-busy={attempt.isBusy}>
      <textarea
        ref={box}
        rows={1}
        aria-label={t.note(number)}
        placeholder={kind === "approval" ? t.declineHint : t.noteHint}
        value={draft.text}
        onInput={(event) => draft.set(event.currentTarget.value)}
      />
      {canAnswer && choices.length > 0 && (
        <div class="row choices">
          {choices.map((choice, index) => (
            <Button key={index} onClick={answer(index)}>
              <Inline text={choice} />
            </Button>
          ))}
        </div>
      )}
      <div class="row">
        {canAnswer && (
          <>
            {buttons.yes && (
              <Button look={card.warnings.length > 0 ? "plain" : "primary"} onClick={answer("yes")}>
                {buttons.yes}
              </Button>
            )}
            {buttons.no && <Button onClick={answer("no")}>{buttons.no}</Button>}
            {card.canStand && !card.isDestructive && <Button onClick={answer("always")}>{t.always}</Button>}
            {card.canStandIfReviewed && <Button onClick={answer("if_reviewed")}>{t.ifReviewed}</Button>}
            {card.canStand && card.isDestructive && (
              <SureButton look="plain" sure={t.alwaysSure} consequences={[t.alwaysWarning]} onSure={answer("always")}>
                {t.always}
              </SureButton>
            )}
            {hasText && kind !== "approval" && <Button onClick={answer("text")}>{t.sendOwn}</Button>}
          </>
        )}
        <span class="row aside">
          <Button look="quiet" onClick={askBack}>
            {t.askBack(card.explainer)}
          </Button>
          {!card.outcome && (
            <Button look="quiet" onClick={onPark}>
              {card.isParked ? t.unpark : t.park}
            </Button>
          )}
        </span>
      </div>
    </div>
  );
}
