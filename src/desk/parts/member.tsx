import type { MemberRow } from "../../api/desk.ts";
import { desk } from "../live.ts";
import { send, useAttempt } from "../requests.ts";
import { startMembers } from "../start.ts";
import { words } from "../words.ts";
import { Button, Failure, SureButton, Warning } from "./controls.tsx";
import { Countdown } from "./time.tsx";

/** A member that is not running is nothing to worry about until work waits for it, and then there is an incident. */
export const Light = ({ of: { state, isAway } }: { of: MemberRow }) => (
  <span class={`light ${isAway ? "away" : state}`} />
);

/** Without a known window there is no bar: a guessed one has shown 97% for a true 19%. */
function Context({ of: { text, tokens, window, line } }: { of: NonNullable<MemberRow["context"]> }) {
  return (
    <p class="context soft">
      <span>{words.value.context}</span>
      {window && <meter aria-label={words.value.context} value={tokens} max={window} high={line} optimum={0} />}
      <span>{text}</span>
    </p>
  );
}

export function Member({ member }: { member: MemberRow }) {
  const t = words.value;
  const attempt = useAttempt();
  const { name, job, doing, lastMessage, context, resetsAt, restartDue, restarting } = member;
  const act = (action: "cancel_restart" | "dismiss" | "freeze") => () =>
    attempt.run(() => send("act", { action, name }));
  return (
    <li class="panel member">
      <header>
        <h3>{name}</h3>
        <p class="condition">
          <Light of={member} />
          {member.condition}
        </p>
      </header>
      <p class="soft job">{job ?? t.chief}</p>
      {member.attach && (
        <p class="soft">
          {t.inBackground} <code>{member.attach}</code>
        </p>
      )}
      {resetsAt && <Countdown to={resetsAt} />}
      {doing && <p class="doing">{doing}</p>}
      {lastMessage && <blockquote>{lastMessage}</blockquote>}
      {restarting ? <p class="notice">{restarting}</p> : restartDue && <Warning>{t.restartDue(restartDue)}</Warning>}
      <footer>
        {context && <Context of={context} />}
        <div class="row afterwards">
          {member.isAway && <Button onClick={() => attempt.run(() => startMembers(name))}>{t.start}</Button>}
          {!desk.status.value.freeze?.members.includes(name) && (
            <Button look="quiet" onClick={act("freeze")}>
              {t.freeze}
            </Button>
          )}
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
          {member.hasWork && (
            <SureButton sure={t.dismissSure} onSure={act("dismiss")}>
              {t.dismiss}
            </SureButton>
          )}
        </div>
      </footer>
      <Failure of={attempt} />
    </li>
  );
}
