import { useEffect, useRef, useState } from "preact/hooks";
import type { CardView } from "../../api/desk.ts";
import { draftOf } from "../drafts.ts";
import { send, useAttempt } from "../requests.ts";
import { words } from "../words.ts";
import { Answering } from "./answering.tsx";
import { Button, Failure } from "./controls.tsx";
import { Folded, Verbatim } from "./copy.tsx";
import { ExchangeItem, Journey, OwnWords } from "./exchange.tsx";
import { Icon } from "./icon.tsx";
import { Prose } from "./prose.tsx";
import { Ago, clock } from "./time.tsx";

function Heading({ card: { number, kind, from, askedAt, isUrgent, outcome } }: { card: CardView }) {
  const t = words.value;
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
  const t = words.value;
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
              <b>{t.blocks}</b> {blocks}
            </>
          )}
        </p>
      )}
    </>
  );
}

function Outcome({ of: outcome }: { of: NonNullable<CardView["outcome"]> }) {
  const t = words.value;
  if (outcome.kind === "withdrawn")
    return (
      <p class="soft">
        {t.withdrawn} {outcome.why}
      </p>
    );
  if (outcome.kind === "assumed") return <p class="notice warn">{t.assumed(clock(outcome.at))}</p>;
  const { where, text, at, journey, grant, verdict } = outcome;
  return (
    <div class="exchange">
      <OwnWords title={t.youAnswered(where)} text={text} at={at} />
      <Journey of={journey} />
      {grant && (
        <p class="soft">
          {verdict === "always" && `${t.stands} `}
          {(verdict !== "always" || grant.state === "worked" || grant.state === "failed") &&
            t.grant[grant.state]("at" in grant ? clock(grant.at) : "")}
        </p>
      )}
    </div>
  );
}

export function Card({ card }: { card: CardView }) {
  const t = words.value;
  const { number, text, outcome } = card;
  const article = useRef<HTMLElement>(null);
  const attempt = useAttempt();
  const draft = draftOf(`card/${number}`);
  // The answer as it stood when the owner chose to change it. If another device changes it first, that one wins.
  const [replaces, setReplaces] = useState<string | null>(null);
  const [ticking, setTicking] = useState<{
    from: CardView["ticks"];
    ticks: readonly number[];
    error: string | null;
  } | null>(null);
  const ticks = ticking?.from === card.ticks ? ticking.ticks : card.ticks;
  const onTick = (step: number, isDone: boolean) => {
    setTicking({ from: card.ticks, ticks: isDone ? [...ticks, step] : ticks.filter((it) => it !== step), error: null });
    send("tick", { number, step, isDone }).catch((error: Error) =>
      setTicking({ from: card.ticks, ticks: card.ticks, error: error.message }),
    );
  };
  const onAnswered = () => {
    setReplaces(null);
    article.current?.focus({ preventScroll: true });
  };
  // A card that changes its place loses the keyboard's focus.
  const hasParked = useRef(false);
  const onPark = () => {
    hasParked.current = true;
    void attempt.run(() => send("park", { number, isParked: !card.isParked }));
  };
  useEffect(() => {
    if (hasParked.current) article.current?.focus({ preventScroll: true });
    hasParked.current = false;
  }, [card.isParked]);
  // The service may have taken a note whose receipt never came back.
  const answer = outcome?.kind === "answered" ? outcome.text : null;
  useEffect(() => {
    if (answer === draft.text || [", ", "，"].some((comma) => answer?.endsWith(comma + draft.text))) draft.set("");
  }, [answer]);
  const changeable =
    outcome?.kind === "answered" ? outcome.isChangeable && outcome.words : outcome?.kind === "assumed" && outcome.kind;
  const canAnswer = !outcome || replaces !== null;
  const look = outcome ? "closed" : card.isUrgent ? "urgent" : card.blocks === null ? "optional" : "blocking";
  return (
    <article id={`card-${number}`} class={`card ${look}`} ref={article} tabIndex={-1} aria-label={t.question(number)}>
      <Heading card={card} />
      <div class="question">
        {card.isMarkdown ? (
          <Prose text={text} steps={card.kind === "task" ? { ticks, onTick } : undefined} />
        ) : (
          <div class="prose exact">
            {text.split("\n").map((line, index) => (
              <p key={index}>{line}</p>
            ))}
          </div>
        )}
      </div>
      <Failure of={{ error: ticking?.error ?? null }} />
      {card.call && <Verbatim title={card.call.isCut ? t.cutCall : t.command} text={card.call.text} />}
      {!outcome && card.snippets.map((snippet) => <Verbatim key={snippet} title={t.inTerminal} text={snippet} />)}
      {card.prompt && <Folded title={t.prompt} text={card.prompt} label={t.copyPrompt} />}
      <Advice card={card} />
      {card.thread.map((exchange) => (
        <ExchangeItem key={exchange.id} exchange={exchange} />
      ))}
      {outcome && <Outcome of={outcome} />}
      {!canAnswer && draft.text !== "" && <p class="label">{t.unsent}</p>}
      {(canAnswer || draft.text !== "") && (
        <Answering {...{ card, draft, attempt, replaces, canAnswer, onAnswered, onPark }} />
      )}
      {outcome && (changeable || draft.text !== "") && (
        <div class="row afterwards">
          {changeable && (
            <Button look="quiet" onClick={() => setReplaces(replaces ? null : changeable)}>
              {replaces ? t.cancel : t.change}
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
