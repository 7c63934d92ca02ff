import { list } from "../../writing/render/catalogue.ts";
import { CarryOnButton, carryOn } from "../frame/carry-on.tsx";
import { desk } from "../live.ts";
import { Button, Failure, Section, Warning } from "../parts/controls.tsx";
import { FoldingProse, Inline } from "../parts/prose.tsx";
import { RestoreCharter } from "../parts/restore.tsx";
import { send, useAttempt } from "../requests.ts";
import { startMembers } from "../start.ts";
import { language } from "../words/language.ts";
import { statusWords } from "../words/status.ts";
import { Finished } from "../work/done.tsx";
import { Member } from "../work/member.tsx";
import { RecapOnRequest } from "../work/recap.tsx";
import { Spending } from "../work/spending.tsx";
import { Waits } from "../work/waits.tsx";

/** Carrying on would lift a freeze too, and that has a button which says so. */
function Steering() {
  const t = statusWords.value;
  const { members, holds, isPaused, freeze } = desk.status.value;
  const attempt = useAttempt();
  const hasLimit = members.some((it) => it.isAtLimit);
  return (
    <>
      <div class="row" aria-busy={attempt.isBusy}>
        {members.some((it) => it.isAway) && <Button onClick={() => attempt.run(startMembers)}>{t.startAll}</Button>}
        {holds.length === 0 && <CarryOnButton attempt={attempt} />}
        {!isPaused && <Button onClick={() => attempt.run(() => send("act", { action: "pause" }))}>{t.pause}</Button>}
        {!freeze && hasLimit && (
          <Button onClick={() => attempt.run(() => carryOn({ limitLifted: true }))}>{t.limitLifted}</Button>
        )}
      </div>
      <Failure of={attempt} />
    </>
  );
}

export function Status() {
  const t = statusWords.value;
  const { summary, members, guests, problems, next } = desk.status.value;
  const guestNames = guests.map(({ name }) => name);
  return (
    <div class="stack wide">
      <p class="row links shortcuts">
        <a href="#status/finished">{t.done}</a>
        <a href="#status/spending">{t.spending}</a>
      </p>
      {summary && <FoldingProse text={summary} />}
      <RecapOnRequest />
      <Steering />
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
        {guests.length > 0 && <p class="soft">{t.guests(list(language.value, guestNames))}</p>}
      </Section>
      <div class="halves">
        <div class="stack wide">
          <Section title={t.done} id="finished">
            <Finished />
          </Section>
          {next.length > 0 && (
            <Section title={t.next}>
              <ul class="panel lines">
                {next.map(({ who, what }, index) => (
                  <li key={index}>
                    <p>
                      <b>{who}</b> <Inline text={what} />
                    </p>
                  </li>
                ))}
              </ul>
            </Section>
          )}
        </div>
        <div class="stack wide">
          <Section title={t.spending} id="spending">
            <Spending />
          </Section>
          {members.some((it) => it.waitingFor) && (
            <Section title={t.waits}>
              <Waits members={members} />
            </Section>
          )}
        </div>
      </div>
    </div>
  );
}
