import { join } from "node:path";
import { expect, test } from "vitest";
import { call, halt, heldStep, MINUTE, say } from "../fake/index.ts";
import { cardOn, flawsOf, goTo, PHONE, press, shows, titleIs, WIDE } from "../support/browser.ts";
import { desksOfFile } from "./start.ts";

const startDesk = desksOfFile();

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
  const members = ["builder:Writes the code", "reviewer:Reviews each commit"];
  const { page } = await startDesk({ folder: "shop", members, running: [] });
  await shows(page, "Nothing needs you.");
  expect(await page.title()).toBe("shop");
  expect(await inspect(page, "empty", SCREENSHOTS ? looks : looks.slice(1))).toEqual([]);
});

test("every view of a busy team shows what is going on, passes axe, and fits a phone, in both languages", async () => {
  const { rig, model, sessions, page } = await startDesk({
    folder: "shop",
    members: [
      "builder:Writes the code",
      "reviewer:Reviews each commit",
      "tester:Tries to break things",
      "writer:Writes the help pages",
    ],
    running: ["builder", "reviewer", "tester", "writer", "chief-of-staff"],
  });
  const [builder, reviewer, tester, writer, chief] = sessions;
  await rig.act("set_check", { name: "test", value: "echo '2 passed, 0 failed'" });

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
  await rig.commit({ "basket.js": "export const total = 0;\n" });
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
  model.on(reviewer, "Please review the basket", say("Reading the basket's tests first."));
  await rig.play(
    tester,
    call("SendMessage", { to: "reviewer", message: "Please review the basket tests." }),
    "Hand over.",
  );
  model.on(reviewer, "one more look", heldStep().step);
  model.outage(writer, halt("usage_limit", rig.now() + 119 * MINUTE));
  await rig.tell("writer", "Write the page about refunds.");
  await rig.member("writer", (it) => it.stop?.reason === "usage_limit");
  await rig.tell("reviewer", "Have one more look at the totals.");
  await rig.member("reviewer", (it) => it.state === "working");
  await rig.settle();

  await page.reload();
  await titleIs(page, "(4) shop");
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
  await rig.json("addJob", {
    to: "tester",
    text: "Load test the basket\nTry an expired card\nTry two tabs at once",
    inOrder: true,
  });
  await rig.json("dropJobs", { ids: ["J3"] });
  await goTo(page, "roadmap");
  await shows(page, "J2 · queued, waits for J1");
  expect(await page.locator(".item.now").innerText()).toMatch(/Card payments\s+Now/);

  expect(await inspect(page, "busy")).toEqual([]);
  await rig.set({ language: "zh-TW" });
  await shows(page, "等你處理");
  expect(await page.locator("html").getAttribute("lang")).toBe("zh-TW");
  expect(await inspect(page, "zh", SCREENSHOTS ? looks : looks.slice(1))).toEqual([]);
});

test("whatever a session writes stays text, and keeps its words", async () => {
  const { rig, builder, chief, page } = await startDesk({ running: ["builder", "chief-of-staff"] });
  const samples = [
    '<img src=x onerror="document.title=1"><script>document.title=2</script> &lt;b&gt;',
    "[your bank](javascript:document.title=3) ![a picture](http://example.test/a.png)",
    "[ref]: http://example.test/hidden",
    "__init__.py, *.js or *.ts, C:\\temp\\*",
    "# no heading",
    "from 2**10 to 2**20, in src/**/tmp and lib/**/tmp",
  ];
  const text = samples.join("\n\n");
  const dropsCell = "| a |\n|---|\n| b | hidden cell |";
  await rig.use(builder, "ask", {
    question: text,
    recommended: dropsCell,
    blocks: samples[0],
    choices: [samples[0], "right\u202eleft"],
  });
  await rig.use(builder, "report", { summary: text });
  await rig.use(chief, "plan", {
    summary: text,
    roadmap: [{ stage: samples[0], items: [{ what: samples[1], state: "now" }] }],
  });
  const card = cardOn(page, 1);
  await shows(card, "hidden cell");
  expect(await card.locator(".question p").allTextContents()).toEqual(samples);
  expect(await card.locator(".choices button").allTextContents()).toEqual([samples[0], "rightleft"]);
  for (const view of ["needs", "status", "roadmap", "activity"]) {
    await goTo(page, view);
    await shows(page, "<script>document.title=2</script>");
    expect(await page.locator("main :is(img, script, [href^='javascript'])").count()).toBe(0);
    for (const link of await page.locator("main a[target]").all())
      expect(await link.textContent()).toBe(await link.getAttribute("href"));
  }
  expect(await page.title()).toBe("(1) project");
});
