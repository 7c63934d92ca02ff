import { expect, test } from "vitest";
import { launchFlags } from "./background.ts";

const launch = { name: "builder", model: "claude-opus-5", permissionMode: "plan" };

test("a replacement keeps its restrictions and takes the mode that it last had, never a wider one", () => {
  const saved = ["-n", "old", "--dangerously-skip-permissions", "--model", "opus[1m]", "--disallowedTools", "WebFetch"];
  expect(launchFlags(launch, saved).join(" ")).toBe(
    "--disallowedTools WebFetch --name builder --model opus[1m] --permission-mode plan",
  );
});

test("a mode that nobody knows is the one that asks", () => {
  expect(launchFlags({ ...launch, permissionMode: null }, undefined).slice(-2)).toEqual([
    "--permission-mode",
    "default",
  ]);
});
