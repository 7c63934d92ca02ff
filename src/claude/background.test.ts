import { expect, test } from "vitest";
import { launchFlags } from "./background.ts";

const old = { launch: { model: null }, progress: { model: "claude-opus-5" } };
const launch = { name: "builder", model: null, mode: "plan", old };

test("a replacement keeps its restrictions and takes the mode that it last had, never a wider one", () => {
  const saved = ["-n", "old", "--dangerously-skip-permissions", "--model", "opus[1m]", "--disallowedTools", "WebFetch"];
  expect(launchFlags(launch, saved).join(" ")).toBe(
    "--disallowedTools WebFetch --name builder --model opus[1m] --permission-mode plan",
  );
});

test("a mode that nobody knows is the one that asks", () => {
  expect(launchFlags({ ...launch, mode: null }, undefined).slice(-2)).toEqual(["--permission-mode", "default"]);
});

test("a first session has the charter's model, and no option for what is left to the owner's own settings", () => {
  const flagsFor = (model) => launchFlags({ name: "builder", model, mode: "own", old: null }, []).join(" ");
  expect([flagsFor("haiku"), flagsFor(null)]).toEqual(["--name builder --model haiku", "--name builder"]);
});

test("a background session that never showed its mode is replaced in the one that it was launched with", () => {
  const modeAfter = (...saved) => launchFlags({ ...launch, mode: null }, saved).slice(4);
  expect([modeAfter("--permission-mode", "plan"), modeAfter()]).toEqual([["--permission-mode", "plan"], []]);
});
