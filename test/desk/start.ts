// The tests in this folder need Chromium or ntfy, but no real session: the service runs in their own process.
import { startInProcess } from "../fake/index.ts";
import { shareBrowser } from "../support/browser.ts";

export const TAG = { question: "Shall I tag 2.0?", recommended: "Yes, today", blocks: "the release" };

export const CAN_COPY = { permissions: ["clipboard-read", "clipboard-write"] };
export const clipboardOf = (page) => page.evaluate(() => navigator.clipboard.readText());

/** Call it at the top of a file. It gives a function that starts a team and opens its desk, with `options` for the device. */
export function desksOfFile() {
  const startBrowser = shareBrowser();
  return async ({ members = ["builder"], running = members, folder = undefined, ...options } = {}) => {
    const rig = await startInProcess({ folder });
    const sessions = await rig.team(members, running);
    const { device } = await startBrowser(rig);
    const [builder, chief] = ["builder", "chief-of-staff"].map(rig.session);
    return { rig, model: rig.model, sessions, builder, chief, device, page: await device(options) };
  };
}
