// A team that is stopped: the button that freezes it, and the notices that every view then has.

import { computed, signal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { list } from "../../writing/render/catalogue.ts";
import { desk } from "../live.ts";
import { Button, Failure, OurLines, Ours } from "../parts/controls.tsx";
import { Icon } from "../parts/icon.tsx";
import { send, Unanswered, useAttempt } from "../requests.ts";
import { page } from "../route.ts";
import { commonWords } from "../words/common.ts";
import { language } from "../words/language.ts";
import { CarryOnButton, carryOn } from "./carry-on.tsx";

/** Whether the whole team is. */
export const isFrozen = computed(() => desk.status.value.members.every((it) => it.isFrozen));

const stopFailure = signal<Error | null>(null);

function forgetFailure(): void {
  stopFailure.value = null;
}

function stop(): void {
  forgetFailure();
  send("act", { action: "freeze" }).catch((failure: Error) => {
    stopFailure.value = failure;
  });
}

/** Always in sight, and with no second press: a stop has to be quick. A second tap in its place only leads to the notice. */
export const StopButton = () => (
  <button type="button" class="stop" onClick={isFrozen.value ? () => scrollTo(0, 0) : stop}>
    <Icon name="stop" />
    {commonWords.value[isFrozen.value ? "isFrozen" : "stopAll"]}
  </button>
);

/** An owner who believes that the team has stopped must hear that it has not. */
export function NotStopped() {
  const t = commonWords.value;
  const failure = stopFailure.value;
  useEffect(forgetFailure, [isFrozen.value]);
  const fate = failure instanceof Unanswered ? failure.fate.value : null;
  if (!failure || fate === "taken") return null;
  return (
    <div class="notice bad dismissible" role="alert">
      <p>
        <b>{fate === "unknown" ? t.maybeNotStopped : t.notStopped}</b>{" "}
        <Ours>{fate ? t.stopOtherwise : failure.message}</Ours>
      </p>
      <Button look="quiet" onClick={forgetFailure}>
        {t.close}
      </Button>
    </div>
  );
}

/** A pause or a spent budget. */
export function HoldNotice() {
  const attempt = useAttempt();
  const { holds } = desk.status.value;
  if (holds.length === 0) return null;
  return (
    <div class="panel stack held" aria-busy={attempt.isBusy}>
      <OurLines of={holds} />
      <CarryOnButton attempt={attempt} look="primary" />
      <Failure of={attempt} />
    </div>
  );
}

export function FreezeNotice() {
  const t = commonWords.value;
  const attempt = useAttempt();
  const { freeze } = desk.status.value;
  return (
    <div role="status">
      {freeze && (
        <div class="panel frozen" aria-busy={attempt.isBusy}>
          <p class="headline">{isFrozen.value ? t.allFrozen : t.frozen(list(language.value, freeze.members))}</p>
          {freeze.exceptions.map((line) => (
            <p key={line}>{line}</p>
          ))}
          <details open={page.value === "needs" || page.value === "status"}>
            <summary>{t.beforeFreeze}</summary>
            <ul class="bullets">
              {freeze.details.map((line) => (
                <li key={line}>{line}</li>
              ))}
            </ul>
          </details>
          <Button look="primary" onClick={() => attempt.run(carryOn)}>
            {t.thaw}
          </Button>
          <Failure of={attempt} />
        </div>
      )}
    </div>
  );
}
