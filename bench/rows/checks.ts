import { cpSync } from "node:fs";
import { join } from "node:path";
import { startRig, until } from "../../test/rig/index.ts";
import { checkout } from "../../test/support/checkout.ts";
import { commitAs } from "../../test/support/proof.ts";
import { inDatabase } from "../../test/support/stored.ts";
import { inTurns, median, ms, row, timed, times } from "../measure.ts";

const LIMIT = 1.2;

row("a check", async () => {
  const rig = await startRig();
  // This repository, with its own dependencies, is the project.
  await rig.git(
    "pull",
    "-q",
    "--allow-unrelated-histories",
    "--no-rebase",
    "--no-edit",
    "-X",
    "theirs",
    checkout,
    "HEAD",
  );
  cpSync(join(checkout, "node_modules"), join(rig.project, "node_modules"), {
    recursive: true,
    verbatimSymlinks: true,
  });
  await rig.team(["builder"]);
  const builder = await rig.desktop("builder", { args: ["--allowedTools", "Bash"] });
  const command = "node_modules/.bin/vitest run src/team/work";
  await rig.json("charter", "check", "test", command);

  const timesOf = (kind: string) =>
    inDatabase(join(rig.stateDirs()[0], "team.db"), (it) =>
      it.prepare("SELECT at FROM journal WHERE kind = ?").all(kind),
    );
  async function check() {
    const round = timesOf("reported").length;
    const commit = await commitAs(rig, builder, { "change.txt": String(round) });
    await rig.use(builder, "report", { summary: "A change", proof: [{ commit }, { check: "test" }] });
    const { at } = await until("it is checked", () => timesOf("proof_checked")[round], 120_000);
    if (!(await rig.status()).done.at(-1)?.tested) throw new Error("The check did not pass");
    return at - timesOf("reported")[round].at;
  }
  const first = await check();
  const alone = () => timed(() => rig.run("sh", ["-c", command], { check: true }));
  const samples = await inTurns({ alone, check }, { rounds: 9, warmUp: 0 });
  const [baseline, warm] = [median(samples.alone), median(samples.check)];
  return [
    {
      what: "A check after the first",
      baseline: `${ms(baseline)} for the command`,
      ours: `${ms(warm)} (${times(warm, baseline)}); the first ${ms(first)}`,
      target: `≤ ${LIMIT} ×`,
      isHeld: warm <= LIMIT * baseline,
    },
  ];
});
