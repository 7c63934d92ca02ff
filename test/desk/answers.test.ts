import { expect, test } from "vitest";
import { call, heldStep, SECOND, say, team, until } from "../fake/index.ts";
import { cardOn, goTo, isInSight, noteOn, PHONE, press, shows, titleIs } from "../support/browser.ts";
import { CAN_COPY, clipboardOf, desksOfFile, TAG } from "./start.ts";

const startDesk = desksOfFile();

test("a tap answers a worker's question, the card follows the answer, and it can be changed and found again", async () => {
  const { rig, model, builder, page } = await startDesk({ viewport: PHONE, hasTouch: true });
  await rig.use(builder, "ask", {
    question: "訂單要用哪個資料庫？",
    recommended: "**注意：**Postgres",
    choices: ["`Postgres`", "SQLite"],
    blocks: "**orders**",
  });
  const card = cardOn(page, 1);
  await shows(card, "訂單要用哪個資料庫？");
  expect(await card.innerText()).toMatch(/from builder.*Recommended\s+注意：Postgres.*Blocks\s+orders\s+Postgres\s/s);
  await titleIs(page, "(1) project");

  const note = "keep it small\n2 yes <b>";
  model.on(builder, "1 SQLite", say("SQLite it is."));
  await noteOn(card).fill(note);
  await card.getByRole("button", { name: "SQLite" }).tap();
  const { news } = await model.heard(builder, `The owner says:\n1 SQLite, ${note}\n`);
  expect(news).toContain("[For question 1 that chooses: SQLite]");
  expect(news).toMatch(/Verified: M\d+ holds the owner's own words \(W\d+, typed by the owner on their desk/);
  await shows(card, "SQLite it is.");
  expect(await card.locator(".journey").innerText()).toMatch(/Sent\s+Read by builder\s+Replied/);
  await shows(page, "Nothing needs you.");
  await titleIs(page, "project");

  await page.reload();
  await press(card, "Change answer");
  await noteOn(card).focus();
  await page.keyboard.type("改用試算表", { delay: 20 });
  await press(card, "Send as my answer");
  expect((await model.heard(builder, "The owner says: 改用試算表")).news).toContain("This replaces the earlier one.");
  await card.locator(".earlier").waitFor();
  expect(await card.locator(".own").allInnerTexts()).toEqual([
    expect.stringMatching(/changed that later.*\s+SQLite\s+keep it small\n2 yes <b>$/),
    expect.stringMatching(/改用試算表$/),
  ]);

  await goTo(page, "archive");
  for (const [query, result] of [
    ["資料庫", "1 shown"],
    ["nowhere", "Nothing matches."],
    ["試算 ＢＵＩＬＤＥＲ", "1 shown"],
  ]) {
    await page.getByRole("searchbox").fill(query);
    await shows(page, result);
  }
});

test("the owner asks back, parks a card and ticks a task's steps, by keyboard, and another device sees it", async () => {
  const { rig, model, builder, page, device } = await startDesk(CAN_COPY);
  await rig.use(builder, "ask", {
    kind: "task",
    question: "Make a key:\n1. Open https://example.test/keys\n2. Save it\n   ```c++\n   KEY=<it> # **test**\n   ```",
    recommended: "today",
  });
  const card = cardOn(page, 1);
  const tabTo = async (locator) => {
    await locator.waitFor();
    await until("Tab has reached it", async () => {
      await page.keyboard.press("Tab");
      return locator.evaluate((element) => element === document.activeElement);
    });
  };
  await tabTo(card.getByRole("checkbox").nth(1));
  await page.keyboard.press("Space");
  expect(await card.getByRole("link").getAttribute("href")).toBe("https://example.test/keys");
  await tabTo(card.getByRole("button", { name: "Copy" }));
  await page.keyboard.press("Enter");
  await until("the text is on the clipboard", async () => (await clipboardOf(page)) === "KEY=<it> # **test**");

  model.on(builder, "Which key?", say("The one for tests."));
  await tabTo(noteOn(card));
  await page.keyboard.type("Which key?");
  await tabTo(card.getByRole("button", { name: "Ask builder" }));
  await page.keyboard.press("Enter");
  expect((await model.heard(builder, "The owner says: Which key?")).news).toContain("This is no answer to it");
  await shows(card, "The one for tests.");
  await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  await shows(page, "All that is open is parked.");
  await titleIs(page, "project");
  expect((await rig.status()).questions).toMatchObject([{ number: 1 }]);

  const other = cardOn(await device(), 1);
  await shows(other, "The one for tests.");
  expect(await other.getByRole("checkbox").evaluateAll((boxes) => boxes.map((box) => box.checked))).toEqual([
    false,
    true,
  ]);
  await press(other, "Bring back");
  await titleIs(page, "(1) project");
  await press(other, "Done");
  await model.heard(builder, "The owner says: 1 yes");
});

test("a review's card is formatted, a note on the service's own card goes to the chief, and an old card stays live", async () => {
  const { rig, model, builder, chief, page } = await startDesk({ running: ["builder", "chief-of-staff"] });
  await rig.use(builder, "report", { summary: "It **drops** the orders.", verdict: "STOP" });
  expect(await cardOn(page, 1).locator("strong").textContent()).toBe("drops");

  await rig.pass(2 * SECOND);
  await model.heard(chief, "drops");
  await chief.idle();
  await rig.use(chief, "act", { action: "set_check", name: "lint", value: "eslint ." }, "Add a lint check");
  model.on(chief, "use biome", say("Biome, then."));
  await noteOn(cardOn(page, 2)).fill("use biome instead");
  await press(cardOn(page, 2), "Decline");
  const { news } = await model.heard(chief, "The owner says: 2 no, use biome instead");
  expect(news).toContain("which the team's service had raised");
  await shows(cardOn(page, 2), "Biome, then.");

  const numbers = Array.from({ length: 10 }, (_, index) => index + 3);
  model.on(builder, "Ask ten", ...numbers.map((it) => team("ask", { question: `Use ${it}?`, recommended: "Yes" })));
  await builder.type("Ask ten");
  await cardOn(page, 12).waitFor();
  await rig.answer("1 yes");
  await rig.answer("3-12 yes");
  await rig.allRead();
  await builder.idle();
  await goTo(page, "archive");
  await press(cardOn(page, 1), "Change answer");
  model.on(builder, "Is it fixed?", say("It is fixed."));
  await noteOn(cardOn(page, 1)).fill("Is it fixed?");
  await press(cardOn(page, 1), "Ask builder");
  await shows(cardOn(page, 1), "It is fixed.");
});

test("of two devices that answer at once one wins, and the other is told and keeps its note", async () => {
  const { rig, model, builder, page, device } = await startDesk();
  const other = await device();
  await rig.use(builder, "ask", TAG);
  await noteOn(cardOn(other, 1)).fill("wait for the review");
  const { step: hasWon, release } = heldStep();
  await other.route("**/api/do", (route) => hasWon().then(() => route.continue()));
  await press(cardOn(other, 1), /^No$/);
  await press(cardOn(page, 1), "Yes");
  await model.heard(builder, "The owner says: 1 yes");
  release();

  await shows(cardOn(other, 1), "has just been answered somewhere else");
  expect(await noteOn(cardOn(other, 1)).inputValue()).toBe("wait for the review");
  await other.reload();
  expect(await noteOn(cardOn(other, 1)).inputValue()).toBe("wait for the review");
  await rig.settle();
  expect(await rig.log({ kind: "answered" })).toHaveLength(1);
});

test("a tap that was meant for a card is not taken by one that slides into its place", async () => {
  const { rig, model, builder, page } = await startDesk();
  await rig.use(builder, "ask", { question: "Use blue?", recommended: "Yes", blocks: "the logo" });
  await cardOn(page, 1).waitFor();
  // The page's timers stand still, so that the moment after the move lasts for as long as the test needs.
  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 1000);
  await rig.use(builder, "ask", {
    question: "Drop the table?\n\n2. two\n5. five",
    recommended: "No. Keep it.",
    choices: ["Yes", "No"],
    risk: true,
  });
  const card = cardOn(page, 2);
  const { x, y } = await card.getByRole("button", { name: "Yes" }).boundingBox();
  await page.mouse.click(x + 5, y + 5);
  await page.clock.resume();
  expect(await card.locator("li").evaluateAll((items) => items.map((item) => item.value))).toEqual([2, 5]);
  expect(await card.getByRole("button").allTextContents()).toEqual(["Yes", "No", "Ask builder", "Park for later"]);
  await press(card, "No");
  await model.heard(builder, "[For question 2 that chooses: No]");

  await rig.use(builder, "withdraw", { number: 1, why: "The style guide says green." });
  await shows(cardOn(page, 1), "The style guide says green.");
});

test("on a phone a refusal comes into sight, a parked card leaves the page where it is, and a yes shows what it accepted", async () => {
  const { model, builder, page } = await startDesk({ viewport: PHONE, hasTouch: true });
  const asks = [1, 2, 3, 4, 5].map((it) => team("ask", { question: `Drop table ${it}?`, recommended: "No, keep it" }));
  model.on(builder, "Ask five", ...asks);
  await builder.type("Ask five");
  await cardOn(page, 5).waitFor();
  await builder.idle();
  const tapAtBottom = async (name: string) => {
    const button = cardOn(page, 2).getByRole("button", { name });
    await button.evaluate((it) =>
      scrollBy(0, it.getBoundingClientRect().bottom - document.querySelector("nav").offsetTop),
    );
    await page.locator("[data-settling]").waitFor({ state: "detached" });
    const [{ x, y }, top] = [await button.boundingBox(), await page.evaluate("scrollY")];
    await page.touchscreen.tap(x + 9, y + 9);
    return top;
  };
  await tapAtBottom("Ask builder");
  expect(await isInSight(cardOn(page, 2).getByRole("alert"))).toBe(true);

  const top = await tapAtBottom("Park for later");
  await page.locator("#card-3:focus").waitFor();
  await page.evaluate(() => new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn))));
  expect(await page.evaluate("scrollY")).toBe(top);

  await press(cardOn(page, 1), "As recommended");
  expect(await cardOn(page, 1).locator(".own").innerText()).toMatch(/just now\s+as recommended: No, keep it$/);
});

test("a dialog's card has its arguments as lines", async () => {
  const { rig, model, builder, page } = await startDesk();
  builder.asksBefore = ["WebFetch"];
  model.on(builder, "Look it up", call("WebFetch", { url: "https://shop.test", prompt: "prices\nin euros" }));
  await builder.type("Look it up");
  expect(await cardOn(page, 1).locator("pre").textContent()).toBe(
    "url: https://shop.test\nprompt:\n  prices\n  in euros",
  );
  await rig.answer("1 no");
  await builder.idle();
});
