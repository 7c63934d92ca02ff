// What the desk takes for seen, and what it leads with after time away.
import { expect, test } from "vitest";
import { unseenWork } from "../../src/team/owner/finished-work.ts";
import { HOUR, team, until } from "../fake/index.ts";
import { cardOn, goTo, isInSight, PHONE, press, shows } from "../support/browser.ts";
import { desksOfFile, TAG } from "./start.ts";

const startDesk = desksOfFile();

const scrollThrough = (page, isDone: () => unknown) =>
  until("all has been scrolled past", async () => {
    await page.evaluate(
      () => new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn, 0, scrollBy(0, 150)))),
    );
    // On a busy machine a line can pass between two frames.
    await page.evaluate(() => scrollY + innerHeight >= document.documentElement.scrollHeight && scrollTo(0, 0));
    return isDone();
  });

test("after time away the recap leads, and of 23 finished items only those that were on the screen are seen", async () => {
  const { rig, model, builder, page } = await startDesk({ viewport: PHONE });
  await rig.use(builder, "ask", TAG);
  const reports = Array.from({ length: 23 }, (_, index) => team("report", { summary: `Piece ${index + 1}` }));
  model.on(builder, "Go on", ...reports);
  await until("the service knows that the owner was here", () => rig.engine().team.values.atDesk.lastAt > 0);
  rig.jump(HOUR);
  builder.inject("Go on");
  await rig.settle();
  await page.reload();
  const recap = page.locator(".recap");
  await shows(recap, "23 finished");
  expect([await isInSight(recap), (await recap.boundingBox()).y < (await cardOn(page, 1).boundingBox()).y]).toEqual([
    true,
    true,
  ]);

  const unseen = () => unseenWork(rig.engine().team).map(({ summary }) => summary);
  await recap.getByRole("link").click();
  await until("the first few are seen", () => !unseen().includes("Piece 23"));
  expect(await page.locator(".finished .tag.new").count()).toBe(23);
  expect(unseen()).toContain("Piece 10");
  await scrollThrough(page, () => unseen().length === 0);
  expect(await page.locator(".finished .tag.new").count()).toBe(23);

  await page.goBack();
  await press(recap, "Got it");
  await recap.waitFor({ state: "detached" });
});

test("what is new in the history stays so through a failed load, a filter, Back and a reload", async () => {
  const { rig, builder, page } = await startDesk();
  const lookedUpTo = () => rig.engine().team.values.lookedUpTo;
  const dot = page.locator('nav [href="#activity"] .dot');
  const [fresh, earlier] = ["Since you last looked", "Earlier"].map((name) => page.getByRole("region", { name }));
  await goTo(page, "activity");
  await dot.waitFor({ state: "detached" });
  const line = lookedUpTo();

  await goTo(page, "needs");
  await rig.use(builder, "ask", TAG);
  await rig.act("pause");
  await dot.waitFor();
  await page.route("**/api/activity?", (route) => route.abort());
  await goTo(page, "activity");
  await shows(page, "this could not be loaded");
  await press(page, /^builder$/);
  await shows(fresh, "builder asked question 1.");
  await page.unroute("**/api/activity?");
  expect(lookedUpTo()).toBe(line);

  await press(page, "Everyone");
  await dot.waitFor({ state: "detached" });
  await fresh.getByRole("link", { name: "Open its card" }).click();
  await cardOn(page, 1).waitFor();
  await page.goBack();
  await shows(fresh, "You paused automatic waking.");
  await page.reload();
  await shows(fresh, "You paused automatic waking.");
  await shows(earlier, "The team was set up.");

  await goTo(page, "needs");
  await goTo(page, "activity");
  await shows(earlier, "You paused automatic waking.");
});

test("new lines below the window are not taken for read with those above them", async () => {
  const { rig, page } = await startDesk({ running: [], viewport: PHONE });
  await rig.json("addJob", {
    to: "builder",
    text: Array.from({ length: 30 }, (_, index) => `Job ${index}`).join("\n"),
    isList: true,
  });
  await goTo(page, "activity");
  await shows(page, "Job 29");
  await page.evaluate(() => scrollTo(0, document.body.scrollHeight));
  const { values } = await until(
    "the oldest lines are read",
    () => rig.engine().team.values.lookedUpTo > 0 && rig.engine().team,
  );
  expect(values.lookedUpTo).toBeLessThan((await rig.log({ kind: "job_added" })).at(15).seq);
  await press(page, "Mark all as read");
  await page.locator('nav [href="#activity"] .dot').waitFor({ state: "detached" });
});
