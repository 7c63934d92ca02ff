import { expect, test } from "vitest";
import { MINUTE, startInProcess, team } from "../fake/index.ts";

const join = (rig, chat, name = "") => rig.use(chat, "status", {}, `/chief:join ${name}`.trim());
const seatOf = async (rig, name: string) => (await rig.member(name)).session?.id;

test("the command seats a chat of any name, which has its brief in that turn and the name at the next", async () => {
  const rig = await startInProcess();
  await rig.team(["builder"]);
  await rig.tell("builder", "Build the cart");
  const chat = await rig.open("shop-12");
  await join(rig, chat, "Builder");
  await rig.model.heard(chat, "You are builder");
  await rig.model.heard(chat, "Build the cart");
  await rig.member("builder", (it) => it.session.id === chat.id() && it.session.name === "builder");
  expect(await rig.log({ kind: "owner_spoke" })).toHaveLength(1);
});

test("the command does nothing unless the owner typed it, now", async () => {
  const rig = await startInProcess();
  await rig.team(["builder"]);
  const chat = await rig.open("shop-12");
  chat.write({ kind: "owner_prompt", typed: { text: "/chief:join", images: [] }, midTurn: false });
  await rig.pass(2 * MINUTE);
  rig.model.on(chat, "/chief:join", team("act", { action: "pause" }));
  chat.inject("/chief:join");
  await rig.settle();
  chat.hear("/chief:join builder");
  await rig.pass(2 * MINUTE);
  expect(await rig.status()).toMatchObject({ guests: [{ name: "shop-12" }], problems: [] });
  expect(rig.engine().team.get("sessions", chat.id()).join).toBeNull();
});

test("a chat that cannot join is told why", async () => {
  const rig = await startInProcess();
  await rig.startService();
  const chat = await rig.open("shop-12");
  await chat.type("/chief:join");
  await chat.shows("no team yet");
  const [builder] = await rig.team(["builder", "reviewer"], ["builder"]);
  await chat.type("/chief:join bilder");
  await chat.shows('No member is called "bilder". Type /chief:join with one of: builder, reviewer');
  await chat.type("/chief:join builder");
  await chat.shows('builder is running in another chat, "builder"');
  await chat.shows('it is called "shop-12"');
  await builder.type("/chief:join reviewer");
  await builder.shows("This chat is builder already");
  await rig.settle();
  expect([await seatOf(rig, "builder"), await seatOf(rig, "reviewer")]).toEqual([builder.id(), undefined]);
});

test("an idle chief in the background gives way to a chat, and a worker that has begun does not", async () => {
  const rig = await startInProcess();
  await rig.team(["builder"]);
  await rig.act("start", { names: [] });
  for (const name of ["builder", "chief-of-staff"]) await rig.tell(name, "hello");
  await rig.allRead();
  await rig.settle();
  const [old, chat] = [rig.session("chief-of-staff"), await rig.open("shop-12")];
  await chat.type("/chief:join builder");
  await chat.shows("builder is at work in the background");
  await chat.idle();
  await join(rig, chat);
  await rig.pass(MINUTE);
  expect([await seatOf(rig, "chief-of-staff"), old.isRunning]).toEqual([chat.id(), false]);
});

test("a new chat takes over from a chief whose chat the owner has lost, and keeps the seat", async () => {
  const rig = await startInProcess();
  const [old] = await rig.team(["builder"], ["chief-of-staff"]);
  const chat = await rig.open("shop-12");
  await join(rig, chat);
  await rig.pass(MINUTE);
  expect([await seatOf(rig, "chief-of-staff"), old.isRunning]).toEqual([chat.id(), true]);
});

test("the command carries out a restart that waits for the owner, while the old chat is still open", async () => {
  const rig = await startInProcess();
  const [old] = await rig.team(["builder"], ["builder"]);
  await rig.use(old, "handover", { prompt: "Totals are next." });
  await rig.settle();
  const chat = await rig.open("shop-12");
  await join(rig, chat, "builder");
  await rig.model.heard(chat, "Totals are next.");
  await rig.settle();
  expect(await rig.status()).toMatchObject({ restarts: [], questions: [] });
});
