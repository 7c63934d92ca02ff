import { expect, test } from "vitest";
import { DAY, MINUTE, team, until } from "../fake/index.ts";
import { cardOn, goTo, press, shows } from "../support/browser.ts";
import { desksOfFile, TAG } from "./start.ts";

const startDesk = desksOfFile();

test("a list is given on the desk, and its jobs are reordered, given away and dropped there", async () => {
  const { rig, model, builder, page } = await startDesk();
  const listed = async () => (await rig.json("jobs")).map(({ text, member, state }) => `${text} ${member} ${state}`);
  const job = (id: string) => page.getByRole("listitem", { name: id });
  await rig.act("add_member", { name: "writer" });
  await rig.act("pause");
  await goTo(page, "roadmap");
  await page.getByRole("textbox", { name: "New job" }).fill("cart\n<b>flag</b>\ndocs\nlogo");
  await page.getByLabel("How many jobs").selectOption("list");
  await press(page, "Add");
  await shows(job("J2"), "<b>flag</b>");

  await press(job("J2"), "Put first");
  await job("J3").getByRole("combobox").selectOption("writer");
  await press(job("J4"), "Drop");
  await press(job("J4"), "Yes, drop it");
  await shows(job("J4"), "dropped");
  await until("the docs are the writer's", async () => (await listed()).includes("docs writer queued"));
  expect(await listed()).toEqual([
    "<b>flag</b> builder queued",
    "cart builder queued",
    "docs writer queued",
    "logo builder dropped",
  ]);

  model.on(builder, "Job J2.", team("report", { summary: "Flagged", job: "J2" }));
  await rig.act("carry_on");
  await model.heard(builder, "typed by the owner on their desk");
  await shows(job("J2"), "done");
  await goTo(page, "status");
  await press(page, "On what?");
  await shows(page, "job J2 (<b>flag</b>): about $0.60");
  await press(page, "What happened while I was away?");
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
});
