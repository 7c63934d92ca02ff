// What the tests of proof share, with real sessions and with fake ones.
import { join } from "node:path";
import { call } from "../../src/stage/steps.ts";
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

/** The session itself commits these files, in `folder` below the project or beside it. Returns the commit's id. */
export async function commitAs(rig, session, files: Record<string, string>, folder = ".") {
  for (const [path, text] of Object.entries(files)) rig.write(join(folder, path), text);
  const paths = Object.keys(files).join(" ");
  await rig.play(session, call("Bash", { command: `git add ${paths} && git commit -qm "Change ${paths}"` }));
  return rig.git("-C", folder, "rev-parse", "HEAD");
}

/** For the service's own tests: a team whose `report` resolves once all that follows from it has happened. */
export async function teamThatReports(rig, members: string[], check?: string, settings = {}) {
  const sessions = await rig.team(members, members, settings);
  if (check) await rig.act("set_check", { name: "test", value: check });
  async function report(session, input) {
    const verdict = await verdictOn(rig, session, { summary: "Done", ...input }, () =>
      rig.log({ kind: "proof_checked" }),
    );
    await rig.settle();
    return verdict;
  }
  return { sessions, report, done: async () => (await rig.status()).done };
}
