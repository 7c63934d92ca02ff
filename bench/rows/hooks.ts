import { join } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { expect } from "vitest";
import { hooksOnRead } from "../../test/rig/footprint.ts";
import { call, startRig } from "../../test/rig/index.ts";
import { excess, inTurns, median, ms, ratio, row } from "../measure.ts";

const ROUNDS = { rounds: 70, warmUp: 5 };
/** A model thinks between calls. This also keeps what one session leaves to do out of the next one's sample. */
const THINKING_MS = 110;

const emptyNode = [{ hooks: [{ type: "command", command: "node -e 0" }] }];
const nodePair = JSON.stringify({ hooks: { PreToolUse: emptyNode, PostToolUse: emptyNode } });

/** Keeps a session in one long turn. Each sample is the time from the model's call to the request with its result. */
async function stepper(rig, session) {
  let request = null;
  let onRequest = () => {};
  const nextRequest = () => new Promise<void>((resolve) => (onRequest = resolve));
  const step = ({ result }) =>
    new Promise((reply) => {
      request = { at: performance.now(), result, reply };
      onRequest();
    });
  rig.model.on(session, "Work", ...Array(1000).fill(step));
  await Promise.all([nextRequest(), session.type("Work")]);
  return async (toolCall, wanted: string) => {
    await pause(THINKING_MS);
    const start = performance.now();
    await Promise.all([nextRequest(), request.reply(toolCall)]);
    expect(request.result).toContain(wanted);
    return request.at - start;
  };
}

row("the time added to a tool call", async () => {
  const [plain, team] = [await startRig(), await startRig()];
  await team.team(["builder", "reviewer"], ["chief-of-staff"]);
  const hooks = await hooksOnRead(team, await team.desktop("reviewer", { args: ["--include-hook-events"] }));
  const allowed = ["--allowedTools", "Bash"];
  const bare = await stepper(plain, await plain.desktop("bare", { args: allowed }));
  const pair = await stepper(plain, await plain.desktop("pair", { args: [...allowed, "--settings", nodePair] }));
  const ours = await stepper(team, await team.desktop("builder", { args: allowed }));
  // What is measured has the gate in it.
  await ours(call("Bash", { command: "git push" }), "needs the owner's approval");
  await team.json("answer", "1 no");

  let serial = 0;
  const shell = (take) => () => take(call("Bash", { command: `echo step ${++serial} && test -d .git` }), "step");
  const read = (take, rig) => () => {
    rig.write(`${++serial}.md`, "A note");
    return take(call("Read", { file_path: join(rig.project, `${serial}.md`) }), "A note");
  };
  const shells = await inTurns({ bare: shell(bare), pair: shell(pair), ours: shell(ours) }, ROUNDS);
  const reads = await inTurns({ bare: read(bare, plain), ours: read(ours, team) }, { ...ROUNDS, rounds: 30 });

  const [byPair, byUs] = [excess(shells.pair, shells.bare), excess(shells.ours, shells.bare)];
  const onRead = excess(reads.ours, reads.bare);
  return [
    ratio("Added to a shell call", { ours: byUs, baseline: byPair, of: "by a Node hook pair", limit: 0.1 }),
    {
      what: "Added to a read",
      baseline: `${ms(median(reads.bare))} without us`,
      ours: `${hooks} hooks, ${ms(onRead)}`,
      target: "no hook",
      isHeld: hooks === 0,
    },
  ];
});
