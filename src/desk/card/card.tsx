import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { CardView } from "../../api/desk-views.ts";
import { draftOf } from "../drafts.ts";
import { Button, Failure, Warning } from "../parts/controls.tsx";
import { Folded, Verbatim } from "../parts/copy.tsx";
import { ExchangeItem } from "../parts/exchange.tsx";
import { Icon } from "../parts/icon.tsx";
import { Inline, Prose } from "../parts/prose.tsx";
import { Ago, clock } from "../parts/time.tsx";
import { describeFailure, send, useAttempt } from "../requests.ts";
import { addressOf } from "../route.ts";
import { cardWords } from "../words/card.ts";
import { commonWords } from "../words/common.ts";
import { Answering } from "./answering.tsx";
import { Earlier, Outcome } from "./outcome.tsx";

function Heading({ card: { number, kind, from, askedAt, isUrgent, outcome } }: { card: CardView }) {
  const t = cardWords.value;
  return (
    <header>
      <h2 class="number" aria-label={t.question(number)}>
        {number}
      </h2>
      <p class="about">
        <b>{t.kinds[kind]}</b> {from && t.from(from)}{" "}
        <span class="soft">
          · <Ago at={askedAt} />
        </span>
      </p>
      {isUrgent && !outcome && (
        <p class="tag bad">
          <Icon name="warning" />
          {t.urgent}
        </p>
      )}
    </header>
  );
}

function Advice({
  card: { explanation, recommended, blocks, kind, outcome, canStand, assumedAt },
}: {
  card: CardView;
}) {
  const t = cardWords.value;
  return (
    <>
      {explanation && (
        <div class="reply">
          <p class="label">{t.explains}</p>
          <Prose text={explanation} />
        </div>
      )}
      {recommended && !(outcome && kind === "approval") && (
        <div class="recommended">
          <p class="label">{t.recommended}</p>
          <Prose text={recommended} />
          {assumedAt !== null && <p class="soft">{t.deadline(clock(assumedAt))}</p>}
          {canStand && <p class="soft">{t.alwaysMeans}</p>}
        </div>
      )}
      {!outcome && (
        <p class="blocks soft">
          {blocks === null ? (
            t.optional
          ) : (
            <>
              <b>{t.blocks}</b> <Inline text={blocks} />
            </>
          )}
        </p>
      )}
    </>
  );
}

/** The service's own wording, which is plain: a line each, of which those with a dash are a list's. */
const OurText = ({ card: { text, warnings } }: { card: CardView }) => (
  <div class="prose exact">
    {text.split("\n").map((line, index) => {
      if (warnings.includes(line)) return <Warning key={index}>{line}</Warning>;
      return (
        <p key={index} class={line.startsWith("- ") ? "bullet" : undefined}>
          {line.replace(/^- /, "")}
        </p>
      );
    })}
  </div>
);

/** On the page of its own change, a card needs no way there. */
export function Card({ card, isAtChange = false }: { card: CardView; isAtChange?: boolean }) {
  const t = cardWords.value;
  const { number, text, outcome } = card;
  const article = useRef<HTMLElement>(null);
  const attempt = useAttempt();
  const draft = draftOf(`card/${number}`);
  // The answer as it stood when the owner chose to change it. If another device changes it first, that one wins.
  const [replaces, setReplaces] = useState<string | null>(null);
  const [ticking, setTicking] = useState<{
    from: CardView["ticks"];
    ticks: readonly number[];
    failure: Error | null;
  } | null>(null);
  const ticks = ticking?.from === card.ticks ? ticking.ticks : card.ticks;
  const onTick = (step: number, isDone: boolean) => {
    setTicking({
      from: card.ticks,
      ticks: isDone ? [...ticks, step] : ticks.filter((it) => it !== step),
      failure: null,
    });
    send("tick", { number, step, isDone }).catch((failure: Error) =>
      setTicking({ from: card.ticks, ticks: card.ticks, failure }),
    );
  };
  const onAnswered = () => {
    setReplaces(null);
    article.current?.focus({ preventScroll: true });
  };
  // A parked card goes to the end. The owner stays where they are, and the keyboard goes on with the card that follows.
  const parking = useRef<{ top: number; next: Element | null | undefined } | null>(null);
  const onPark = () => {
    parking.current = { top: scrollY, next: card.isParked ? null : article.current?.nextElementSibling };
    void attempt.run(() => send("park", { number, isParked: !card.isParked }));
  };
  useLayoutEffect(() => {
    if (!parking.current) return;
    const { top, next } = parking.current;
    parking.current = null;
    const heir = next instanceof HTMLElement && next.matches(".card") ? next : article.current;
    heir?.focus({ preventScroll: card.isParked });
    if (card.isParked) scrollTo(0, top);
  }, [card.isParked]);
  // The service may have taken a note whose receipt never came back.
  const answer = outcome?.kind === "answered" ? outcome.words : null;
  useEffect(() => {
    if (answer === draft.text) draft.set("");
  }, [answer]);
  const changeable =
    outcome?.kind === "answered" ? outcome.isChangeable && outcome.id : outcome?.kind === "assumed" && outcome.kind;
  const canAnswer = !outcome || replaces !== null;
  const look = outcome ? "closed" : card.isUrgent ? "urgent" : card.blocks === null ? "optional" : "blocking";
  return (
    <article id={`card-${number}`} class={`card ${look}`} ref={article} tabIndex={-1} aria-label={t.question(number)}>
      <Heading card={card} />
      <div class="question">
        {card.isMarkdown ? (
          <Prose text={text} steps={card.kind === "task" ? { ticks, onTick } : undefined} />
        ) : (
          <OurText card={card} />
        )}
      </div>
      <Failure of={{ error: describeFailure(ticking?.failure ?? null) }} />
      {card.losses.length > 0 && <Folded title={t.allLosses(card.losses.length)} text={card.losses.join("\n")} />}
      {card.hasChange && !isAtChange && (
        <a class="button" href={addressOf("change", `Q${number}`)}>
          {commonWords.value.links.change}
        </a>
      )}
      {card.call && <Verbatim title={card.call.isCut ? t.cutCall : t.command} text={card.call.text} />}
      {card.snippets.map((snippet) => (
        <Verbatim key={snippet} title={t.inTerminal} text={snippet} />
      ))}
      {card.prompt && <Folded title={t.prompt} text={card.prompt} label={t.copyPrompt} />}
      <Advice card={card} />
      {card.thread.map((exchange) => (
        <ExchangeItem key={exchange.id} exchange={exchange} />
      ))}
      <Earlier card={card} />
      {outcome && <Outcome of={outcome} />}
      {outcome && card.prompt && <Warning>{t.noSessionYet}</Warning>}
      {!canAnswer && draft.text !== "" && <p class="label">{t.unsent}</p>}
      {(canAnswer || draft.text !== "") && (
        <Answering {...{ card, draft, attempt, replaces, canAnswer, onAnswered, onPark }} />
      )}
      {outcome && (changeable || draft.text !== "") && (
        <div class="row afterwards">
          {changeable && (
            <Button look="quiet" onClick={() => setReplaces(replaces ? null : changeable)}>
              {replaces ? commonWords.value.cancel : t.change}
            </Button>
          )}
          {!canAnswer && draft.text !== "" && (
            <Button look="quiet" onClick={() => draft.set("")}>
              {t.discard}
            </Button>
          )}
        </div>
      )}
      <Failure of={attempt} />
    </article>
  );
}
