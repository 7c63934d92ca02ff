import { startRig } from "../../test/rig/index.ts";
import { inTurns, median, ratio, row, timed } from "../measure.ts";

const LIMIT = 2.39;

row("chief status", async () => {
  const rig = await startRig();
  const members = ["builder", "reviewer", "tester"];
  const [builder] = await rig.team(members, [...members, "chief-of-staff"]);
  await rig.use(builder, "ask", { question: "Use Postgres?", recommended: "Yes" });
  await rig.allRead();
  const run =
    (program: string, ...args: string[]) =>
    () =>
      timed(() => rig.run(program, args, { check: true }));
  const { node, status } = await inTurns(
    { node: run("node", "-e", "0"), status: run("chief", "status") },
    { rounds: 40, warmUp: 3 },
  );
  return [
    ratio("`chief status`", { ours: median(status), baseline: median(node), of: "for `node -e 0`", limit: LIMIT }),
  ];
});
