import { expect, test } from "vitest";
import { call, count, HOUR, halt, SECOND, team, until } from "../fake/index.ts";
import { cardOn, goTo, press, shows } from "../support/browser.ts";
import { CAN_COPY, clipboardOf, desksOfFile, TAG } from "./start.ts";

const startDesk = desksOfFile();

test("the team is paused and set going on the desk, which says only what came of that", async () => {
  const { rig, model, builder, page } = await startDesk();
  await goTo(page, "status");
  await press(page, "Carry on");
  await shows(page, /^Nobody was woken\.$/);

  await press(page, "Pause");
  await shows(page, "Paused. Nobody is woken");
  await rig.json("addJob", { to: "builder", text: "Make a cart" });
  await goTo(page, "needs");
  await press(page, "Carry on");
  await shows(page, "The pause is over. Woken: builder.");
  await model.heard(builder, "Make a cart");
});

test("with every session at its limit the desk takes an answer, and the worker has it once the limit is lifted", async () => {
  const { rig, model, builder, chief, page } = await startDesk({ running: ["builder", "chief-of-staff"] });
  await rig.use(builder, "ask", TAG);
  await rig.pass(2 * SECOND);
  await model.heard(chief, TAG.question);
  const limit = halt("usage_limit", rig.now() + HOUR);
  const resets = [builder, chief].map((session) => model.outage(session, limit));
  for (const session of [builder, chief]) await session.type("Go on.");
  for (const { name } of [builder, chief]) await rig.member(name, (it) => it.stop?.reason === "usage_limit");

  await press(cardOn(page, 1), "Yes");
  await shows(cardOn(page, 1), "builder gets the message after the reset.");
  await goTo(page, "status");
  await page
    .getByText(/Resets in/)
    .nth(1)
    .waitFor();
  for (const reset of resets) reset();
  await press(page, "My limit is lifted");
  await model.heard(builder, "The owner says: 1 yes");
});

test("a restart is begun on the desk, and its prompt is copied intact, with or without the clipboard API", async () => {
  const { rig, model, builder, page } = await startDesk(CAN_COPY);
  const handover = `  Indented\ttab, "quotes", \`ticks\`, <b>tags</b> &amp; 中文 🙂\n\n\`\`\`sh\nnpm test\n\`\`\`\n${"A long line. ".repeat(3000)}End.`;
  model.on(builder, "You are about to be restarted", team("handover", { prompt: handover }));
  await rig.play(builder, call("Bash", { command: "true" }));
  await rig.set({ restartAtTokens: "20k" });
  await goTo(page, "status");
  const member = page.locator(".member", { has: page.getByRole("heading", { name: "builder" }) });
  await shows(member, "That is done.");
  await shows(member, "A restart is due: its context is past the charter's line.");
  // The service's own draft of the page, should git catch it, is not uncommitted work that holds the restart.
  rig.write("docs/.status.md.1.tmp", "");
  await press(member, "Restart");
  await press(page, "Begin the restart");
  await shows(page, "waiting for you to start the new session");
  await goTo(page, "needs");
  const { prompt } = await rig.json("restartPrompt", { name: "builder" });
  expect(prompt).toContain(handover.trim());
  expect(count(prompt, new URL(page.url()).origin)).toBe(1);

  expect(await cardOn(page, 1).getByRole("button", { name: "Done" }).count()).toBe(0);
  await rig.answer("1 yes");
  await shows(cardOn(page, 1), "No new session has started yet.");
  await rig.problem("but no new session has started");
  await press(cardOn(page, 1), "Copy prompt");
  await until("the prompt is on the clipboard", async () => (await clipboardOf(page)) === prompt);
  await page.evaluate(() => {
    navigator.clipboard.writeText = undefined;
  });
  await cardOn(page, 1).getByRole("button", { name: "Copy", exact: true }).click();
  await until("the command is on the clipboard", async () =>
    /^cd .* && claude --name builder --model \S+$/.test(await clipboardOf(page)),
  );
  await rig.open("builder");
  await cardOn(page, 1).getByText("No new session has started yet.").waitFor({ state: "detached" });
  await shows(cardOn(page, 1), "/chief:join builder");
});

test("members are started on the desk, which says why one could not be", async () => {
  const { rig, page } = await startDesk({ running: [] });
  await goTo(page, "status");
  const member = page.locator(".member", { has: page.getByRole("heading", { name: "builder" }) });
  rig.launches.failure = "Workspace not trusted.";
  await press(member, "Start");
  await shows(member, "builder could not be started. Workspace not trusted.");
  rig.launches.failure = null;
  await press(page, "Start the team");
  await shows(member, `claude attach ${(await until("it runs", () => rig.session("builder"))).id().slice(0, 8)}`);
  await rig.member("chief-of-staff", (it) => it.state === "idle");
});
