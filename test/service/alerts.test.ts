import { expect, test } from "vitest";
import { SECOND, startInProcess } from "../fake/index.ts";

test("an alert that fails is visible, and each kind can be switched off", async () => {
  const rig = await startInProcess();
  const [builder] = await rig.team(["builder"], ["builder"]);
  async function ask(question: string, more) {
    await rig.use(builder, "ask", { question, recommended: "Yes", ...more });
    await rig.pass(5 * SECOND);
  }
  rig.desktopFailure = "no desktop";
  await ask("First?", { blocks: "the build" });
  await rig.problem("A notification could not be shown: no desktop");

  rig.desktopFailure = null;
  await rig.set({ notifyBlocked: "no" });
  await ask("Second?", { blocks: "the build" });
  await ask("-u <b>The disk</b> is failing", { risk: true });
  await rig.pass(60 * SECOND);
  expect(rig.alerts()).toEqual(["(urgent) project: something is at risk: 🔴 3. -u <b>The disk</b> is failing"]);
  expect((await rig.status()).problems).toEqual([]);
});
