import type { ComponentChildren } from "preact";
import type { Link, Moment } from "../../api/desk-reads.ts";
import { addressOf } from "../route.ts";
import { commonWords } from "../words/common.ts";
import { Ours } from "./controls.tsx";
import { Folding } from "./prose.tsx";
import { clock, day } from "./time.tsx";

function addressFor({ kind, id, comment }: Link): string {
  if (kind === "card") return `#${id}`;
  return addressOf(kind === "job" ? "jobs" : "change", id, ...(comment ? [comment] : []));
}

export const LinkTo = (link: Link) => (
  <a class="more" href={addressFor(link)}>
    {commonWords.value.links[link.kind]}
  </a>
);

type Props = { moments: readonly Moment[]; after?(moment: Moment): ComponentChildren };

export const Timeline = ({ moments, after }: Props) => (
  <ol class="panel timeline">
    {moments.map((moment, index) => {
      const { seq, at, text, tone, quote, link } = moment;
      return (
        <li key={seq}>
          {day(at) !== day(moments[index - 1]?.at ?? 0) && <p class="label day">{day(at)}</p>}
          <time class="soft" dateTime={new Date(at).toISOString()}>
            {clock(at)}
          </time>
          <div>
            <p>
              <span class={tone ? `is-${tone}` : undefined}>
                <Ours>{text}</Ours>
              </span>{" "}
              {link && <LinkTo {...link} />}
            </p>
            {quote && (
              <blockquote>
                <Folding of={quote} />
              </blockquote>
            )}
            {after?.(moment)}
          </div>
        </li>
      );
    })}
  </ol>
);
