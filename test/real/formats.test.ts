import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { DatabaseSync } from "@photostructure/sqlite";
import { expect, test } from "vitest";
import { startRig } from "../rig/index.ts";
import { cardOn, goTo, press, shows, startBrowser } from "../support/browser.ts";

/** These were written by the release that introduced their format. They are never edited: a new format adds a pair. */
const stored = (name: string) => readFileSync(new URL(`../formats/${name}`, import.meta.url), "utf8");

test("a database and a charter in format 1 open whole, and their team carries on", async () => {
  const rig = await startRig();
  await rig.team(["builder"]);
  await rig.json("service", "stop");
  const path = join(rig.stateDirs()[0], "team.db");
  rmSync(path);
  const database = new DatabaseSync(path);
  database.exec(stored("database-1.sql"));
  database.close();
  rig.write("docs/chief-of-staff.md", stored("charter-1.txt"));
  await rig.json("service", "start");

  expect(await rig.status()).toMatchObject({
    questions: [
      { number: 2, text: "Tag 2.0?" },
      { number: 3, kind: "approval" },
    ],
    unread: [{ to: "reviewer", state: "queued" }],
    done: [{ summary: "The basket works", verified: true }],
  });
  expect(await rig.json("allow")).toMatchObject([{ scope: { command: "git push origin feature/*" } }]);
  await rig.model.heard(await rig.desktop("reviewer"), "The owner says: Review the basket");

  const page = await (await startBrowser(rig)).device();
  await press(cardOn(page, 2), "Yes");
  await rig.model.heard(await rig.desktop("builder"), "The owner says: 2 yes");
  await goTo(page, "archive");
  await shows(cardOn(page, 1), "SQLite it is.");
  await goTo(page, "activity");
  await shows(page, "用哪個資料庫？");
});
