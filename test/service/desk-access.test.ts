import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:net";
import { expect, test } from "vitest";
import { startInProcess, until } from "../fake/index.ts";
import { ask, listens, signIn } from "../support/desk-requests.ts";
import { PNG } from "../support/pictures.ts";

async function startSignedIn() {
  const rig = await startInProcess();
  await rig.team(["builder"]);
  return { rig, ...(await signIn(rig)) };
}

test("a link signs in once, with a cookie that scripts cannot read and the database does not hold", async () => {
  const { rig, url, cookie, headers } = await startSignedIn();
  const unused = await rig.signIn();
  expect((await ask(unused, { method: "HEAD" })).status).toBe(401);
  expect((await ask(unused)).status).toBe(303);
  expect(headers["set-cookie"][0]).toMatch(/; Path=\/chief-desk\/; HttpOnly; SameSite=Lax$/);
  expect(await ask(url)).toMatchObject({ status: 401, body: expect.stringContaining("has been used already") });
  expect(readFileSync(`${rig.database()}-wal`, "latin1")).not.toContain(cookie.split("=")[1]);
});

test("the desk listens on one loopback address, and its page runs only its own script and cannot be framed", async () => {
  const { origin, cookie } = await startSignedIn();
  expect([await listens("127.0.0.1", origin), await listens("127.0.0.2", origin)]).toEqual([true, false]);
  const page = await ask(`${origin}/chief-desk/`, { headers: { cookie } });
  expect(page.headers["content-security-policy"]).toMatch(
    /^default-src 'none'; script-src 'self';.*frame-ancestors 'none'/,
  );
});

test("every route refuses no cookie, a foreign Host and a foreign Origin", async () => {
  const { rig, origin, cookie, act } = await startSignedIn();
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
  const paths = [
    "",
    "desk.js",
    "api/live",
    "api/activity",
    "api/proof/R1/0/image",
    "api/changes/Q1",
    "api/images/a.png",
  ];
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
  expect((await rig.status()).paused).toBe(false);
});

test("a device's request is refused if it is not JSON, is too large, or is for a command that the desk lacks", async () => {
  const { rig, act } = await startSignedIn();
  expect((await act({ "content-type": "text/plain" })).status).toBe(415);
  expect((await act({}, "{")).status).toBe(409);
  expect((await act({}, JSON.stringify({ id: randomUUID(), name: "stop", args: {} }))).status).toBe(409);
  expect((await act({ "content-length": 2 ** 21 }, "{")).status).toBe(413);
  expect((await rig.status()).paused).toBe(false);
});

test("strangers who ask too often are slowed down, and do not lock the owner out", async () => {
  const { rig, origin, act } = await startSignedIn();
  await until("a stranger is told to slow down", async () => {
    const burst = await Promise.all(Array.from({ length: 30 }, () => ask(origin)));
    return burst.some((it) => it.status === 429);
  });
  expect((await act()).status).toBe(200);
  expect((await rig.status()).paused).toBe(true);
});

test("a device that asks too often is slowed down, and another is not", async () => {
  const { rig, origin, cookie } = await startSignedIn();
  const other = await signIn(rig);
  await until("a device is told to slow down", async () => {
    const hello = () => ask(`${origin}/chief-desk/api/hello`, { headers: { cookie } });
    return (await Promise.all(Array.from({ length: 250 }, hello))).some((it) => it.status === 429);
  });
  expect((await other.act()).status).toBe(200);
});

test("a taken port is stepped round, and taken again once it is free", async () => {
  const { rig, origin } = await startSignedIn();
  rig.stopService();
  const squatter = createServer().listen(Number(new URL(origin).port), "127.0.0.1");
  await once(squatter, "listening");
  await rig.startService();
  await rig.problem("Another program has the desk's port");
  expect((await (await signIn(rig)).act()).status).toBe(200);
  await once(squatter.close(), "close");
  await rig.restartService();
  expect((await rig.json("desk")).address).toBe(`${origin}/chief-desk/`);
});

test("the charter can shut the desk", async () => {
  const { rig, origin } = await startSignedIn();
  await rig.set({ desk: "no" });
  await expect(rig.signIn()).rejects.toThrow("chief charter set desk yes");
  await until("nothing listens", async () => !(await listens("127.0.0.1", origin)));
});

test("the desk is shared only at an address of this computer or a proxy's HTTPS origin", async () => {
  const { rig } = await startSignedIn();
  for (const at of ["0.0.0.0", "192.0.2.1", "http://desk.test", "https://desk.test/path"])
    await expect(rig.json("share", { at })).rejects.toThrow("is neither an address of this computer");
});

test("the desk serves only the build's own files, and keeps only pictures", async () => {
  const { origin, cookie, fetchApi, read, send } = await startSignedIn();
  for (const name of ["..%2Fbuild.json", "..%2Flib%2Fchief.js", "desk.js.gz", "none.js"])
    expect((await ask(`${origin}/chief-desk/${name}`, { headers: { cookie } })).status).toBe(404);

  const upload = (type: string, body) => read("images", { method: "POST", headers: { "content-type": type }, body });
  for (const [type, body] of [
    ["image/svg+xml", "<svg/>"],
    ["text/html", "<b>"],
    ["image/png", ""],
  ])
    await expect(upload(type, body)).rejects.toThrow("must be a PNG, JPEG, GIF or WebP");
  const { name } = await upload("image/png", PNG);
  const served = await fetchApi(`images/${name}`);
  expect(Buffer.from(await served.arrayBuffer())).toEqual(PNG);
  expect(Object.fromEntries(served.headers)).toMatchObject({
    "content-type": "image/png",
    "x-content-type-options": "nosniff",
  });
  for (const other of ["../team.db", `../images/${name}`, "abc.png"]) {
    expect((await fetchApi(`images/${encodeURIComponent(other)}`)).status).toBe(404);
    await expect(send("tell", { to: "builder", text: "see", images: [other] })).rejects.toThrow("no longer kept");
  }
});
