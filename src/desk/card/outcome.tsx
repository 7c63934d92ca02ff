// What has become of a question: its answer, any that came before it, and what followed.

import type { CardView, GivenAnswer } from "../../api/desk-views.ts";
import { Journey, Own } from "../parts/exchange.tsx";
import { clock } from "../parts/time.tsx";
import { cardWords } from "../words/card.ts";

const Answer = ({ of: { decided, words, at }, title }: { of: GivenAnswer; title: string }) => (
  <Own title={title} at={at}>
    {decided && <p class="decided">{decided}</p>}
    {words && <p class="exact">{words}</p>}
  </Own>
);

export function Earlier({ card }: { card: CardView }) {
  const t = cardWords.value;
  return card.earlier.map((it) => (
    <div key={it.at} class="exchange earlier">
      {"id" in it ? (
        <Answer of={it} title={t.changedSince(t.youAnswered(it.where))} />
      ) : (
        <p class="soft">{t.assumed(clock(it.at))}</p>
      )}
    </div>
  ));
}

type Answered = Extract<CardView["outcome"], { kind: "answered" }>;

export function describeGrant(grant: NonNullable<Answered["grant"]>): string {
  const t = cardWords.value;
  return grant.state === "outgrown"
    ? t.outgrown(grant.number)
    : t.grant[grant.state]("at" in grant ? clock(grant.at) : "");
}

export function Outcome({ of: outcome }: { of: NonNullable<CardView["outcome"]> }) {
  const t = cardWords.value;
  if (outcome.kind === "withdrawn")
    return (
      <p class="soft">
        {t.withdrawn} {outcome.why}
      </p>
    );
  if (outcome.kind === "assumed") return <p class="notice warn">{t.assumed(clock(outcome.at))}</p>;
  const { where, journey, grant, permission } = outcome;
  // Under a standing permission it no longer matters how long the one grant lasts.
  const tellsOfGrant = grant && (!permission || grant.state === "worked" || grant.state === "failed");
  const afterwards = [permission && t.permission[permission], tellsOfGrant && describeGrant(grant)].filter(Boolean);
  return (
    <div class="exchange">
      <Answer of={outcome} title={t.youAnswered(where)} />
      <Journey of={journey} />
      {afterwards.length > 0 && <p class="soft">{afterwards.join(" ")}</p>}
    </div>
  );
}
