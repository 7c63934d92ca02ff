import { expect, test } from "vitest";
import { doctoring } from "../writing/cli/doctor.ts";
import { notificationFix } from "../writing/owner/alert-test.ts";
import { verdictOnAlerts } from "./notifications.ts";

const verdictOn = (alerts) =>
  verdictOnAlerts({ t: doctoring.en, language: "en" }, { settled: false, text: "", fix: [], problem: null, ...alerts });

test("notifications are in order only once the owner has seen one, and until then raise no warning", () => {
  expect(["untested", "sent", "seen"].map((state) => verdictOn({ state }))).toMatchObject([
    { state: "skipped", detail: expect.stringContaining("chief alerts test") },
    { state: "skipped" },
    { state: "ok" },
  ]);
  expect(verdictOn({ state: "seen", problem: "no desktop" })).toMatchObject({ state: "warning" });
});

test.each([
  ["darwin", "Script Editor"],
  ["win32", "Windows PowerShell"],
  ["linux", "notify-send"],
])("a test that did not appear on %s is a warning with its fix, unless the phone stands in", (platform, name) => {
  const missed = { state: "missed", fix: notificationFix(platform, "en") };
  expect(verdictOn(missed)).toMatchObject({ state: "warning", fix: expect.stringContaining(name) });
  expect(verdictOn({ ...missed, settled: true }).state).toBe("skipped");
  expect(notificationFix(platform, "zh-TW").join()).toContain(name);
});
