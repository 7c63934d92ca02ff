import type { ComponentChildren } from "preact";
import type { Exchange } from "../../api/desk-views.ts";
import { noteSeen, WhenSeen } from "../attention.tsx";
import { cardWords } from "../words/card.ts";
import { Ours } from "./controls.tsx";
import { Folded } from "./copy.tsx";
import { Icon } from "./icon.tsx";
import { Prose } from "./prose.tsx";
import { Ago } from "./time.tsx";

/** Only the steps that have really happened are named. A conversation shows the reply as a turn of its own. */
export function Journey({ of: exchange, withReply = true }: { of: Exchange | null; withReply?: boolean }) {
  const t = cardWords.value;
  const steps = !exchange
    ? [t.recorded]
    : exchange.state === "read"
      ? [t.steps.sent, t.readBy(exchange.to), ...(exchange.reply === null ? [] : [t.replied])]
      : [t.steps[exchange.state]];
  const isMoving = !exchange || exchange.state === "sent" || exchange.state === "read";
  return (
    <div class="journey" aria-live="polite">
      <ol>
        {steps.map((step) => (
          <li key={step} class={isMoving ? "passed" : ""}>
            <Icon name={isMoving ? "check" : "activity"} />
            {step}
          </li>
        ))}
      </ol>
      {exchange?.why && (
        <p class="soft">
          <Ours>{exchange.why}</Ours>
        </p>
      )}
      {exchange?.paste && <Folded title={t.paste(exchange.to)} text={exchange.paste} />}
      {withReply && exchange?.reply && (
        <div class="reply">
          <p class="label">{exchange.to}</p>
          <Prose text={exchange.reply} />
          {exchange.isUnseen && <WhenSeen onSeen={() => noteSeen({ kind: "reply", id: exchange.id })} />}
        </div>
      )}
    </div>
  );
}

type OwnProps = { title: string; at: number; children: ComponentChildren };

export const Own = ({ title, at, children }: OwnProps) => (
  <div class="own">
    <p class="label">
      {title} · <Ago at={at} />
    </p>
    {children}
  </div>
);

export const ExchangeItem = ({ exchange }: { exchange: Exchange }) => (
  <div class="exchange">
    <Own title={cardWords.value.youWrote(exchange.to)} at={exchange.at}>
      <p class="exact">{exchange.text}</p>
    </Own>
    <Journey of={exchange} />
  </div>
);
