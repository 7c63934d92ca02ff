import { expect, test } from "vitest";
import { SECOND, until } from "../fake/index.ts";
import { cardOn, noteOn, press, shows, titleIs } from "../support/browser.ts";
import { desksOfFile, TAG } from "./start.ts";

const startDesk = desksOfFile();

test("the page says when it is stale, comes back by itself, and neither loses a note nor sends it twice", async () => {
  const { rig, model, builder, page } = await startDesk();
  await rig.use(builder, "ask", TAG);
  const card = cardOn(page, 1);
  await noteOn(card).fill("half a thou");
  rig.stopService();
  await shows(page, "This page may be out of date");
  await titleIs(page, "(1) project · Not live");
  await press(card, "Ask builder");
  await shows(card, "The service did not answer");
  await rig.startService();
  await titleIs(page, "(1) project");
  await shows(card, "That did not reach the service.");
  expect(await noteOn(card).inputValue()).toBe("half a thou");

  // The service takes the request, and its answer is lost on the way back.
  const loseAnswerTo = async (command: string) => {
    const lose = async (route) => {
      if (route.request().postDataJSON().name !== command) return route.continue();
      await route.fetch();
      await route.abort();
      await page.unroute("**/api/do", lose);
    };
    await page.route("**/api/do", lose);
  };
  await loseAnswerTo("askBack");
  await page.route("**/api/taken?*", (route) => route.abort());
  await press(card, "Ask builder");
  await model.heard(builder, "half a thou");
  await shows(card, "The service did not answer");
  await page.reload();
  await press(card, "Ask builder");
  await until("the note has gone", async () => (await noteOn(card).inputValue()) === "");
  expect(await rig.log({ kind: "owner_spoke", limit: 2 })).toMatchObject([{ member: "builder" }, { member: null }]);

  // Once the page can ask what became of it, it no longer says that it may not have arrived.
  await loseAnswerTo("answer");
  await press(card, "Yes");
  await shows(card, "may not have arrived");
  await page.unroute("**/api/taken?*");
  await rig.act("pause");
  await card.getByRole("alert").waitFor({ state: "detached" });
});

test("a question's link holds no secret and opens its card, in more tabs than a browser has connections", async () => {
  const { rig, model, builder, chief, page } = await startDesk({ running: ["builder", "chief-of-staff"] });
  await rig.use(builder, "ask", TAG);
  const link = `${new URL(page.url()).origin}/chief-desk/#1`;
  const line = `On this computer: ${link}`;
  await rig.pass(2 * SECOND);
  await model.heard(chief, line);
  await rig.pageShows(line);
  expect((await rig.status()).questions).toMatchObject([{ link }]);

  const tabs = [];
  for (let n = 0; n < 7; n++) {
    tabs.push(await page.context().newPage());
    await tabs[n].goto(link);
    await tabs[n].locator("#card-1:focus").waitFor();
  }
  await tabs.pop().close();
  await press(cardOn(tabs[0], 1), "Yes");
  for (const tab of [page, ...tabs]) await shows(cardOn(tab, 1), "Read by builder");
});
