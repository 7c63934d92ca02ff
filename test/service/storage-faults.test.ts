import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { messageOf } from "../../src/project/files.ts";
import { Store } from "../../src/store/store.ts";
import { vouchFor } from "../../src/team/core/typed.ts";
import { tell } from "../../src/team/mail/messages.ts";
import { count, SECOND, startInProcess, until } from "../fake/index.ts";

/** The store takes nothing until the function that this returns is called. */
function fillDisk() {
  const spies = ["commit", "finish"].map((method) =>
    vi.spyOn(Store.prototype, method).mockImplementation(() => {
      throw Object.assign(new Error("database or disk is full"), { sqliteCodeName: "SQLITE_FULL" });
    }),
  );
  const free = () => {
    for (const spy of spies) spy.mockRestore();
  };
  onTestFinished(free);
  return free;
}

test("a check whose result cannot be stored raises the alert, though the team is idle", async () => {
  const rig = await startInProcess();
  const [builder] = await rig.team(["builder"], ["builder"]);
  const [begun, go] = [join(rig.root, "begun"), join(rig.root, "go")];
  await rig.act("set_check", { name: "test", value: `echo yes >${begun}; until test -e ${go}; do sleep 0.1; done` });
  await rig.use(builder, "report", { summary: "Done", proof: [{ check: "test" }] });
  await builder.close();
  await rig.member("builder", (it) => it.state === "stopped");
  await until("the check runs", () => readFileSync(begun, "utf8"));

  const free = fillDisk();
  writeFileSync(go, "");
  await rig.alerted("cannot keep up");
  free();
  await rig.restartService();
  await until("the report is verified", async () => (await rig.status()).done[0]?.verified);
});

test("mail that a full disk held up leaves as soon as other work can be stored again", async () => {
  const rig = await startInProcess();
  const [builder] = await rig.team(["builder"], ["builder"]);
  await rig.settle();
  rig.engine().run(tell, { to: "builder", typed: vouchFor("hello") });
  const free = fillDisk();
  builder.write({ kind: "model_step", text: "Said meanwhile.", calls: [] });
  for (const line of ["effect post could not be stored", "The disk refused a look"])
    await until(`the log has "${line}"`, () => rig.serviceLog().includes(line));
  expect(rig.model.turnsOf(builder)).toEqual([]);

  free();
  // Left to itself, the post would be tried again after 30 s.
  const { all } = await until("builder has the mail", () => rig.model.turnsOf(builder)[0], 20 * SECOND);
  expect(count(all, "hello")).toBe(1);
});

const changed = (change) => (sound: Buffer) => {
  const bytes = Buffer.from(sound);
  change(bytes);
  return bytes;
};
const withBrokenCharter = (sound: Buffer) =>
  Buffer.from(sound.toString("latin1").replaceAll('{"members":', '!"members":'), "latin1");

test.for([
  ["is some other file", () => Buffer.from("not a database, but long enough to be taken for one"), "it is damaged"],
  ["is cut short", (sound) => sound.subarray(0, sound.length / 2), "it is damaged"],
  ["is overwritten after its first page", changed((it) => it.fill(0xff, 4096)), "it is damaged"],
  ["has a broken charter", withBrokenCharter, "it is damaged"],
  ["has a newer format", changed((it) => it.writeUInt32BE(999, 60)), "a newer version wrote it"],
])("a database that %s is reported and left as it is", async ([, damage, cause]) => {
  const rig = await startInProcess();
  await rig.team(["builder"]);
  await rig.settle();
  rig.stopService();
  const database = rig.database();
  const sound = readFileSync(database);
  const bytes = damage(sound);
  writeFileSync(database, bytes);

  const said = await rig.startService().catch((error) => messageOf(error, database));
  expect(said).toContain(`Cannot open ${database}: ${cause}`);
  expect(readFileSync(database).equals(bytes)).toBe(true);

  writeFileSync(database, sound);
  await rig.startService();
});
