import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { say, until } from "../fake/index.ts";
import { goTo, hasLoaded, isInSight, PHONE, press, shows } from "../support/browser.ts";
import { PNG } from "../support/pictures.ts";
import { desksOfFile } from "./start.ts";

const startDesk = desksOfFile();

const openChat = async (page, name: string) => {
  await goTo(page, "chat");
  await page.getByRole("link", { name }).click();
};

test("a conversation goes word for word with its pictures, and every reply is whole, however old or long", async () => {
  const { rig, model, builder, chief, page } = await startDesk({
    running: ["builder", "chief-of-staff"],
    viewport: PHONE,
  });
  const long = `## Payments\n\n${"The form is **ready**. ".repeat(80)}\n\nDO NOT deploy until then.`;
  model.on(builder, "Can we launch?", say(long));
  await rig.tell("builder", "Can we launch?");
  await rig.settle();
  await page.locator('nav [href="#chat"] .dot').waitFor();
  await goTo(page, "chat");
  await until("the start of the reply is in sight", () => isInSight(page.getByText("Payments")));
  expect(await page.locator('nav [href="#chat"] .dot').count()).toBe(1);
  await page.evaluate(() => scrollTo(0, document.body.scrollHeight));
  expect(await isInSight(page.getByText("DO NOT deploy until then."))).toBe(true);
  expect(await page.locator(".conversation").innerText()).not.toMatch(/[#*]/);
  await page.locator('nav [href="#chat"] .dot').waitFor({ state: "detached" });

  const picker = page.locator("input[type=file]");
  await picker.setInputFiles({ name: "notes.png", mimeType: "image/png", buffer: Buffer.from("no picture") });
  await shows(page, "notes.png is not a picture that can be sent.");
  await picker.setInputFiles({ name: "shot.png", mimeType: "image/png", buffer: PNG });
  await hasLoaded(page.locator(".attached img"));
  const words = "  Keep  this\n**exactly**, 好嗎？";
  await page.getByLabel("Message").fill(words);
  await page.reload();
  await openChat(page, "builder");
  model.on(builder, "好嗎", say("Kept."));
  await press(page, "Send");
  const { news } = await model.heard(builder, `The owner says:\n${words}\n`);
  expect(readFileSync(/An image that the owner pasted: (.*)]/.exec(news)[1])).toEqual(PNG);
  await shows(page, "Kept.");
  await hasLoaded(page.locator(".bubble img"));
  expect(await page.locator(".attached img").count()).toBe(0);

  await openChat(page, "chief-of-staff");
  await shows(page, "have not talked yet");
  await page.getByLabel("Message").evaluate(
    (box, bytes) => {
      const clipboardData = new DataTransfer();
      clipboardData.items.add(new File([new Uint8Array(bytes)], "image.png", { type: "image/png" }));
      box.dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
    },
    [...PNG],
  );
  await page.locator(".attached img").waitFor();
  await press(page, "Send");
  await model.heard(chief, "An image that the owner pasted");
});

test("reading back in a long conversation, the page stays put as new turns come and as earlier ones are added", async () => {
  const { rig, page } = await startDesk({ running: [], viewport: PHONE });
  for (let count = 1; count <= 70; count++) await rig.tell("builder", `Point ${count}.`);
  await openChat(page, "builder");
  const oldest = page.getByText("Point 11.");
  await oldest.waitFor();
  await page.evaluate(() => scrollTo(0, 0));
  const { y } = await oldest.boundingBox();
  await rig.tell("builder", "Point 71.");
  await shows(page, "Point 71.");
  expect([(await oldest.boundingBox()).y, await page.locator(".bubble").count()]).toEqual([y, 61]);
  await press(page, "Show earlier messages");
  await shows(page, "Point 1.");
  expect((await oldest.boundingBox()).y).toBeCloseTo(y, -1);
});
