import { join } from "node:path";
import { expect, test } from "vitest";
import { cardOn, flawsOf, goTo, PHONE, press, shows, titleIs, visit, WIDE } from "../support/browser.ts";
import { BUSY, liveBusyDay } from "./busy-team.ts";
import { desksOfFile } from "./start.ts";

const startDesk = desksOfFile();

/** With SCREENSHOTS=<folder>, every page is saved there in each width, theme and language. */
const { SCREENSHOTS } = process.env;

const allLooks = [
  ["phone-dark", PHONE, "dark"],
  ["wide-light", WIDE, "light"],
  ["wide-dark", WIDE, "dark"],
  ["phone-light", PHONE, "light"],
];

/** Each page, with something that is drawn only once it has all that it reads. */
const EMPTY_PAGES = { needs: ".empty", jobs: ".empty", chat: ".empty", status: ".chart", archive: ".empty" };
const BUSY_PAGES = {
  needs: ".card",
  jobs: ".job.dropped",
  "jobs/J1": ".timeline",
  "chat/builder": ".bubble",
  status: "main:has(.chart):has(.picture)",
  activity: ".timeline",
  archive: ".card",
  settings: ".settings",
  "change/Q2": "main:has(.line.removed):has(.file .tag)",
  "change/R1": ".line.removed",
};

/** Checking takes long, so without SCREENSHOTS only the first `count` looks are. */
async function inspect(page, label: string, pages, count: number) {
  const flaws = [];
  for (const [address, drawn] of Object.entries(pages)) {
    for (const [look, size, colorScheme] of SCREENSHOTS ? allLooks : allLooks.slice(0, count)) {
      await page.setViewportSize(size);
      await page.emulateMedia({ colorScheme });
      await visit(page, address);
      await page.locator(drawn).first().waitFor();
      flaws.push(...(await flawsOf(page)).map((flaw) => `${label} ${address}, ${look}: ${flaw}`));
      if (!SCREENSHOTS) continue;
      const path = join(SCREENSHOTS, `${label}-${address.replace("/", "-")}-${look}`);
      await page.screenshot({ path: `${path}.png` });
      await page.screenshot({ path: `${path}-whole.png`, fullPage: true });
      await visit(page, "archive");
    }
  }
  return flaws;
}

test("every page of an empty team passes axe, and fits a phone", async () => {
  const members = ["builder:Writes the code", "reviewer:Reviews each commit"];
  const { page } = await startDesk({ folder: "shop", members, running: [] });
  await shows(page, "Nothing needs you.");
  expect(await page.title()).toBe("shop");
  expect(await page.getByRole("navigation").getByRole("link").count()).toBe(6);
  expect(await inspect(page, "empty", EMPTY_PAGES, 1)).toEqual([]);
});

test("every page of a busy team shows what is going on, passes axe, and fits a phone, in both languages", async () => {
  const desk = await startDesk(BUSY);
  const { rig, page } = desk;
  await liveBusyDay(desk);
  await page.reload();
  await titleIs(page, "(4) shop");
  expect(await page.locator(".card:not(.closed) .number").allTextContents()).toEqual(["5", "2", "3", "4"]);
  await shows(cardOn(page, 5), "Urgent");
  await shows(cardOn(page, 3), "A database is where orders are kept.");

  await goTo(page, "status");
  await shows(page, /Resets in 1:5\d:\d\d/);
  expect(await page.locator(".waits").innerText()).toMatch(
    /You\s+builder\s+waits for you\s+reviewer\s+tester\s+waits for reviewer/,
  );
  expect(await page.getByRole("meter").count()).toBeGreaterThanOrEqual(4);
  await shows(page, "tests passed, reviewed");
  await shows(page, "load test the basket");
  expect(await page.locator(".member blockquote").first().innerText()).toMatch(
    /^Where payments stand\s+The form is ready\n/,
  );
  await goTo(page, "jobs");
  await shows(page, "waits for J4");
  expect(await page.locator(".item.now").innerText()).toMatch(/Card payments\s+Now/);
  const flaws = await inspect(page, "busy", BUSY_PAGES, 2);

  await rig.set({ language: "zh-TW" });
  await shows(page, "等你處理");
  expect(await page.locator("html").getAttribute("lang")).toBe("zh-TW");
  flaws.push(...(await inspect(page, "zh", BUSY_PAGES, 1)));

  await press(page, "全部停止");
  for (const language of SCREENSHOTS ? ["zh-TW", "en"] : ["en"]) {
    await rig.set({ language });
    flaws.push(...(await inspect(page, `frozen-${language}`, { needs: ".frozen" }, 2)));
  }
  expect(flaws).toEqual([]);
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
  // A label loses its brackets, and stays beside its address.
  const asDrawn = (sample: string) => sample.replace("[a picture](", "a picture (");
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
  expect(await card.locator(".question p").allTextContents()).toEqual(samples.map(asDrawn));
  expect(await card.locator(".choices button").allTextContents()).toEqual([samples[0], "rightleft"]);
  for (const view of ["needs", "status", "jobs", "activity", "chat/builder"]) {
    await visit(page, view);
    await shows(page, "<script>document.title=2</script>");
    expect(await page.locator("main :is(img, script, [href^='javascript'])").count()).toBe(0);
    for (const link of await page.locator("main a[target]").all())
      expect(await link.textContent()).toBe(await link.getAttribute("href"));
  }
  expect(await page.title()).toBe("(1) project");
});
