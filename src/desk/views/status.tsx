import { useEffect, useState } from "preact/hooks";
import { list } from "../../writing/render/catalogue.ts";
import { desk } from "../live.ts";
import { Button, Failure, Section, Warning } from "../parts/controls.tsx";
import { Done } from "../parts/done.tsx";
import { Member } from "../parts/member.tsx";
import { FoldingProse } from "../parts/prose.tsx";
import { Spending } from "../parts/recap.tsx";
import { RestoreCharter } from "../parts/restore.tsx";
import { Tell } from "../parts/tell.tsx";
import { Waits } from "../parts/waits.tsx";
import { send, useAttempt } from "../requests.ts";
import { startMembers } from "../start.ts";
import { language, words } from "../words.ts";

function Steering({ isPaused, hasLimit, isAnyAway }: { isPaused: boolean; hasLimit: boolean; isAnyAway: boolean }) {
  const t = words.value;
  const attempt = useAttempt();
  const [hasCarriedOn, setCarriedOn] = useState(false);
  const act = (action: "carry_on" | "pause", value?: "now") => () =>
    attempt.run(async () => {
      setCarriedOn(false);
      await send("act", { action, value });
      setCarriedOn(action === "carry_on");
    });
  return (
    <>
      <div class="row" aria-busy={attempt.isBusy}>
        {isAnyAway && <Button onClick={() => attempt.run(startMembers)}>{t.startAll}</Button>}
        <Button look={isPaused ? "primary" : "plain"} onClick={act("carry_on")}>
          {t.carryOn}
        </Button>
        <Button onClick={act("pause")}>{t.pause}</Button>
        {hasLimit && <Button onClick={act("carry_on", "now")}>{t.limitLifted}</Button>}
        <span class="soft" role="status">
          {hasCarriedOn && !isPaused && t.carriedOn}
        </span>
      </div>
      {isPaused && <Warning>{t.paused}</Warning>}
      <Failure of={attempt} />
    </>
  );
}

export function Status() {
  const t = words.value;
  const { summary, members, guests, problems, isPaused, done, next } = desk.status.value;
  // A page that was left open shows news to an empty room, so only coming to it counts as having seen that.
  useEffect(() => {
    if (!document.hidden) send("looked", { upTo: null }).catch(() => {});
  }, []);
  return (
    <div class="stack wide">
      {summary && <FoldingProse text={summary} />}
      <Steering
        isPaused={isPaused}
        hasLimit={members.some((it) => it.isAtLimit)}
        isAnyAway={members.some((it) => it.isAway)}
      />
      {[...desk.needs.value.incidents, ...problems].map((line) => (
        <Warning key={line}>{line}</Warning>
      ))}
      <RestoreCharter />
      <Section title={t.members}>
        <ul class="members">
          {members.map((member) => (
            <Member key={member.name} member={member} />
          ))}
        </ul>
        {guests.length > 0 && (
          <p class="soft">
            {t.guests(
              list(
                language.value,
                guests.map((guest) => guest.name),
              ),
            )}
          </p>
        )}
      </Section>
      <div class="halves">
        <div class="stack wide">
          <Section title={t.waits}>
            <Waits members={members} />
          </Section>
          <Section title={t.tell}>
            <Tell />
          </Section>
        </div>
        <div class="stack wide">
          <Section title={t.done}>
            <ul class="panel lines">
              {done.map((item) => (
                <Done key={item.id} item={item} />
              ))}
              {done.length === 0 && <li class="soft">{t.nothingDone}</li>}
            </ul>
          </Section>
          <Section title={t.spending}>
            <Spending />
          </Section>
          <Section title={t.next}>
            <ul class="panel lines">
              {next.map(({ who, what }, index) => (
                <li key={index}>
                  <p>
                    <b>{who}</b> {what}
                  </p>
                </li>
              ))}
              {next.length === 0 && <li class="soft">{t.nothingPlanned}</li>}
            </ul>
          </Section>
        </div>
      </div>
    </div>
  );
}
