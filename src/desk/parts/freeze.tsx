import { desk } from "../live.ts";
import { send, useAttempt } from "../requests.ts";
import { words } from "../words.ts";
import { Button, Failure } from "./controls.tsx";

/** On every view, and with no second press: a stop has to be quick, and it is undone as easily. */
export function FreezeButton() {
  const attempt = useAttempt();
  const { freeze, members } = desk.status.value;
  if (freeze?.members.length === members.length) return null;
  return (
    <div class="freeze" aria-busy={attempt.isBusy}>
      <Button onClick={() => attempt.run(() => send("act", { action: "freeze" }))}>{words.value.freezeAll}</Button>
      <Failure of={attempt} />
    </div>
  );
}

export function FreezeNotice() {
  const attempt = useAttempt();
  const { freeze } = desk.status.value;
  return (
    <div role="status">
      {freeze && (
        <div class="panel frozen">
          <p>
            <b>{words.value.frozen(freeze.members)}</b>
          </p>
          <ul>
            {freeze.details.map((line) => (
              <li key={line}>{line}</li>
            ))}
          </ul>
          <Button look="primary" onClick={() => attempt.run(() => send("act", { action: "carry_on" }))}>
            {words.value.thaw}
          </Button>
          <Failure of={attempt} />
        </div>
      )}
    </div>
  );
}
