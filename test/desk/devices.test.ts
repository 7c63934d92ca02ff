import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { request } from "node:http";
import { createServer as createSecureServer } from "node:https";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { startInProcess, until } from "../fake/index.ts";
import { goTo, press, shareBrowser, shows } from "../support/browser.ts";
import { listens, signIn } from "../support/desk-requests.ts";
import { findProgram } from "../support/programs.ts";

const startBrowser = shareBrowser();

/** An HTTPS proxy on loopback that leads to `address`. Returns its origin. */
async function startProxy(rig, address: string) {
  const [key, cert] = ["key", "cert"].map((name) => join(rig.root, name));
  const certify = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=desk.test".split(" ");
  execFileSync(findProgram("openssl"), [...certify, "-keyout", key, "-out", cert], { stdio: "ignore" });
  const proxy = createSecureServer({ key: readFileSync(key), cert: readFileSync(cert) }, (incoming, outgoing) => {
    const { method, headers } = incoming;
    const onward = request(new URL(incoming.url, address), { method, headers }, (response) =>
      response.pipe(outgoing.writeHead(response.statusCode, response.headers)),
    );
    incoming.pipe(onward.on("error", () => outgoing.destroy()));
  }).listen(0, "127.0.0.1");
  await once(proxy, "listening");
  onTestFinished(() => proxy.close().closeAllConnections());
  return `https://desk.test:${proxy.address().port}`;
}

test("a device is paired from the desk and listed, and revoking it cuts it off at once", async () => {
  const rig = await startInProcess();
  await rig.team(["builder"]);
  await rig.json("share", { at: "127.0.0.2" });
  const { device } = await startBrowser(rig);
  const page = await device();
  await goTo(page, "settings");
  await shows(page, "This address is not encrypted.");
  await press(page, "Pair a device");
  const url = await page.locator(".scan pre").textContent();
  const phone = await device({ url, userAgent: "Mozilla/5.0 (iPhone) Safari/605.1" });
  await page.getByRole("img", { name: "QR code" }).waitFor({ state: "detached" });
  await signIn(rig);
  await signIn(rig);
  const { devices } = await rig.json("desk");
  expect(devices.map((it) => it.name)).toEqual(["Chrome (Linux)", "Safari (iPhone)", "Browser", "Browser 2"]);
  const second = page.getByRole("listitem").filter({ hasText: "Browser 2" });
  await press(second, "Rename");
  await second.getByLabel("Name").fill("Kitchen tablet");
  await press(second, "Save");
  await shows(page.getByRole("listitem").filter({ hasText: "Kitchen tablet" }), "Signed in");

  await rig.json("revokeDevice", { id: devices[1].id });
  await shows(phone, "This browser has been signed out.");
  expect((await phone.reload()).status()).toBe(401);
  await shows(phone, "This browser is not signed in");
  await press(page, "Stop sharing");
  await press(page, "Yes, other devices lose the desk");
  await until("the shared address is closed", async () => !(await listens("127.0.0.2", url)));
  await shows(page, "The desk works on this computer only.");
});

test("behind the owner's HTTPS proxy the desk is live, its cookie is secure, and links work anywhere", async () => {
  const rig = await startInProcess();
  const [builder] = await rig.team(["builder"], ["builder"]);
  const origin = await startProxy(rig, (await rig.json("desk")).address);
  const { text, warning } = await rig.command("share", { at: origin });
  expect([text, warning]).toEqual([expect.stringContaining("Point your proxy at"), undefined]);

  const { url } = await rig.json("signIn", { pair: true });
  const phone = await (await startBrowser(rig)).device({ url, ignoreHTTPSErrors: true });
  expect(await phone.context().cookies()).toMatchObject([{ domain: "desk.test", secure: true }]);
  await rig.use(builder, "ask", { question: "Ship?", recommended: "yes" });
  await rig.pageShows(`On the desk: ${origin}/chief-desk/#1\n`);
  await press(phone, "Yes");
  await rig.model.heard(builder, "The owner says: 1 yes");
  await rig.json("share", { at: null });
  await shows(phone, "This page may be out of date");
});
