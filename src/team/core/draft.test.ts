import { expect, test } from "vitest";
import { sessionOf } from "../sessions/roster.ts";
import { Draft } from "./draft.ts";
import { blankValues } from "./schema.ts";
import { applyChanges, blankTables } from "./state.ts";

test("who has a seat follows a draft's own changes, and those stored while it is held", () => {
  const state = { values: blankValues, open: blankTables(), history: { find: () => undefined, hasSeen: () => false } };
  const [reader, writer] = [1, 2].map((now) => new Draft(state, { now, utcOffset: 0, upSince: 0 }));
  const holders = () => [reader, writer].map((team) => sessionOf(team, "builder")?.id);
  expect(holders()).toEqual([undefined, undefined]);

  writer.put("sessions", { id: "first", member: "builder", presence: { state: "asleep", since: 0 } });
  expect(holders()).toEqual([undefined, "first"]);
  applyChanges(state, writer.changes);
  expect(holders()).toEqual(["first", "first"]);
  writer.update("sessions", "first", { member: null });
  expect(holders()).toEqual(["first", undefined]);
});
