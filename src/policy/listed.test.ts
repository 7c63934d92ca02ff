import { expect, test } from "vitest";
import { defaultSettings } from "../team/core/default-settings.ts";
import { judgeCall } from "./judge.ts";

const home = { root: "/nowhere/shop", gitDir: null };
const gatedCommands = ["shipit sync *", "make sync", "./tools/refresh.sh --to prod*", "git push origin live"];

const judge = (text: string, gate = []) =>
  judgeCall(
    { kind: "command", tool: "Bash", input: {}, paths: [], text, shell: "bash", folder: home.root },
    { home, policy: { ...defaultSettings, gate, gatedCommands }, isChief: false, isOwnSetting: () => false },
  );

test.each([
  "shipit sync",
  "shipit --repo shop sync 12 --draft",
  "/usr/local/bin/shipit sync 12",
  "npm test && (cd web; timeout 60 shipit sync 12) | tail -1",
  "bash -c 'uv run shipit sync'",
  "rtk shipit sync 12",
  "shipit $VERB",
  "make -C web sync V=1",
  "bash tools/refresh.sh --to=production",
])("%s is gated, even with the gate set to none", async (command) => {
  expect(await judge(command)).toMatchObject({ call: { acts: [{ kind: "command" }] } });
});

test.each([
  "shipit status",
  "shipit log sync",
  "shipit sync --help",
  "echo shipit sync",
  "grep -r 'make sync' .",
  "make sync-check",
  "./tools/refresh.sh --to staging",
  "git push origin main",
])("%s is not listed", async (command) => {
  expect(await judge(command)).toEqual({ kind: "free" });
});

test("a command that the table knows too is one act, with the effect that the table gives it", async () => {
  const { call } = await judge("git push -f origin live", "all");
  expect(call).toMatchObject({ acts: [{ kind: "command", effect: "force_push" }], isBare: true });
});

test("no standing permission could cover one that runs somewhere else", async () => {
  expect((await judge("ssh web shipit sync")).call.isPlain).toBe(false);
});
