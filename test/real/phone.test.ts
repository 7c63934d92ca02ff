import { expect, test } from "vitest";
import { call, startRig, until } from "../rig/index.ts";
import { goTo, press, shows, startBrowser } from "../support/browser.ts";
import { startNtfy } from "../support/ntfy.ts";

const labelsOf = (notification) => (notification.actions ?? []).map((it) => it.label);
const decision = (question: string, more = {}) => ({ question, recommended: "yes", blocks: "the release", ...more });

test("setup offers the phone, shows a QR code, and waits for the test question to be answered there", async () => {
  const rig = await startRig();
  const ntfy = await startNtfy(rig);
  const window = await rig.window(["sh", "-c", "chief init; cat"]);
  await window.shows("Keep notifications on this computer for now?");
  const number = /(\d+)\. Keep notifications/.exec(await window.screen())[1];
  await window.press("-l", `${number} ${ntfy.url}\ryes\r`);
  await window.shows("Waiting for your tap.");
  const screen = await window.screen();
  expect(screen).toMatch(/What leaves this computer.*[█▀▄]{7}/s);

  const test = await ntfy.shown(/chief-[\da-f]{24}/.exec(screen)[0], "This is a test.");
  await ntfy.press(test, "Yes");
  await window.shows("Your phone answered.");
  await ntfy.cleared(test);
});

test("setup in a chat turns the phone on without showing the model its topic", async () => {
  const rig = await startRig();
  const ntfy = await startNtfy(rig);
  await rig.json("install");
  const host = await rig.desktop("host");
  const number = /(\d+)\. Keep notifications/.exec(await rig.use(host, "setup"))[1];
  const result = await rig.use(host, "setup", {}, `${number} ${ntfy.url}\nyes`);
  expect(result).toContain("QR code is on the desk under Settings");
  const { topic } = await rig.json("phone");
  await ntfy.shown(topic, "This is a test.");
  expect(rig.model.turnsOf(host).at(-1).all).not.toContain(topic);
  const underSession = await rig.run("chief", ["phone"], { env: { CLAUDE_CODE_CHILD_SESSION: "1" } });
  expect([underSession.code, underSession.stdout.includes(topic)]).toEqual([0, false]);
});

test("a button answers its own question once, even if pressed while the service is down, and the notification is cleared", async () => {
  const rig = await startRig();
  const { model } = rig;
  const [ntfy, [builder]] = await Promise.all([startNtfy(rig), rig.team(["builder"], ["builder"])]);
  expect(await rig.json("phone")).toMatchObject({ on: false });
  const { topic } = await rig.json("phone", "on", "--server", ntfy.url);
  await rig.use(
    builder,
    "ask",
    decision("用哪個資料庫？ password=hunter2hunter2", { choices: ["Postgres", "SQLite"] }),
  );
  await rig.use(builder, "ask", decision("Tag 2.0?", { risk: true }));
  const [database, tag] = [await ntfy.shown(topic, "用哪個資料庫？"), await ntfy.shown(topic, "Tag 2.0?")];
  expect(database).toMatchObject({
    title: "project: question 2 from builder",
    message: expect.stringContaining("password=••••"),
  });
  expect([labelsOf(database), labelsOf(tag), tag.priority]).toEqual([
    ["Postgres", "SQLite"],
    ["Yes, as recommended", "No"],
    5,
  ]);

  await ntfy.press(tag, "No", (body) => body.replace(/^3/, "2"));
  await ntfy.press(tag, "No", (body) => body.replace(".no.", ".yes."));
  await ntfy.press(tag, "No", () => "3 yes");
  await rig.json("service", "stop");
  await ntfy.press(database, "SQLite");
  await rig.json("service", "start");
  expect((await model.heard(builder, "The owner says: 2 SQLite")).news).toContain("typed by the owner on their phone");
  await ntfy.cleared(database);

  await rig.killService();
  await rig.json("answer", "3 no");
  await ntfy.cleared(tag);
  await ntfy.press(database, "SQLite");
  await ntfy.press(database, "Postgres");
  await ntfy.press(tag, "Yes, as recommended");
  await ntfy.shown(topic, "Your tap on question 3 was not taken");
  expect((await rig.json("log", "--kind", "answered")).map((it) => it.text)).toEqual([
    expect.stringContaining("question 2 (choice"),
    expect.stringContaining("question 3 (no"),
  ]);
});

test("approvals get buttons only when the owner turns that on for a protected topic", async () => {
  const rig = await startRig();
  const [ntfy, [builder]] = await Promise.all([
    startNtfy(rig, { isPrivate: true }),
    rig.team(["builder"], ["builder"]),
  ]);
  const on = (...options) =>
    rig.run("chief", ["phone", "on", "--server", ntfy.url, "--topic", "shop", ...options], {
      input: `${ntfy.token}\n`,
    });
  expect(await on()).toMatchObject({ code: 1, stderr: expect.stringContaining("403 forbidden") });
  expect(await on("--token", "-")).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("Approvals cannot be answered"),
  });
  const push = (branch: string) =>
    rig.play(builder, call("Bash", { command: `git push origin ${branch}` })).then(() => ntfy.shown("shop", branch));
  expect(labelsOf(await push("first"))).toEqual([]);

  expect((await on("--approvals")).code).toBe(0);
  const [second, third] = [await push("second"), await push("third")];
  await ntfy.press(second, "Approve once");
  await rig.model.heard(builder, "[Approved.");

  await on("--no-approvals");
  await ntfy.press(third, "Approve once");
  await ntfy.press(third, "Approve once");
  await ntfy.shown("shop", "Your tap on question 4 was not taken");
  expect((await rig.status()).questions.map((it) => it.number)).toEqual([2, 4, 1]);

  expect(await on("--approvals")).toMatchObject({ code: 0, stderr: "" });
  ntfy.admin("access", "everyone", "shop", "read");
  expect(labelsOf(await push("fourth"))).toEqual([]);
  expect(
    (await rig.status()).questions.map((it) => it.number),
    "a refused tap stays refused",
  ).toEqual([2, 4, 5, 1]);
  expect((await on()).stderr).toContain("which the buttons would give away");
  ntfy.admin("access", "everyone", "shop-replies", "write");
  expect((await on()).stderr).toContain("Approvals need a protected topic");
});

test("titles only sends no text, even after off and on, and a push that fails is shown and arrives once the server is back", async () => {
  const rig = await startRig();
  const [ntfy, [builder]] = await Promise.all([startNtfy(rig), rig.team(["builder"], ["builder"])]);
  const page = await (await startBrowser(rig)).device();
  await goTo(page, "settings");
  await page.getByLabel("ntfy server").fill(ntfy.url);
  await page.getByLabel("Send titles only").check();
  await press(page, "Turn on");
  await page.getByRole("img", { name: "QR code" }).waitFor();
  const { topic } = await rig.json("phone");
  await ntfy.press(await ntfy.shown(topic, "This is a test."), "Yes");
  await shows(page, "Your phone answered the test.");

  await ntfy.stop();
  await rig.use(builder, "ask", decision("A private matter?"));
  await rig.problem("Your phone's ntfy server cannot be reached");
  expect((await rig.chief("phone", "on", "--titles-only")).code).toBe(0);
  await ntfy.start();
  expect(labelsOf(await ntfy.shown(topic, "question 2 from builder"))).toEqual([]);
  await rig.use(builder, "report", { summary: "A private result", proof: [{ file: "README.md" }] });
  await ntfy.shown(topic, "work is finished");
  expect(JSON.stringify(await ntfy.events(topic))).not.toContain("private");
  await until("the problem has gone", async () => (await rig.status()).problems.length === 0);

  await rig.json("phone", "off");
  await ntfy.cleared(await ntfy.shown(topic, "question 2 from builder"));
  await page.locator(`input[placeholder="${ntfy.url}"]`).waitFor();
  expect(await page.getByLabel("Send titles only").isChecked()).toBe(true);
  const again = await rig.json("phone", "on", "--server", ntfy.url);
  expect([again.titlesOnly, again.topic === topic]).toEqual([true, false]);
  await ntfy.shown(again.topic, "question 2 from builder");
  expect(JSON.stringify(await ntfy.events(again.topic))).not.toContain("private");
});
