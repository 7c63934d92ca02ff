import { join } from "node:path";
import { expect, test } from "vitest";
import { call, DATED_AHEAD, heldStep, say, signedIn, startRig, until, usageLimit } from "../rig/index.ts";
import { cardOn, flawsOf, goTo, PHONE, press, shows, startBrowser, WIDE } from "../support/browser.ts";

const VIEWS = ["needs", "status", "roadmap", "activity", "archive", "settings"];
/** With SCREENSHOTS=<folder>, every view is saved there in each width and theme. */
const { SCREENSHOTS } = process.env;

const looks = [
  ["wide-light", WIDE, "light"],
  ["phone-dark", PHONE, "dark"],
  ...(SCREENSHOTS
    ? [
        ["wide-dark", WIDE, "dark"],
        ["phone-light", PHONE, "light"],
      ]
    : []),
];

async function inspect(page, label: string, chosen = looks) {
  const flaws = [];
  for (const view of VIEWS) {
    await goTo(page, view);
    await page.locator("main :is(.panel, .card, .empty)").first().waitFor();
    if (view === "status" && label !== "empty") {
      await page.locator(".proof summary").first().click();
      await shows(page, "2 passed");
    }
    for (const [look, size, colorScheme] of chosen) {
      await page.setViewportSize(size);
      await page.emulateMedia({ colorScheme });
      flaws.push(...(await flawsOf(page)).map((flaw) => `${view}, ${look}: ${flaw}`));
      if (SCREENSHOTS)
        await page.screenshot({ path: join(SCREENSHOTS, `${label}-${view}-${look}.png`), fullPage: true });
      if (SCREENSHOTS && view === "needs") await page.screenshot({ path: join(SCREENSHOTS, `${label}-${look}.png`) });
    }
  }
  return flaws;
}

const item = (state: string) => (what: string) => ({ what, state });
const ROADMAP = [
  { stage: "Catalogue", items: ["Product pages", "Search"].map(item("done")) },
  {
    stage: "Checkout",
    items: [item("done")("Basket"), item("now")("Card payments"), item("next")("Receipts by e-mail")],
  },
  {
    stage: "Launch",
    items: [item("next")("Load test"), item("later")("Gift cards"), item("later")("A second currency")],
  },
];

test("every view of an empty team passes axe, and fits a phone", async () => {
  const rig = await startRig({ folder: "shop" });
  await rig.team(["builder:Writes the code", "reviewer:Reviews each commit"]);
  const page = await (await startBrowser(rig)).device();
  await shows(page, "Nothing needs you.");
  expect(await page.title()).toBe("shop");
  expect(await inspect(page, "empty", SCREENSHOTS ? looks : looks.slice(1))).toEqual([]);
});

test("every view of a busy team shows what is going on, passes axe, and fits a phone, in both languages", async () => {
  const rig = await startRig({ folder: "shop" });
  const { model } = rig;
  const [builder, reviewer, tester, chief] = await rig.team(
    [
      "builder:Writes the code",
      "reviewer:Reviews each commit",
      "tester:Tries to break things",
      "writer:Writes the help pages",
    ],
    ["builder", "reviewer", "tester", "chief-of-staff"],
  );
  const writer = await rig.desktop("writer", { env: signedIn });
  await rig.json("charter", "check", "test", "echo '2 passed, 0 failed'");
  const page = await (await startBrowser(rig)).device();

  await rig.use(
    chief,
    "plan",
    {
      summary: "Checkout works end to end. Card payments are in review.",
      roadmap: ROADMAP,
      next: [{ who: "tester", what: "load test the basket" }],
    },
    "Where are we?",
  );
  await rig.use(
    builder,
    "ask",
    {
      question: "Shall guests be able to check out without an account?",
      recommended: "Yes. A forced sign-up loses buyers.",
    },
    "Build the checkout.",
  );
  model.on(builder, "1 yes", say("Guest checkout it is. I will offer an account after the payment."));
  await press(cardOn(page, 1), "Yes");
  await shows(cardOn(page, 1), "Guest checkout it is.");
  await rig.commit({ "basket.js": "export const total = 0;\n" }, DATED_AHEAD);
  await rig.use(
    builder,
    "report",
    { summary: "The basket keeps its items after a reload.", proof: [{ check: "test" }, { commit: "HEAD" }] },
    "Report the basket.",
  );
  await rig.use(
    builder,
    "ask",
    {
      question: "Which database should hold the orders?",
      recommended: "Postgres, because two servers will write orders at the same time.",
      choices: ["Postgres", "SQLite"],
      blocks: "card payments",
    },
    "Go on with payments.",
  );
  await rig.play(builder, call("Bash", { command: "git push origin checkout" }), "Share your branch.");
  await rig.use(
    tester,
    "ask",
    {
      kind: "task",
      question:
        "Please make a test key for the payment service.\n\n1. Open https://pay.example.com/keys\n2. Choose **New test key**\n3. Save it in `.env` like this:\n   ```\n   PAY_KEY=<the key>\n   ```",
      recommended: "Use a test key, so that no real card is charged.",
    },
    "Test the payments.",
  );
  await rig.use(
    reviewer,
    "ask",
    {
      question: "The nightly backup has been empty for three days. Stop the migration until it works?",
      recommended: "Stop it. There is no other copy of the orders.",
      blocks: "the migration",
      risk: true,
    },
    "Review the migration.",
  );
  await rig.use(
    chief,
    "answer",
    { number: 2, explain: "A database is where orders are kept. Postgres costs a little more to run." },
    "What is that about?",
  );
  const held = heldStep();
  model.on(reviewer, "Please review the basket", say("Reading the basket's tests first."));
  await rig.play(
    tester,
    call("SendMessage", { to: "reviewer", message: "Please review the basket tests." }),
    "Hand over.",
  );
  model.on(reviewer, "one more look", held.step);
  model.outage(writer, usageLimit(Math.ceil(Date.now() / 1000) * 1000 + 2 * 3_600_000));
  await rig.member("writer", (it) => it.linked);
  await rig.chief("tell", "writer", "Write the page about refunds.");
  await rig.member("writer", (it) => it.stop?.reason === "usage_limit");
  await rig.chief("tell", "reviewer", "Have one more look at the totals.");
  await rig.member("reviewer", (it) => it.state === "working");

  await page.reload();
  await until("the title counts what waits", async () => (await page.title()) === "(4) shop");
  expect(await page.locator(".card:not(.closed) .number").allTextContents()).toEqual(["5", "2", "3", "4"]);
  await shows(cardOn(page, 5), "Urgent");
  await shows(cardOn(page, 2), "A database is where orders are kept.");

  await goTo(page, "status");
  await shows(page, /Resets in 1:5\d:\d\d/);
  expect(await page.locator(".waits").innerText()).toMatch(
    /You\s+builder\s+waits for you\s+reviewer\s+tester\s+waits for reviewer/,
  );
  expect(await page.getByRole("meter").count()).toBeGreaterThanOrEqual(4);
  await shows(page, "tests passed");
  await shows(page, "load test the basket");
  await goTo(page, "roadmap");
  expect(await page.locator(".item.now").innerText()).toMatch(/Card payments\s+Now/);

  expect(await inspect(page, "busy")).toEqual([]);
  await rig.set({ language: "zh-TW" });
  await shows(page, "等你處理");
  expect(await page.locator("html").getAttribute("lang")).toBe("zh-TW");
  expect(await inspect(page, "zh", SCREENSHOTS ? looks : looks.slice(1))).toEqual([]);
  held.release(say("Done."));
});
