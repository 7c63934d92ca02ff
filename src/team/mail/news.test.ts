import { expect, test } from "vitest";
import { CHIEF, makeWorld } from "../../../test/support/world.ts";
import { statusPage } from "../../writing/owner/status-page.ts";
import { MINUTE } from "../core/time.ts";
import { statusShown } from "../owner/seen.ts";
import { announce } from "./news.ts";

test("with no chief, the news keeps no more finished work than the page, and none once the owner has seen that", () => {
  const world = makeWorld();
  for (let report = 0; report < 300; report++) world.report("builder", {});
  expect(world.team.values.news).toHaveLength(50);
  world.run(statusShown, statusPage(world.team).shown);
  expect(world.team.values.news).toEqual([]);
});

test("a chief that comes late is told the latest work, and every open question however old", () => {
  const world = makeWorld();
  const number = world.ask("builder", "Ship?");
  for (let report = 0; report < 60; report++) world.report("builder", {});
  world.start(CHIEF);
  world.pass(MINUTE);
  const { news } = world.postsTo(CHIEF, "digest")[0].letters[0].content;
  expect([news.length, news[0], news.at(-1)]).toEqual([
    51,
    { kind: "question", number },
    { kind: "report", report: "R60" },
  ]);
});

test("the same news is kept once", () => {
  const world = makeWorld();
  const item = { kind: "not_granted", numbers: [world.ask("builder", "Ship?")] };
  for (const _ of [1, 2]) world.run(announce, item);
  expect(world.team.values.news.filter((it) => it.item.kind === item.kind)).toHaveLength(1);
});
