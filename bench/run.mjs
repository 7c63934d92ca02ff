// `npm run bench -- [row]…`: runs rows of bench/rows/ one after another, and prints the table that is in
// docs/internals/performance.md. They run under vitest because they use the tests' rig, which ends all that a row has
// started.
import { cpus, totalmem } from "node:os";
import { fileURLToPath } from "node:url";
import { startVitest } from "vitest/node";

const rows = ["hooks", "desk", "diff", "status", "checks", "context", "idle", "scale", "jobs", "adoption"];
const wanted = process.argv.length > 2 ? process.argv.slice(2) : rows;
const unknown = wanted.find((name) => !rows.includes(name));
if (unknown) {
  console.error(`There is no row "${unknown}". The rows are: ${rows.join(", ")}.`);
  process.exit(2);
}

const table = [["What", "Baseline", "Ours", "Target", "Result"]];
const reporter = {
  onTestCaseResult(test) {
    for (const { what, baseline, ours, target, isHeld } of test.meta().figures ?? [])
      table.push([what, baseline, ours, target, isHeld ? "held" : "missed"]);
  },
  onTestRunEnd(modules, unhandled) {
    const ofTests = modules.flatMap((it) => [...it.children.allTests()].flatMap((test) => test.result().errors ?? []));
    for (const error of [...unhandled, ...modules.flatMap((it) => it.errors()), ...ofTests]) console.error(error.stack);
  },
};

for (const name of wanted) {
  console.error(`Measuring ${name}…`);
  const vitest = await startVitest("test", [], {
    config: false,
    root: fileURLToPath(new URL("..", import.meta.url)),
    include: [`bench/rows/${name}.ts`],
    watch: false,
    testTimeout: 300_000,
    hookTimeout: 60_000,
    disableConsoleIntercept: true,
    reporters: [reporter],
  });
  await vitest.close();
}

table.splice(1, 0, Array(table[0].length).fill("---"));
for (const row of table) console.log(`| ${row.join(" | ")} |`);
const memory = Math.round(totalmem() / 2 ** 30);
console.log(
  `\n${cpus().length} × ${cpus()[0].model}, ${memory} GB, ${process.platform}, Node ${process.versions.node}.`,
);
