import { desk } from "../live.ts";
import { send, useAttempt } from "../requests.ts";
import { statusWords } from "../words/status.ts";
import { Failure, SureButton } from "./controls.tsx";

/** Shown while the charter file is broken, or has edits that the owner declined. */
export function RestoreCharter() {
  const t = statusWords.value;
  const attempt = useAttempt();
  if (!desk.charter.value.canRestore) return null;
  return (
    <div class="row">
      <SureButton sure={t.restoreSure} onSure={() => attempt.run(() => send("restoreCharter", {}))}>
        {t.restore}
      </SureButton>
      <Failure of={attempt} />
    </div>
  );
}
