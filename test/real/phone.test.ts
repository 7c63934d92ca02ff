import { expect, test } from "vitest";
import { startRig } from "../rig/index.ts";
import { startNtfy } from "../support/ntfy.ts";

test("chief phone on shows a QR code, and waits for the test question to be answered there", async () => {
  const rig = await startRig();
  const ntfy = await startNtfy(rig);
  await rig.team(["builder"]);
  const window = await rig.window(["sh", "-c", `chief phone on --server ${ntfy.url}; cat`]);
  await window.shows("Waiting for your tap.");
  const screen = await window.screen();
  expect(screen).toMatch(/What leaves this computer.*[█▀▄]{7}/s);

  const test = await ntfy.shown(/chief-[\da-f]{24}/.exec(screen)[0], "This is a test.");
  await ntfy.press(test, "Yes, on Android");
  await window.shows("Your phone answered.");
  await ntfy.cleared(test);
});

test("chief phone takes its flags and a token from its input, and keeps the topic from a session", async () => {
  const rig = await startRig();
  const ntfy = await startNtfy(rig, { isPrivate: true });
  await rig.team(["builder"]);
  const topic = "chief-shop";
  const on = (...options) =>
    rig.run("chief", ["phone", "on", "--server", ntfy.url, "--topic", topic, ...options], { input: `${ntfy.token}\n` });
  expect(await on()).toMatchObject({ code: 1, stderr: expect.stringContaining("403 forbidden") });
  expect(await on("--token", "-")).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("Approvals cannot be answered"),
  });
  expect(await on("--approvals")).toMatchObject({ code: 0, stderr: "" });
  expect(await rig.json("phone")).toMatchObject({ topic, approvals: true, titlesOnly: false });
  expect(await rig.json("phone", "on", "--no-approvals", "--titles-only", "--kind", "iphone")).toMatchObject({
    kind: "iphone",
    approvals: false,
    titlesOnly: true,
  });

  const underSession = await rig.run("chief", ["phone"], { env: { CLAUDE_CODE_CHILD_SESSION: "1" } });
  expect([underSession.code, underSession.stdout.includes(topic)]).toEqual([0, false]);
  expect(await rig.json("phone", "off")).toMatchObject({ on: false });
});
