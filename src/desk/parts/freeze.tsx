import { computed } from "@preact/signals";
import { list } from "../../writing/render/catalogue.ts";
import { desk } from "../live.ts";
import { send, useAttempt } from "../requests.ts";
import { page } from "../route.ts";
import { commonWords } from "../words/common.ts";
import { language } from "../words/language.ts";
import { carryOn } from "./carry-on.tsx";
import { Button, Failure } from "./controls.tsx";
import { Icon } from "./icon.tsx";

/** Whether the whole team is. */
export const isFrozen = computed(() => desk.status.value.members.every((it) => it.isFrozen));

/** Always in sight, and with no second press: a stop has to be quick. A second tap in its place only leads to the notice. */
export function StopButton() {
  const t = commonWords.value;
  const attempt = useAttempt();
  const stop = () => attempt.run(() => send("act", { action: "freeze" }));
  return (
    <>
      <button
        type="button"
        class="stop"
        aria-busy={attempt.isBusy}
        onClick={isFrozen.value ? () => scrollTo(0, 0) : stop}
      >
        <Icon name="stop" />
        {isFrozen.value ? t.isFrozen : t.stopAll}
      </button>
      {!isFrozen.value && <Failure of={attempt} />}
    </>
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
