import type { MemberRow } from "../../api/desk-views.ts";
import { Button, Failure, SureButton, Warning } from "../parts/controls.tsx";
import { FoldingProse } from "../parts/prose.tsx";
import { Countdown } from "../parts/time.tsx";
import { type Attempt, send, useAttempt } from "../requests.ts";
import { addressOf } from "../route.ts";
import { startMembers } from "../start.ts";
import { commonWords } from "../words/common.ts";
import { statusWords } from "../words/status.ts";

/** A member that is not running is nothing to worry about until work waits for it, and then there is an incident. */
export const Light = ({ of: { state, isAway, isFrozen } }: { of: MemberRow }) => (
  <span class={`light ${isFrozen ? "stopped" : isAway ? "away" : state}`} />
);

export const conditionOf = ({ condition, isFrozen }: MemberRow): string =>
  isFrozen ? `${commonWords.value.isFrozen} · ${condition}` : condition;

export const StartButton = ({ member: { name, isAway }, attempt }: { member: MemberRow; attempt: Attempt }) =>
  isAway ? (
    <Button look="quiet" onClick={() => attempt.run(() => startMembers(name))}>
      {statusWords.value.start}
    </Button>
  ) : null;

/** Without a known window there is no bar: a guessed one has shown 97% for a true 19%. */
function Context({ of: { text, tokens, window, line } }: { of: NonNullable<MemberRow["context"]> }) {
  return (
    <p class="context soft">
      <span>{statusWords.value.context}</span>
      {window && <meter aria-label={statusWords.value.context} value={tokens} max={window} high={line} optimum={0} />}
      <span>{text}</span>
    </p>
  );
}

export function Member({ member }: { member: MemberRow }) {
  const t = statusWords.value;
  const attempt = useAttempt();
  const { name, job, doing, lastMessage, context, resetsAt, restartDue, restarting, work } = member;
  const dismiss = () => attempt.run(() => send("dismiss", { name, shown: work.map(({ id }) => id) }));
  const act = (action: "cancel_restart" | "freeze") => () => attempt.run(() => send("act", { action, name }));
  return (
    <li class="panel member" aria-busy={attempt.isBusy}>
      <header>
        <h3>{name}</h3>
        <p class="condition">
          <Light of={member} />
          {conditionOf(member)}
        </p>
      </header>
      <p class="soft job">{job ?? commonWords.value.chief}</p>
      {member.attach && (
        <p class="soft">
          {t.inBackground} <code>{member.attach}</code>
        </p>
      )}
      {resetsAt && <Countdown to={resetsAt} />}
      {doing && <p class="doing">{doing}</p>}
      {lastMessage && (
        <blockquote>
          <FoldingProse text={lastMessage} />
        </blockquote>
      )}
      {restarting ? <p class="notice">{restarting}</p> : restartDue && <Warning>{t.restartDue(restartDue)}</Warning>}
      <footer>
        {context && <Context of={context} />}
        <div class="row afterwards">
          <StartButton member={member} attempt={attempt} />
          <a class="button quiet" href={addressOf("chat", name)}>
            {t.write}
          </a>
          {/* It stays where it is, or a second tap would hit the next button. The notice at the top lifts a freeze. */}
          <Button look="quiet" onClick={member.isFrozen ? () => scrollTo(0, 0) : act("freeze")}>
            {member.isFrozen ? commonWords.value.isFrozen : t.freeze}
          </Button>
          {restarting && (
            <Button look="quiet" onClick={act("cancel_restart")}>
              {t.cancelRestart}
            </Button>
          )}
          {!restarting && member.canRestart && (
            <SureButton sure={t.restartSure} onSure={() => attempt.run(() => send("restart", { name, force: false }))}>
              {t.restart}
            </SureButton>
          )}
          {work.length > 0 && (
            <SureButton sure={t.dismissSure} consequences={work.map(({ text }) => text)} onSure={dismiss}>
              {t.dismiss}
            </SureButton>
          )}
        </div>
      </footer>
      <Failure of={attempt} />
    </li>
  );
}
