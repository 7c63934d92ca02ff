import { expect, test } from "vitest";
import { DAY, MINUTE, team, until } from "../fake/index.ts";
import { cardOn, goTo, PHONE, press, shows } from "../support/browser.ts";
import { desksOfFile, TAG } from "./start.ts";

const startDesk = desksOfFile();

test("a list is given and reordered on one device, seen on another, and a job opens to its story", async () => {
  const { rig, model, builder, page, device } = await startDesk({ viewport: PHONE });
  const other = await device();
  const job = (id: string) => page.getByRole("listitem", { name: id });
  const otherLists = (texts: string[]) =>
    until(
      `the other device lists ${texts}`,
      async () => String(await other.locator("ol .job .what").allTextContents()) === String(texts),
    );
  await rig.act("add_member", { name: "writer" });
  await rig.act("pause");
  for (const each of [page, other]) await goTo(each, "jobs");
  await page.getByRole("textbox", { name: "New job" }).fill("cart\n<b>flag</b>\ndocs\nlogo");
  await page.getByLabel("How many jobs").selectOption("list");
  await press(page, "Add");
  await otherLists(["cart", "<b>flag</b>", "docs", "logo"]);

  await page.getByRole("button", { name: "Move J1 down" }).press("Enter");
  await page.locator('ol .job:nth-child(2)[aria-label="J1"] :focus').waitFor();
  await page.keyboard.press("Enter");
  await otherLists(["<b>flag</b>", "docs", "cart", "logo"]);
  await press(job("J4"), "Drop");
  await press(job("J4"), "Yes, drop it");
  await shows(job("J4"), "dropped");
  await job("J3").getByRole("link").click();
  await page.getByLabel("Give it to").selectOption("writer");
  await press(page, "Give it away");
  await otherLists(["<b>flag</b>", "cart", "docs"]);
  await shows(other.getByRole("region", { name: "writer" }), "docs");
  expect((await rig.json("jobs")).map(({ id, state }) => `${id} ${state}`)).toEqual([
    "J2 queued",
    "J1 queued",
    "J3 queued",
    "J4 dropped",
  ]);

  await press(page, "Back");
  await job("J2").getByRole("link").click();
  model.on(builder, "Job J2.", team("report", { summary: "Flagged", job: "J2" }));
  await rig.act("carry_on");
  await model.heard(builder, "typed by the owner on their desk");
  await shows(page, "builder finished J2.");
  await shows(page, "Spent on it: about $0.60");

  await goTo(page, "status");
  await shows(page.locator(".figures"), "<b>flag</b>");
  await page.getByText("What happened while I was away?").click();
  await shows(page, "1 finished (<b>flag</b>, not verified)");
});

test("the desk shows the daily recap and what was assumed, which can be changed", async () => {
  const { rig, model, builder, page } = await startDesk();
  await rig.set({ assumeAfter: "1 h", recapAt: "18:00" });
  await rig.use(builder, "ask", TAG);
  await shows(cardOn(page, 1), "Without an answer by");
  rig.jump(DAY);
  await rig.pass(MINUTE);
  await shows(cardOn(page, 1), "the recommendation was assumed");
  await shows(page, "Assumed for you, and yours to change: question 1");
  await press(cardOn(page, 1), "Change answer");
  await press(cardOn(page, 1), /^No$/);
  await model.heard(builder, "The owner changed the answer to your question 1");
  await shows(cardOn(page, 1).locator(".earlier"), "the recommendation was assumed");
});
