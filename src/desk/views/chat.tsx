// The conversation with one member, or with the chief.

import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { Turn } from "../../api/desk-reads.ts";
import type { MemberRow } from "../../api/desk-views.ts";
import { noteSeen, useIsInView, WhenSeen } from "../attention.tsx";
import { draftOf } from "../drafts.ts";
import { NewsDot } from "../frame/frame.tsx";
import { desk } from "../live.ts";
import { Composer } from "../parts/composer.tsx";
import { Button, Empty, Failure, Unread } from "../parts/controls.tsx";
import { Journey } from "../parts/exchange.tsx";
import { OwnPictures } from "../parts/picture.tsx";
import { Quoted } from "../parts/prose.tsx";
import { clock, day } from "../parts/time.tsx";
import { LinkTo } from "../parts/timeline.tsx";
import { useListing } from "../reading.ts";
import { useAttempt } from "../requests.ts";
import { addressOf, subject } from "../route.ts";
import { chatWords } from "../words/chat.ts";
import { conditionOf, Light, StartButton } from "../work/member.tsx";

/** Within this of the end, the owner is following the conversation rather than reading back. */
const FOLLOWS_PX = 120;

const paging = { step: 30, positionOf: ({ seq }: Turn) => seq };

function Bubble({ turn: { isOwn, label, at, quote, code, images, link, journey, unseen } }: { turn: Turn }) {
  const see = () => noteSeen(...unseen.map((id) => ({ kind: "reply", id }) as const));
  const [turn, isInView] = useIsInView<HTMLDivElement>("-100px 0px -120px");
  const unread = unseen.length > 0 && (isInView ? "unread" : "unread out-of-sight");
  return (
    <div class={`turn ${isOwn ? "mine" : unread || ""}`} ref={turn}>
      <div class="bubble">
        <p class="label">
          {label} · <time dateTime={new Date(at).toISOString()}>{clock(at)}</time>
        </p>
        {code !== null && <pre>{code}</pre>}
        {quote.text !== "" && <Quoted of={quote} />}
        <OwnPictures names={images} />
        {link && <LinkTo {...link} />}
      </div>
      {journey && <Journey of={journey} withReply={false} />}
      {unseen.length > 0 && <WhenSeen onSeen={see} />}
    </div>
  );
}

const fromEnd = (): number => document.documentElement.scrollHeight - innerHeight - scrollY;
const scrollToEnd = (distance = 0) => scrollTo(0, document.documentElement.scrollHeight - innerHeight - distance);

/** The end, or the start of the first unread reply if that would be out of sight. */
function scrollToNews(): void {
  scrollToEnd();
  document.querySelector(".turn.unread")?.scrollIntoView();
}

/** It opens at what is new and follows that, unless the owner is reading back. Earlier turns appear above what they read. */
function useScrolling(turns: readonly Turn[]): void {
  const oldest = useRef<number | undefined>(undefined);
  const distance = fromEnd();
  useLayoutEffect(() => {
    const [before, first] = [oldest.current, turns[0]?.seq];
    oldest.current = first;
    if (before === undefined || distance < FOLLOWS_PX) scrollToNews();
    else if (first !== undefined && first < before) scrollToEnd(distance);
  }, [turns]);
}

function Presence({ member }: { member: MemberRow }) {
  const attempt = useAttempt();
  return (
    <div class="row presence soft" aria-busy={attempt.isBusy}>
      <Light of={member} />
      <span>
        {member.name} · {conditionOf(member)}
      </span>
      <StartButton member={member} attempt={attempt} />
      <Failure of={attempt} />
    </div>
  );
}

function Conversation({ name }: { name: string }) {
  const t = chatWords.value;
  const member = desk.status.value.members.find((it) => it.name === name);
  const path = `conversation?${new URLSearchParams({ member: name })}`;
  const listing = useListing<Turn>(path, paging, desk.journaled.value, member?.condition, member?.isFrozen);
  const turns = useMemo(() => listing.items?.toReversed() ?? [], [listing.items]);
  useScrolling(turns);
  return (
    <>
      <section class="conversation" aria-label={t.conversation(name)}>
        {listing.more && <Button onClick={listing.more}>{t.earlier}</Button>}
        {listing.items?.length === 0 && <Empty icon="chat" title={t.nothingSaid(name)} />}
        {turns.flatMap((turn, index) => [
          day(turn.at) !== day(turns[index - 1]?.at ?? 0) && (
            <p key={`day ${turn.seq}`} class="label centred">
              {day(turn.at)}
            </p>
          ),
          <Bubble key={turn.seq} turn={turn} />,
        ])}
        <Unread of={listing} />
        {member && <Presence member={member} />}
      </section>
      {member && (
        <Composer to={name} onSent={scrollToEnd}>
          <button
            type="button"
            class="to-unread"
            onClick={() => document.querySelector(".out-of-sight")?.scrollIntoView()}
          >
            {t.toUnread}
          </button>
        </Composer>
      )}
    </>
  );
}

/** An earlier version had one box for all members. What was half typed in it goes to the box of the member that it was for. */
function adoptOldDraft(): string | null {
  const [old, to] = [draftOf("tell"), draftOf("tell-to").text];
  if (old.text === "" || to === "") return null;
  draftOf(`tell/${to}`).set(old.text);
  old.set("");
  return to;
}

export function Chat() {
  const all = desk.status.value.members;
  const members = [...all.filter(({ job }) => job === null), ...all.filter(({ job }) => job !== null)];
  // Chosen once, or the conversation would change under the owner's hands with the next reply.
  const usual = useMemo(() => adoptOldDraft() ?? (members.find((it) => it.hasUnseenReply) ?? members[0])?.name, []);
  const name = subject.value ?? usual ?? "";
  const chosen = useRef<HTMLAnchorElement>(null);
  useLayoutEffect(() => chosen.current?.parentElement?.scrollTo(chosen.current.offsetLeft - 60, 0), [name]);
  return (
    <div class="chat column">
      <fieldset class="chips" aria-label={chatWords.value.whom}>
        {members.map((member) => (
          <a
            key={member.name}
            ref={member.name === name ? chosen : null}
            href={addressOf("chat", member.name)}
            aria-current={member.name === name ? "page" : undefined}
          >
            {member.name}
            {member.hasUnseenReply && <NewsDot />}
          </a>
        ))}
      </fieldset>
      <Conversation key={name} name={name} />
    </div>
  );
}
