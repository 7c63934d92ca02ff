import { expect, test } from "vitest";
import { call, DAY, SECOND, startInProcess, until } from "../fake/index.ts";
import { goTo, press, shows, startBrowser } from "../support/browser.ts";
import { startNtfy } from "../support/ntfy.ts";

/** An alert waits this long, so that those which come together go as one. */
const GATHERING = 2 * SECOND;

const labelsOf = (notification) => (notification.actions ?? []).map((it) => it.label);
const decision = (question: string, more = {}) => ({ question, recommended: "yes", blocks: "the release", ...more });

async function startWithNtfy(options = {}) {
  const rig = await startInProcess();
  const ntfy = await startNtfy(rig, options);
  const [builder] = await rig.team(["builder"], ["builder"]);
  return { rig, ntfy, builder };
}

test("a button answers its own question once, even if pressed while the service is down, and the notification is cleared", async () => {
  const { rig, ntfy, builder } = await startWithNtfy();
  expect(await rig.json("phone")).toMatchObject({ on: false });
  const { topic } = await rig.json("phoneOn", { server: ntfy.url });
  await rig.use(
    builder,
    "ask",
    decision("用哪個資料庫？ password=hunter2hunter2", { choices: ["Postgres", "SQLite"] }),
  );
  await rig.use(builder, "ask", decision("Tag 2.0?", { risk: true }));
  await rig.pass(GATHERING);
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
  rig.stopService();
  await ntfy.press(database, "SQLite");
  await rig.startService();
  expect((await rig.model.heard(builder, "The owner says: 2 SQLite")).news).toContain(
    "typed by the owner on their phone",
  );
  await ntfy.cleared(database);

  await rig.restartService();
  await rig.answer("3 no");
  await ntfy.cleared(tag);
  await ntfy.press(database, "SQLite");
  await ntfy.press(database, "Postgres");
  await ntfy.press(tag, "Yes, as recommended");
  await ntfy.shown(topic, "Your tap on question 3 was not taken");
  await rig.settle();
  expect((await rig.log({ kind: "answered" })).map((it) => it.text)).toEqual([
    expect.stringContaining("question 2 on the phone: SQLite"),
    expect.stringContaining("question 3 in a terminal: no"),
  ]);
});

test("approvals get buttons only when the owner turns that on for a protected topic", async () => {
  const { rig, ntfy, builder } = await startWithNtfy({ isPrivate: true });
  const on = (wishes = {}) => rig.command("phoneOn", { server: ntfy.url, topic: "shop", ...wishes });
  await expect(on()).rejects.toThrow("403 forbidden");
  expect((await on({ token: ntfy.token })).text).toContain("Approvals cannot be answered");
  async function push(branch: string) {
    await rig.play(builder, call("Bash", { command: `git push origin ${branch}` }));
    await rig.pass(GATHERING);
    return ntfy.shown("shop", branch);
  }
  expect(labelsOf(await push("first"))).toEqual([]);

  await on({ approvals: true });
  const [second, third] = [await push("second"), await push("third")];
  await ntfy.press(second, "Approve once");
  await rig.model.heard(builder, "[Approved.");

  await on({ approvals: false });
  await ntfy.press(third, "Approve once");
  await ntfy.press(third, "Approve once");
  await ntfy.shown("shop", "Your tap on question 4 was not taken");
  expect((await rig.status()).questions.map((it) => it.number)).toEqual([2, 4, 1]);

  expect((await on({ approvals: true })).warning).toBeUndefined();
  ntfy.admin("access", "everyone", "shop", "read");
  expect(labelsOf(await push("fourth"))).toEqual([]);
  expect(
    (await rig.status()).questions.map((it) => it.number),
    "a refused tap stays refused",
  ).toEqual([2, 4, 5, 1]);
  await expect(on()).rejects.toThrow("which the buttons would give away");
  ntfy.admin("access", "everyone", "shop-replies", "write");
  await expect(on()).rejects.toThrow("Approvals need a protected topic");
});

test("titles only sends no text, even after off and on, and a push that fails is shown and arrives once the server is back", async () => {
  const { rig, ntfy, builder } = await startWithNtfy();
  const page = await (await startBrowser(rig)).device();
  await goTo(page, "settings");
  await page.getByLabel("ntfy server").fill(ntfy.url);
  await page.getByLabel("Send titles only").check();
  await press(page, "Turn on");
  await page.getByRole("img", { name: "QR code" }).waitFor();
  const { topic } = await rig.json("phone");
  await ntfy.press(await ntfy.shown(topic, "This is a test."), "Yes, on iPhone");
  await shows(page, "Your phone answered the test.");
  await shows(page, "upstream-base-url");
  await page.getByLabel("Android").click();
  await page.getByText("upstream-base-url").waitFor({ state: "detached" });

  await ntfy.stop();
  await rig.use(builder, "ask", decision("A private matter?"));
  await rig.pass(GATHERING);
  await rig.problem("Your phone's ntfy server cannot be reached");
  await rig.json("phoneOn", { titlesOnly: true });
  await ntfy.start();
  // The first wait after a failure.
  await rig.pass(5 * SECOND);
  expect(labelsOf(await ntfy.shown(topic, "question 2 from builder"))).toEqual([]);
  await rig.use(builder, "report", { summary: "A private result", proof: [{ file: "README.md" }] });
  await rig.pass(GATHERING);
  await ntfy.shown(topic, "work is finished");
  expect(JSON.stringify(await ntfy.events(topic))).not.toContain("private");
  await until("the problem has gone", async () => (await rig.status()).problems.length === 0);

  await rig.json("phoneOff");
  await ntfy.cleared(await ntfy.shown(topic, "question 2 from builder"));
  await page.locator(`input[placeholder="${ntfy.url}"]`).waitFor();
  expect(await page.getByLabel("Send titles only").isChecked()).toBe(true);
  const again = await rig.json("phoneOn", { server: ntfy.url });
  expect([again.titlesOnly, again.topic === topic]).toEqual([true, false]);
  await ntfy.shown(again.topic, "question 2 from builder");
  expect(JSON.stringify(await ntfy.events(again.topic))).not.toContain("private");
});

test("the daily recap reaches the phone whole, with its secrets masked", async () => {
  const { rig, ntfy } = await startWithNtfy();
  const { topic } = await rig.json("phoneOn", { server: ntfy.url });
  await rig.set({ recapAt: "18:00" });
  await rig.json("addJob", { to: "builder", text: "use password=hunter2hunter2" });
  await rig.settle();
  rig.jump(DAY);
  await rig.pass(2 * GATHERING);
  const { message } = await ntfy.shown(topic, "project: the daily recap");
  expect(message.split("\n")).toEqual([
    expect.stringContaining("nothing finished"),
    expect.stringContaining("In progress: use password=••••"),
    expect.stringContaining("Nothing needs you"),
  ]);
});
