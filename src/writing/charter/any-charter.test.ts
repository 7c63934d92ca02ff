import fc from "fast-check";
import { expect, test } from "vitest";
import { fuzzing, growsInProportion, pumped, textsOf } from "../../../test/support/pumping.ts";
import { defaultSettings } from "../../team/core/default-settings.ts";
import { describeFault } from "../owner/refusals.ts";
import { isOurCharter, readCharter } from "./read.ts";
import { writeCharter } from "./write.ts";

const pieces = [
  ...'| ｜ \\ ` ``` * ** " - --- : ( ) [ ] <!-- --> # 1 1e999 s % yes a 字 __proto__ Name Job Setting Value'.split(" "),
  ...[" ", "\t", "\n", "\r", "\0", "\u001b]", "\u200b", "\ud800", "\n- ", "\n## Team\n", "\n## Checks\n", "<<<<<<< "],
];
const charter = {
  members: [{ name: "builder", job: "builds", model: "opus" }],
  settings: defaultSettings,
  checks: [{ name: "test", command: "npm test | tail" }],
  permissions: [{ sentence: "Push freely", scope: { member: "builder", kind: "push", command: "git push *" } }],
};
const sound = writeCharter(charter, null);
const place = fc.noBias(fc.nat(sound.length));

test("however a charter is mangled, it is read or its faulty line is named", () => {
  const edits = fc.array(fc.tuple(place, fc.nat(30), textsOf(pieces, 5)), { minLength: 1, maxLength: 3 });
  const property = fc.property(edits, (all) => {
    const text = all.reduce((it, [at, cut, put]) => it.slice(0, at) + put + it.slice(at + cut), sound);
    const reading = readCharter(text);
    isOurCharter(text);
    if (reading.ok) {
      // What has been accepted must survive being written.
      expect(readCharter(writeCharter(reading.charter, null)).ok).toBe(true);
      writeCharter(charter, text);
    } else {
      expect(reading.fault.line).toBeLessThanOrEqual(text.split(/\r\n|\r|\n/).length);
      for (const language of ["en", "zh-TW"])
        expect(describeFault(reading.fault, language)).toContain(`${reading.fault.line}`);
    }
  });
  fc.assert(property, fuzzing(200));
});

test("a charter over 512 KB is refused unread, and is still known for ours", () => {
  expect(readCharter(`${sound}\n## Notes\n${"字".repeat(170_000)}`).ok).toBe(true);
  const large = `${sound}\n## Notes\n${"字".repeat(175_000)}`;
  expect([readCharter(large).fault.kind, isOurCharter(large)]).toEqual(["too_large", true]);
});

test("no charter is slow to read", () => {
  const property = fc.property(place, pumped(pieces), (at, [start, unit, end]) =>
    growsInProportion(readCharter, [sound.slice(0, at) + start, unit, end + sound.slice(at)], 2 ** 16),
  );
  fc.assert(property, { ...fuzzing(30), endOnFailure: true });
});
