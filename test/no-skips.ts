/** A reporter that fails the run in CI if any test was skipped. */
export default class NoSkips {
  onTestRunEnd(modules) {
    const skipped = modules.flatMap((module) => [...module.children.allTests("skipped")]);
    if (!process.env.CI || skipped.length === 0) return;
    console.error(`Skipped tests fail in CI:\n${skipped.map((test) => `  ${test.fullName}`).join("\n")}`);
    process.exitCode = 1;
  }
}
