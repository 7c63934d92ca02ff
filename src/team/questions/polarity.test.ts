import { expect, test } from "vitest";
import { couldMislead } from "./polarity.ts";

test.each([
  ["Should I drop the old table?", "No, keep it", [], true],
  ["Should I drop the old table?", "Keep it until Friday", [], true],
  ["The table is unused. Can I drop it?", "Don't", [], true],
  ["Drop the table?", "no", [], true],
  ["要刪除舊的資料表嗎？", "先保留", [], true],
  ["Drop the table?", "Keep it", [], true],
  ["要刪掉舊表？", "保留", [], true],
  ["Use SQLite?", "SQLite, since it is one file", [], false],
  ["Should I drop the old table?", "Yes, it is empty", [], false],
  ["Should I use Postgres or SQLite?", "Postgres", [], false],
  ["Which port should I use?", "8080", [], false],
  ["Drop the table?", "No", ["Yes", "No"], false],
  ["要用哪一個資料庫？", "Postgres", [], false],
])("a yes to %j, which recommends %j among %j, could mislead: %s", (text, recommended, choices, expected) => {
  expect(couldMislead({ kind: "decision", text, recommended, choices })).toBe(expected);
});
