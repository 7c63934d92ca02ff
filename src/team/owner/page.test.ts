import { expect, test } from "vitest";
import { makeWorld, NOON, surroundingsAt } from "../../../test/support/world.ts";
import { statusFile } from "../../writing/owner/status-page.ts";
import { defaultSettings } from "../core/default-settings.ts";
import { Draft } from "../core/draft.ts";
import { blankValues } from "../core/schema.ts";
import { applyChanges, blankTables } from "../core/state.ts";
import { HOUR } from "../core/time.ts";
import { commitPage } from "./page.ts";

test("a page commit that keeps being skipped stops keeping the service alive, and is tried when it next runs", () => {
  const charter = { settings: { ...defaultSettings, commitPage: true } };
  const state = {
    values: { ...blankValues, charter, page: { ...blankValues.page, revision: 1, changedAt: NOON } },
    open: blankTables(),
  };
  const look = (now) => {
    const team = new Draft(state, surroundingsAt(now));
    commitPage(team);
    applyChanges(state, team.changes);
    return team;
  };
  const tries = [];
  for (let now = NOON; now !== null && tries.length < 100; now = look(now).nextLook) tries.push(...look(now).effects);
  expect(tries).toHaveLength(4);
  expect(look(NOON + HOUR).effects).toEqual([{ kind: "commit_page" }]);
});

test("a backlog is counted on the page, and reaches its member in order, fifty to a post", () => {
  const world = makeWorld({ running: [] });
  const ids = Array.from({ length: 120 }, (_, index) => world.tell("builder", `note ${index}`));
  expect(statusFile(world.team)).toContain("120 messages wait for builder.");
  world.start("builder");
  const posts = world.postsTo("builder").map(({ letters }) => letters.map((it) => it.id));
  expect(posts).toEqual([ids.slice(0, 50), ids.slice(50, 100), ids.slice(100)]);
});
