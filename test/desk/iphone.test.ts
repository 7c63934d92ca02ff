import { expect, test } from "vitest";
import { HOUR, SECOND, startInProcess, until } from "../fake/index.ts";
import { iphoneOn } from "../support/iphone.ts";
import { startNtfy } from "../support/ntfy.ts";

const OPEN = "Show what is waiting";

async function startWithIphone() {
  const rig = await startInProcess();
  const ntfy = await startNtfy(rig);
  const [builder] = await rig.team(["builder"], ["builder"]);
  const { topic } = await rig.json("phoneOn", { server: ntfy.url });
  async function ask(question: string, more = {}) {
    await rig.use(builder, "ask", { question, recommended: "yes", blocks: "the release", ...more });
    await rig.pass(2 * SECOND);
    await rig.settle();
    return ntfy.shown(topic, question);
  }
  const iphone = iphoneOn(ntfy, topic);
  const times = async (text: string) => (await iphone.notifications()).filter((it) => it.message.includes(text)).length;
  const told = (text: string, count = 1) => until(`${text} (${count})`, async () => (await times(text)) === count);
  return { rig, iphone, ask, times, told, test: await ntfy.shown(topic, "This is a test.") };
}

test("while the kind of phone is unknown, no notification on an iPhone offers an answer that it would not send", async () => {
  const { rig, iphone, ask, told } = await startWithIphone();
  const [database, tag] = [await ask("Which database?", { choices: ["Postgres", "SQLite"] }), await ask("Tag 2.0?")];
  const list = (await iphone.notifications()).at(-1);
  expect(list).toMatchObject({ message: expect.stringContaining("questions 1, 2, 3"), priority: 2 });
  for (const each of await iphone.notifications()) expect(await iphone.labelsOn(each)).toEqual([OPEN]);
  expect(await iphone.pressOnNotification(database, OPEN)).toBe(false);

  await iphone.pressInApp(database, "SQLite");
  await told("was taken: 2 SQLite");
  expect(await iphone.pressOnNotification(list, OPEN)).toBe(true);
  await told("questions 1, 3");
  expect(await iphone.labelsOn(tag)).toEqual([OPEN]);
  expect((await rig.log({ kind: "answered" })).map((it) => it.text)).toEqual([expect.stringContaining("question 2")]);
});

test("an iPhone hears of every press, and gets no question twice and no blank row", async () => {
  const { rig, iphone, ask, times, told, test } = await startWithIphone();
  await iphone.pressInApp(test, "Yes, on iPhone");
  await told("was taken: 1 yes");
  expect(await rig.json("phone")).toMatchObject({ kind: "iphone", test: { state: "answered_on_phone" } });
  const [ship, tag] = [await ask("Ship it?"), await ask("Tag 2.0?")];
  const before = (await iphone.rows()).length;
  await rig.pass(2 * HOUR);
  await rig.settle();
  expect((await iphone.rows()).slice(before)).toMatchObject([
    { message: expect.stringContaining("questions 2, 3"), priority: 3 },
  ]);

  await rig.answer("2 no");
  for (const count of [1, 2]) {
    await iphone.pressInApp(ship, "Yes, as recommended");
    await told("Your tap on question 2 was not taken", count);
    await iphone.pressInApp(tag, "No");
    await told("was taken: 3 no", count);
  }
  await rig.json("phoneOff");
  await told("no longer work");
  expect([await times("Ship it?"), await times("Tag 2.0?")]).toEqual([1, 1]);
  expect(await iphone.rows()).toEqual(await iphone.notifications());
});

test("the owner is told what an iPhone needs until the phone is known to be Android, and how to talk to the chief", async () => {
  const { rig, iphone, ask, test } = await startWithIphone();
  expect(await rig.text("phone", {})).toMatch(/On an iPhone.*upstream-base-url.*Remote Control/s);
  await iphone.pressInApp(test, "Yes, on Android");
  await until("the test is answered", async () => (await rig.json("phone")).kind === "android");
  expect(await rig.text("phone", {})).not.toContain("iPhone");
  const tag = await ask("Tag 2.0?");
  expect((await iphone.rows()).at(-1)).toEqual(tag);

  await rig.json("phoneOn", { kind: "iphone" });
  await rig.settle();
  expect(await iphone.labelsOn(tag)).toEqual([OPEN]);
  expect(await rig.text("phoneOff", {})).toContain("Remote Control");
});
