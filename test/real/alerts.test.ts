import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { notifyDesktop } from "../../src/service/effects/desktop.ts";
import { furnish, makeRoot } from "../../src/stage/sandbox.ts";
import { leaveOutFor } from "../support/programs.ts";

test("the notifier gets a session's words as plain text, and its failure is named", async () => {
  if (process.platform !== "linux") leaveOutFor("Linux");
  const { root, env } = furnish(makeRoot("cos-"), { modelUrl: "", folder: "project", path: [] });
  onTestFinished(() => {
    vi.unstubAllEnvs();
    rmSync(root, { recursive: true });
  });
  for (const name of ["PATH", "HOME"]) vi.stubEnv(name, env[name]);

  const notice = { title: "something is at risk", body: "🔴 3. -u <b>The disk</b> is failing", isUrgent: true };
  await notifyDesktop(notice);
  expect(readFileSync(join(env.HOME, "alerts"), "utf8")).toBe(
    "--urgency=critical something is at risk: 🔴 3. -u &lt;b>The disk&lt;/b> is failing\0",
  );

  writeFileSync(join(env.HOME, "no-desktop"), "");
  await expect(notifyDesktop(notice)).rejects.toThrow("notify-send: no desktop");
});
