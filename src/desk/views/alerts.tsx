import { desk } from "../live.ts";
import { Button, Failure, OurLines, Warning } from "../parts/controls.tsx";
import { send, useAttempt } from "../requests.ts";
import { settingsWords } from "../words/settings.ts";

export function Alerts() {
  const t = settingsWords.value.alerts;
  const { state, text, fix, settled } = desk.alerts.value;
  const attempt = useAttempt();
  const answer = (it: "seen" | "missed") => () => attempt.run(() => send("alertsAnswer", { answer: it }));
  return (
    <div class="panel stack" aria-busy={attempt.isBusy}>
      <div role="status">{fix.length > 0 ? <Warning>{text}</Warning> : <p>{text}</p>}</div>
      <OurLines of={fix} />
      {fix.length > 0 && !settled && <p class="soft">{t.orPhone}</p>}
      <div class="row">
        <Button onClick={() => attempt.run(() => send("alertsTest", {}))}>
          {state === "untested" ? t.test : t.again}
        </Button>
        {state === "sent" && (
          <>
            <Button look="primary" onClick={answer("seen")}>
              {t.seen}
            </Button>
            <Button onClick={answer("missed")}>{t.missed}</Button>
          </>
        )}
      </div>
      <Failure of={attempt} />
    </div>
  );
}
