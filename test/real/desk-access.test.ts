import { execFileSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { request } from "node:http";
import { createServer as createSecureServer } from "node:https";
import { connect, createServer } from "node:net";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { expect, onTestFinished, test } from "vitest";
import { call, startRig, until } from "../rig/index.ts";
import { goTo, press, shows, startBrowser } from "../support/browser.ts";

async function ask(url: string, { method = "GET", headers = {}, body = undefined } = {}) {
  const [response] = await once(request(url, { method, headers, agent: false }).end(body), "response");
  return { status: response.statusCode, headers: response.headers, body: await text(response) };
}

async function signIn(rig) {
  const { url } = await rig.json("desk");
  const { headers } = await ask(url);
  const { origin } = new URL(url);
  const cookie = headers["set-cookie"][0].split(";")[0];
  const act = (change = {}, body = JSON.stringify({ id: randomUUID(), name: "act", args: { action: "pause" } })) => {
    const sent = Object.entries({ cookie, origin, "content-type": "application/json", ...change }).filter(
      ([, it]) => it,
    );
    return ask(`${origin}/chief-desk/api/do`, { method: "POST", headers: Object.fromEntries(sent), body });
  };
  return { url, origin, cookie, headers, act };
}

const listens = (host: string, origin: string) =>
  new Promise((resolve) => {
    const socket = connect(Number(new URL(origin).port), host, () => resolve(Boolean(socket.destroy())));
    socket.on("error", () => resolve(false));
  });

test("a link signs in once, and every route refuses no cookie, a foreign Host and a foreign Origin", async () => {
  const rig = await startRig();
  await rig.team(["builder"]);
  const unused = (await rig.json("desk")).url;
  expect((await ask(unused, { method: "HEAD" })).status).toBe(401);
  expect((await ask(unused)).status).toBe(303);
  const { url, origin, cookie, headers, act } = await signIn(rig);
  expect(headers["set-cookie"][0]).toMatch(/; Path=\/chief-desk\/; HttpOnly; SameSite=Lax$/);
  expect(await ask(url)).toMatchObject({ status: 401, body: expect.stringContaining("has been used already") });
  expect([await listens("127.0.0.1", origin), await listens("127.0.0.2", origin)]).toEqual([true, false]);

  const { host, port } = new URL(origin);
  const strangers = [
    [{ cookie: "" }, 401],
    [{ cookie: `${cookie}x` }, 401],
    [{ host: `evil.test:${port}` }, 403],
    [{ host: `${host}.evil.test` }, 400],
    [{ host: `127.0.0.1.evil.test:${port}` }, 403],
    [{ origin: "http://evil.test" }, 403],
    [{ origin: `${origin}.evil.test` }, 403],
    [{ origin: "http://127.0.0.1:3000" }, 403],
    [{ origin: "null" }, 403],
    [{ "sec-fetch-site": "same-site" }, 403],
  ];
  const paths = ["", "desk.js", "api/live", "api/archive", "api/activity", "api/cards/1", "api/proof/R1/0"];
  for (const [change, status] of strangers) {
    for (const path of ["/", ...paths.map((it) => `/chief-desk/${it}`)])
      expect([path, change, (await ask(origin + path, { headers: { cookie, ...change } })).status]).toEqual([
        path,
        change,
        status,
      ]);
    expect((await act(change)).status).toBe(status);
  }
  expect((await act({ origin: "" })).status).toBe(403);
  expect((await act({ "content-type": "text/plain" })).status).toBe(415);
  expect((await act({}, "{")).status).toBe(409);
  expect((await act({}, JSON.stringify({ id: randomUUID(), name: "stop", args: {} }))).status).toBe(409);
  expect((await act({ "content-length": 2 ** 21 }, "{")).status).toBe(413);
  expect((await rig.status()).paused).toBe(false);

  await until("a stranger is told to slow down", async () => {
    const burst = await Promise.all(Array.from({ length: 30 }, () => ask(origin)));
    return burst.some((it) => it.status === 429);
  });
  expect((await act()).status).toBe(200);
  expect((await rig.status()).paused).toBe(true);

  const page = await ask(`${origin}/chief-desk/`, { headers: { cookie } });
  expect(page.headers["content-security-policy"]).toMatch(
    /^default-src 'none'; script-src 'self';.*frame-ancestors 'none'/,
  );
  expect(readFileSync(join(rig.stateDirs()[0], "team.db-wal"), "latin1")).not.toContain(cookie.split("=")[1]);

  const other = await signIn(rig);
  await until("a device is told to slow down", async () => {
    const hello = () => ask(`${origin}/chief-desk/api/hello`, { headers: { cookie } });
    return (await Promise.all(Array.from({ length: 250 }, hello))).some((it) => it.status === 429);
  });
  expect((await other.act()).status).toBe(200);
});

test("the port and the cookie outlive the service, a taken port is stepped round, and the charter can shut the desk", async () => {
  const rig = await startRig();
  await rig.team(["builder"]);
  const { origin, act } = await signIn(rig);
  await rig.killService();
  await rig.status();
  expect((await act()).status).toBe(200);

  await rig.json("service", "stop");
  const squatter = createServer().listen(Number(new URL(origin).port), "127.0.0.1");
  await once(squatter, "listening");
  await rig.json("service", "start");
  await rig.problem("Another program has the desk's port");
  expect((await (await signIn(rig)).act()).status).toBe(200);
  await once(squatter.close(), "close");
  await rig.killService();
  expect((await rig.json("desk", "status")).address).toBe(`${origin}/chief-desk/`);

  await rig.set({ desk: "no" });
  expect(await rig.chief("desk")).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("chief charter set desk yes"),
  });
  await until("nothing listens", async () => !(await listens("127.0.0.1", origin)));
});

test("no session gets a sign-in link, and the chief opens the desk without seeing one", async () => {
  const rig = await startRig();
  rig.env.BROWSER = join(rig.root, "bin/browser");
  writeFileSync(rig.env.BROWSER, '#!/bin/sh\necho "$1" >"$HOME/opened"\n', { mode: 0o755 });
  const opened = () => readFileSync(join(rig.env.HOME, "opened"), "utf8").trim();
  await rig.team(["builder"]);
  const chief = await rig.desktop("chief-of-staff", { args: ["--allowedTools", "Bash"] });
  await rig.member("chief-of-staff", (it) => it.linked);
  const refused = await rig.play(chief, call("Bash", { command: "chief desk --link; chief desk share 127.0.0.2" }));
  expect(refused.match(/does not run under a Claude Code session/g)).toHaveLength(2);

  expect(await rig.use(chief, "act", { action: "open_desk" }, "Open my desk")).toBe(
    "The desk is open in the owner's browser.",
  );
  expect((await ask(opened())).status).toBe(303);
  expect((await rig.chief("desk")).stdout).toContain("The desk is open in your browser.");
  expect((await ask(opened())).status).toBe(303);
});

test("sharing is opt-in and warned of, a paired device is listed, and revoking it cuts it off at once", async () => {
  const rig = await startRig();
  await rig.team(["builder"]);
  expect((await rig.chief("desk", "pair")).stderr).toContain("Share it first");
  for (const wrong of ["0.0.0.0", "192.0.2.1", "http://desk.test", "https://desk.test/path"])
    expect((await rig.chief("desk", "share", wrong)).stderr).toContain("is neither an address of this computer");
  expect((await rig.chief("desk", "share", "127.0.0.2")).stderr).toContain("This address is not encrypted.");
  expect((await rig.chief("desk", "pair")).stdout).toMatch(/[█▀▄]{7}.*http:\/\/127\.0\.0\.2:\d+\/chief-desk\/enter\//s);

  const { device } = await startBrowser(rig);
  const page = await device();
  await goTo(page, "settings");
  await shows(page, "This address is not encrypted.");
  await press(page, "Pair a device");
  const url = await page.locator(".scan pre").textContent();
  const phone = await device({ url, userAgent: "Mozilla/5.0 (iPhone) Safari/605.1" });
  await page.getByRole("img", { name: "QR code" }).waitFor({ state: "detached" });
  const { devices } = await rig.json("desk", "devices");
  expect(devices.map((it) => it.name)).toEqual(["Chrome (Linux)", "Safari (iPhone)"]);

  await rig.json("desk", "revoke", devices[1].id);
  await shows(phone, "This browser has been signed out.");
  expect((await phone.reload()).status()).toBe(401);
  await shows(phone, "This browser is not signed in");
  await press(page, "Stop sharing");
  await press(page, "Yes, other devices lose the desk");
  await until("the shared address is closed", async () => !(await listens("127.0.0.2", url)));
  await shows(page, "The desk works on this computer only.");
});

test("behind the owner's HTTPS proxy the desk is live, its cookie is secure, and links work anywhere", async () => {
  const rig = await startRig();
  const [builder] = await rig.team(["builder"], ["builder"]);
  const { address } = await rig.json("desk", "status");
  const [key, cert] = ["key", "cert"].map((name) => join(rig.root, name));
  const certify = [
    "req",
    "-x509",
    "-newkey",
    "ec",
    "-pkeyopt",
    "ec_paramgen_curve:P-256",
    "-nodes",
    "-subj",
    "/CN=desk.test",
  ];
  execFileSync("openssl", [...certify, "-keyout", key, "-out", cert], { stdio: "ignore" });
  const proxy = createSecureServer({ key: readFileSync(key), cert: readFileSync(cert) }, (incoming, outgoing) => {
    const { method, headers } = incoming;
    const onward = request(new URL(incoming.url, address), { method, headers }, (response) =>
      response.pipe(outgoing.writeHead(response.statusCode, response.headers)),
    );
    incoming.pipe(onward.on("error", () => outgoing.destroy()));
  }).listen(0, "127.0.0.1");
  await once(proxy, "listening");
  onTestFinished(() => proxy.close().closeAllConnections());
  const origin = `https://desk.test:${proxy.address().port}`;
  expect(await rig.chief("desk", "share", origin)).toMatchObject({
    stderr: "",
    stdout: expect.stringContaining("Point your proxy at"),
  });

  const { url } = await rig.json("desk", "pair");
  const phone = await (await startBrowser(rig)).device({ url, ignoreHTTPSErrors: true });
  expect(await phone.context().cookies()).toMatchObject([{ domain: "desk.test", secure: true }]);
  await rig.use(builder, "ask", { question: "Ship?", recommended: "yes" });
  await rig.pageShows(`On the desk: ${origin}/chief-desk/#1\n`);
  await press(phone, "Yes");
  await rig.model.heard(builder, "The owner says: 1 yes");
  await rig.json("desk", "share", "off");
  await shows(phone, "This page may be out of date");
});
