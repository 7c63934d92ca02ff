import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, onTestFinished } from "vitest";
import { findProgram } from "./programs.ts";
import { until } from "./until.ts";

// An import would have Node search megabytes of their code for exports.
const require = createRequire(import.meta.url);
const { chromium } = require("playwright-core");
const axe = readFileSync(require.resolve("axe-core/axe.min.js"), "utf8");

export const PHONE = { width: 360, height: 740 };
export const WIDE = { width: 1280, height: 860 };

/** Chromium takes only the last such list, so this repeats what we need of Playwright's. */
const UNWANTED_FEATURES = [
  // Even a headless window loads the address bar's pop-ups, which cost more than most tests do.
  "WebUIOmniboxPopup",
  "WebUIOmniboxAimPopup",
  "SpareRendererForSitePerProcess",
  // These would use the network.
  "AimEnabled",
  "MediaRouter",
  "NetworkTimeServiceQuerying",
  "OptimizationHints",
  "PreconnectToSearch",
  // These get in the way of driving a page.
  "AvoidUnnecessaryBeforeUnloadCheckSync",
  "DestroyProfileOnBrowserClose",
  "HttpsFirstBalancedModeAutoEnable",
  "HttpsUpgrades",
  "PaintHolding",
  "ThirdPartyStoragePartitioning",
];

/** The headless shell is Chromium without a window around its pages, and so the cheapest. */
const findChromium = () => findProgram("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome");

async function launch(executablePath: string) {
  const home = mkdtempSync(join(tmpdir(), "browser-"));
  const browser = await chromium.launch({
    executablePath,
    args: [
      "--disable-gpu",
      "--disable-quic",
      // A device's tabs share a process, which is cheaper. Devices never do.
      "--process-per-site",
      `--disable-features=${UNWANTED_FEATURES}`,
      // desk.test stands for the name of an owner's proxy. No other name resolves.
      "--host-resolver-rules=MAP desk.test 127.0.0.1,MAP * ~NOTFOUND,EXCLUDE 127.*",
    ],
    env: { PATH: process.env.PATH, HOME: home, LANG: "C.UTF-8" },
  });
  async function close() {
    await browser.close();
    rmSync(home, { recursive: true, force: true });
  }
  return { browser, close };
}

/** The devices of one test. Whatever their pages log as an error, or ask of another host, fails it. */
function devicesIn(browser, rig) {
  const contexts = [];
  const faults: string[] = [];
  onTestFinished(async () => {
    await Promise.all(contexts.map((context) => context.close()));
    expect(faults).toEqual([]);
  });

  /** A page with cookies and storage of its own, signed in by `url` or else by a new link. */
  async function device({ url = undefined, ...options } = {}) {
    const link = url ?? (await rig.signIn());
    const context = await browser.newContext({ viewport: WIDE, ...options });
    contexts.push(context);
    context.setDefaultTimeout(30_000);
    context.on("weberror", (error) => faults.push(String(error.error().stack)));
    context.on("console", (message) => {
      if (message.type() === "error" && !/Failed to load resource/.test(message.text())) faults.push(message.text());
    });
    context.on("request", (request) => {
      if (!request.url().startsWith(new URL(link).origin)) faults.push(`A request to ${request.url()}`);
    });
    const page = await context.newPage();
    await page.goto(link);
    await page.getByRole("navigation").waitFor();
    return page;
  }
  return { browser, device };
}

/** The real Chromium, for the test that is running. */
export async function startBrowser(rig) {
  const { browser, close } = await launch(findChromium());
  onTestFinished(close);
  return devicesIn(browser, rig);
}

/** Call it at the top of a file. It gives a `startBrowser` whose Chromium stays until the file's last test is over. */
export function shareBrowser() {
  let launched = null;
  afterAll(async () => (await launched)?.close());
  return async (rig) => {
    launched ??= launch(findChromium());
    return devicesIn((await launched).browser, rig);
  };
}

export const cardOn = (page, number: number) => page.locator(`#card-${number}`);

export const shows = (place, text: string | RegExp) => place.getByText(text).first().waitFor();

export const press = (place, name: string | RegExp) => place.getByRole("button", { name }).first().click();

/** Whether all of it can be seen: it is within the window, and no bar lies over it. */
export const isInSight = (locator) =>
  locator.evaluate((element) => {
    const { left, right, top, bottom } = element.getBoundingClientRect();
    return [top + 2, bottom - 2].every((y) => element.contains(document.elementFromPoint((left + right) / 2, y)));
  });
export const hasLoaded = (image) =>
  until("the picture has loaded", () => image.evaluate((it) => it.complete && it.naturalWidth > 0));
export const noteOn = (card) => card.getByRole("textbox");

export const titleIs = (page, title: string) =>
  until(`the title is ${title}`, async () => (await page.title()) === title);

/** As a link to that address would, such as `jobs/J1`. */
export async function visit(page, address: string) {
  await page.evaluate((it) => location.assign(`#${it}`), address);
  await page.locator(`main.at-${address.split("/")[0]}`).waitFor();
}

export async function goTo(page, view: string) {
  if (view === "archive") await goTo(page, "activity");
  await page.locator(`${view === "archive" ? ".tabs" : "nav"} a[href="#${view}"]`).click();
  await page.locator(`main.at-${view}`).waitFor();
}

/** What axe finds, of any gravity, and whether the page is wider than its window. */
export async function flawsOf(page) {
  await page.evaluate(`if (!globalThis.axe) { ${axe} }`);
  return page.evaluate(async () => {
    const { violations } = await globalThis.axe.run({ preload: false, resultTypes: ["violations"] });
    const { scrollWidth, clientWidth } = document.documentElement;
    return [
      ...violations.map(({ id, nodes }) => `${id}: ${nodes.map((node) => node.html.slice(0, 100)).join(" | ")}`),
      ...(scrollWidth > clientWidth ? ["it scrolls sideways"] : []),
    ];
  });
}
