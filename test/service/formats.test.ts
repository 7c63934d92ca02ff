import { readFileSync, rmSync } from "node:fs";
import { expect, test } from "vitest";
import { startInProcess } from "../fake/index.ts";
import { cardOn, goTo, press, shows, startBrowser } from "../support/browser.ts";
import { inDatabase } from "../support/stored.ts";

/** These were written by the release that introduced their format. They are never edited: a new format adds a file. */
const stored = (name: string) => readFileSync(new URL(`../formats/${name}`, import.meta.url), "utf8");

async function startOn(database: string) {
  const rig = await startInProcess();
  await rig.team(["builder"]);
  await rig.settle();
  rig.stopService();
  rmSync(rig.database());
  inDatabase(rig.database(), (it) => it.exec(stored(database)));
  rig.write("docs/chief-of-staff.md", stored("charter-1.txt"));
  await rig.startService();
  return rig;
}

const WITH_FACTS = { summary: "The button is purple", tested: true, reviewed: true, pushed: true };

const databases = ["database-1.sql", "database-2.sql", "database-3.sql"];

test.for(databases)("%s and a charter in format 1 open whole, and their team carries on", async (database) => {
  const rig = await startOn(database);
  expect(await rig.status()).toMatchObject({
    questions: [
      { number: 2, text: "Tag 2.0?" },
      { number: 3, kind: "approval" },
    ],
    unread: [{ to: "reviewer", state: "queued" }],
    done: [{ summary: "The basket works", verified: true }, ...(database === "database-3.sql" ? [WITH_FACTS] : [])],
  });
  expect(await rig.json("permissions")).toMatchObject([{ scope: { command: "git push origin feature/*" } }]);
  await rig.model.heard(await rig.open("reviewer"), "The owner says: Review the basket");
});

test("the desk shows the history of a team in format 1, and answers its questions", async () => {
  const rig = await startOn(databases[0]);
  const page = await (await startBrowser(rig)).device();
  await press(cardOn(page, 2), "Yes");
  await rig.model.heard(await rig.open("builder"), "The owner says: 2 yes");
  await goTo(page, "archive");
  await shows(cardOn(page, 1), "SQLite it is.");
  await goTo(page, "activity");
  await shows(page, "用哪個資料庫？");
});
