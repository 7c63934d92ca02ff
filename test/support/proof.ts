// What the tests of proof share, with real sessions and with fake ones.
import { until } from "./until.ts";

/** Its tests pass when result.txt says ok. */
export const FAILING_PROJECT = {
  Makefile: "test:\n\tfalse\n",
  "result.txt": "broken\n",
  "test.sh": "pwd; cat result.txt; grep -qx ok result.txt\n",
};

/** The pipe would hide a failure from a shell without pipefail. */
export const TEST_COMMAND = "sh test.sh | tail -n 5";

/** Files a report, and returns the verdict on its proof. `readChecked` gives the journal's `proof_checked` lines. */
export async function verdictOn(rig, session, report, readChecked) {
  const [id] = /R\d+/.exec(await rig.use(session, "report", report));
  const line = await until(`${id} is checked`, async () =>
    (await readChecked()).find((it) => it.text.includes(`${id} `)),
  );
  return line.text.includes("holds") ? "holds" : "failed";
}
