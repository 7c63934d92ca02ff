// The page of a change: what would be pushed, or what was finished, with the evidence and the diff.
// All in this folder is loaded only when such a page is opened.

import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Change, Secrets } from "../../api/desk-reads.ts";
import type { CardView } from "../../api/desk-views.ts";
import { list } from "../../writing/render/catalogue.ts";
import { visible } from "../../writing/render/visible.ts";
import { Card } from "../card/card.tsx";
import { describeGrant } from "../card/outcome.tsx";
import { PageTitle } from "../frame/frame.tsx";
import { desk } from "../live.ts";
import { Button, Unread, Warning } from "../parts/controls.tsx";
import { Icon } from "../parts/icon.tsx";
import { Prose } from "../parts/prose.tsx";
import { Ago } from "../parts/time.tsx";
import { LinkTo } from "../parts/timeline.tsx";
import { useRead } from "../reading.ts";
import { detail, subject } from "../route.ts";
import { cardWords } from "../words/card.ts";
import { changeWords } from "../words/change.ts";
import { language } from "../words/language.ts";
import { Established } from "../work/done.tsx";
import { Commit } from "./commit.tsx";
import { EvidenceOf } from "./evidence.tsx";
import { Goal, goalIn } from "./spots.ts";

/** More than these are a list to choose from. */
const OPEN_UP_TO_COMMITS = 5;

function outcomeOf({ outcome }: CardView): string {
  if (outcome?.kind !== "answered") return cardWords.value.withdrawn;
  return [outcome.decided, outcome.grant && describeGrant(outcome.grant)].filter(Boolean).join(" · ");
}

/** The push's own card, beside the diff or, on a phone, in a sheet at the bottom of it. */
function Approval({ number }: { number: number }) {
  const t = changeWords.value;
  const [isOpen, setOpen] = useState(false);
  const live = desk.needs.value.cards.find((it) => it.number === number);
  const older = useRead<CardView>(live ? null : `cards/${number}`, desk.journaled.value).value;
  const card = live ?? older;
  // The owner has just read what it would push, and has opened it for its buttons.
  const sheet = useRef<HTMLDivElement>(null);
  useLayoutEffect(
    () => sheet.current?.lastElementChild?.scrollTo(0, isOpen ? sheet.current.lastElementChild.scrollHeight : 0),
    [isOpen],
  );
  if (!card) return null;
  return (
    <div class={isOpen ? "approval open" : "approval"} ref={sheet}>
      <button
        type="button"
        class={card.outcome || isOpen ? "" : "primary"}
        aria-expanded={isOpen}
        onClick={() => setOpen(!isOpen)}
      >
        {card.outcome ? t.closed(number, outcomeOf(card)) : t.answer(number)}
        <Icon name={isOpen ? "down" : "up"} />
      </button>
      <Card card={card} isAtChange />
    </div>
  );
}

const Work = ({ of: work }: { of: NonNullable<Change["work"]> }) => (
  <div class="panel stack">
    <p class="row">
      <Established {...work} />
      <span class="soft">
        <Ago at={work.at} />
      </span>
    </p>
    {work.faults.map((fault) => (
      <Warning key={fault}>{fault}</Warning>
    ))}
    <Prose text={work.summary} />
    {work.job && <LinkTo kind="job" id={work.job} />}
    {work.evidence && <EvidenceOf evidence={work.evidence} />}
  </div>
);

function Page({ source }: { source: string }) {
  const t = changeWords.value;
  const route = `changes/${encodeURIComponent(source)}`;
  const reading = useRead<Change>(route, desk.journaled.value);
  const change = reading.value;
  const search = useRead<Secrets>(change && `${route}/secrets`);
  const secrets = search.value?.files ?? [];
  const unlisted = change ? change.overwrittenInAll - change.overwritten.length : 0;
  // What was read at an earlier visit may lack the comment that a link names.
  const isTooOld = detail.value !== null && !reading.isFresh && !reading.error;
  const commits = (!isTooOld && change?.commits) || [];
  const goal = useMemo(() => goalIn(commits, detail.value), [commits.length > 0]);
  const isList = commits.length > OPEN_UP_TO_COMMITS;
  return (
    <div class="stack wide">
      <PageTitle>{change?.title ?? t.title}</PageTitle>
      <div class="change">
        <div class="stack wide">
          <Unread of={reading.error ? reading : search} />
          {secrets.length > 0 && <Warning>{t.secrets(visible(list(language.value, secrets)))}</Warning>}
          {isList && search.value?.commits[0] && (
            <Button onClick={() => document.querySelector(".has-secret")?.scrollIntoView()}>{t.goToSecret}</Button>
          )}
          {search.value?.isWhole === false && <p class="notice">{t.partlySearched}</p>}
          {change?.work && <Work of={change.work} />}
          {change && change.overwritten.length > 0 && (
            <div class="notice bad overwritten">
              <p>{t.overwritten}</p>
              <ul class="bullets">
                {change.overwritten.map((line, index) => (
                  <li key={index}>{line}</li>
                ))}
                {unlisted > 0 && <li>{t.andMore(unlisted)}</li>}
              </ul>
            </div>
          )}
          {commits.length > 1 && <p class="label">{t.commits(commits.length)}</p>}
          <Goal.Provider value={goal}>
            {commits.map((commit) => (
              <Commit key={commit.id} {...{ source, commit }} secrets={search.value} startsOpen={!isList} />
            ))}
          </Goal.Provider>
          {change && change.omitted > 0 && <Warning>{t.omitted(change.omitted)}</Warning>}
        </div>
        {/^Q\d+$/.test(source) && <Approval number={Number(source.slice(1))} />}
      </div>
    </div>
  );
}

export const ChangePage = () => <Page key={subject.value} source={subject.value ?? ""} />;
