// Carrying on, and what came of it. That is told above the view, since the button often goes with what it lifts.

import { computed, signal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { desk } from "../live.ts";
import { Button, OurLines, Ours } from "../parts/controls.tsx";
import { type Attempt, send } from "../requests.ts";
import { hash } from "../route.ts";
import { commonWords } from "../words/common.ts";

const outcome = signal<readonly string[]>([]);

function forget(): void {
  outcome.value = [];
}

export async function carryOn({ limitLifted = false } = {}): Promise<void> {
  forget();
  outcome.value = (await send("carryOn", { limitLifted, shown: [...desk.status.value.liftable] })) as string[];
}

/** None during a freeze. It would lift that too, and that has a button which says so. */
export const CarryOnButton = ({ attempt, look = "plain" }: { attempt: Attempt; look?: "plain" | "primary" }) =>
  desk.status.value.freeze ? null : (
    <Button look={look} onClick={() => attempt.run(carryOn)}>
      {commonWords.value.carryOn}
    </Button>
  );

const isStopped = computed(() => desk.status.value.isPaused || desk.status.value.freeze !== null);

export function CarriedOn() {
  useEffect(forget, [hash.value]);
  // "The freeze is lifted" must not stand above the next freeze.
  useEffect(() => {
    if (isStopped.value) forget();
  }, [isStopped.value]);
  const [result, ...held] = outcome.value;
  if (result === undefined) return null;
  return (
    <div class="notice dismissible outcome">
      <div>
        <Ours>{result}</Ours>
        {held.length > 0 && (
          <details>
            <summary>{commonWords.value.stillHeld(held.length)}</summary>
            <OurLines of={held} />
          </details>
        )}
      </div>
      <Button look="quiet" onClick={forget}>
        {commonWords.value.close}
      </Button>
    </div>
  );
}
