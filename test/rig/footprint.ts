import { join } from "node:path";
import { expect } from "vitest";
import { call, count, say, until } from "./index.ts";

/** In bytes. */
export const BUDGET = { worker: 5000, chief: 9000 };

/**
 * Gives a member its first prompt, and weighs the request that the model gets: our tools, our lines in the list of
 * skills and its brief, and beside them the other tools.
 */
export async function footprintOf(rig, session) {
  rig.model.on(session, "Hello", say("Hello."));
  await session.type("Hello");
  const { tools, all } = await until("the model is asked", () => rig.model.turnsOf(session)[0]);
  await session.idle();
  const isOurs = (tool) => tool.name.startsWith("mcp__plugin_chief_team__");
  const skills = all.match(/^- chief:.*\n/gm);
  const brief = /hook additional context: (.*(?:in English\.|用繁體中文。))/s.exec(all)[1];
  expect(tools.filter(isOurs).length, "a member's tools").toBeGreaterThan(1);
  return {
    ours: Buffer.byteLength(JSON.stringify(tools.filter(isOurs)) + skills.join("") + brief),
    theirs: Buffer.byteLength(JSON.stringify(tools.filter((tool) => !isOurs(tool)))),
  };
}

/** How many hook events the first read of a session brings. It must have been started with `--include-hook-events`. */
export async function hooksOnRead(rig, session) {
  expect(await rig.play(session, call("Read", { file_path: join(rig.project, "README.md") }))).toContain("# Shop");
  await session.shows('"hook_name":"Stop"');
  return count(await session.screen(), '"hook_name":"PreToolUse:Read"');
}
