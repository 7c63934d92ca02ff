import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import axe from "axe-core";
import { chromium } from "playwright-core";
import { expect, onTestFinished } from "vitest";
import { findProgram } from "./programs.ts";

export const PHONE = { width: 360, height: 740 };
export const WIDE = { width: 1280, height: 860 };

/** The real Chromium. Whatever its pages log as an error, or ask of another host, fails the test. */
export async function startBrowser(rig) {
  const executablePath = findProgram("chromium", "chromium-browser", "google-chrome");
  const home = mkdtempSync(join(tmpdir(), "browser-"));
  const browser = await chromium.launch({
    executablePath,
    // desk.test stands for the name of an owner's proxy. No other name resolves.
    args: [
      "--disable-gpu",
      "--disable-quic",
      "--host-resolver-rules=MAP desk.test 127.0.0.1,MAP * ~NOTFOUND,EXCLUDE 127.*",
    ],
    env: { PATH: process.env.PATH, HOME: home, LANG: "C.UTF-8" },
  });
  const faults: string[] = [];
  onTestFinished(async () => {
    await browser.close();
    rmSync(home, { recursive: true, force: true });
    expect(faults).toEqual([]);
  });

  /** A browser of its own, signed in by `url` or else by `chief desk`. */
  async function device({ url = undefined, ...options } = {}) {
    const link = url ?? (await rig.signIn());
    const context = await browser.newContext({ viewport: WIDE, ...options });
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

export const cardOn = (page, number: number) => page.locator(`#card-${number}`);

export const shows = (place, text: string | RegExp) => place.getByText(text).first().waitFor();

export const press = (place, name: string | RegExp) => place.getByRole("button", { name }).first().click();

export async function goTo(page, view: string) {
  await page.locator(`nav a[href="#${view}"]`).click();
  await page.locator(`nav a[href="#${view}"][aria-current]`).waitFor();
}

/** What axe finds, of any gravity, and whether the page is wider than its window. */
export async function flawsOf(page) {
  await page.evaluate(`if (!globalThis.axe) { ${axe.source} }`);
  return page.evaluate(async () => {
    const { violations } = await globalThis.axe.run({ preload: false, resultTypes: ["violations"] });
    const { scrollWidth, clientWidth } = document.documentElement;
    return [
      ...violations.map(({ id, nodes }) => `${id}: ${nodes.map((node) => node.html.slice(0, 100)).join(" | ")}`),
      ...(scrollWidth > clientWidth ? ["it scrolls sideways"] : []),
    ];
  });
}
