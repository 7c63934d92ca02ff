import { expect, test } from "vitest";
import { doctoring } from "../writing/cli/doctor.ts";
import { alertTestWords } from "../writing/owner/alert-test.ts";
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
  ["macos", "Script Editor"],
  ["windows", "Windows PowerShell"],
  ["linux", "notify-send"],
])("a test that did not appear on %s is a warning with its fix, unless the phone stands in", (system, name) => {
  const missed = { state: "missed", fix: alertTestWords("en").fixes[system] };
  expect(verdictOn(missed)).toMatchObject({ state: "warning", fix: expect.stringContaining(name) });
  expect(verdictOn({ ...missed, settled: true }).state).toBe("skipped");
  expect(alertTestWords("zh-TW").fixes[system].join()).toContain(name);
});
