import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { closeSync, mkdirSync, openSync, readFileSync, writeFileSync, writeSync } from "node:fs";
import { connect } from "node:net";
import { dirname, join } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { socketPath } from "../src/api/address.ts";
import { PROTOCOL } from "../src/api/protocol.ts";
import { Peer } from "../src/api/rpc.ts";
import { usualTranscriptPath } from "../src/claude/transcript/transcript.ts";
import { call, startRig, until } from "../test/rig/index.ts";

// Two hundred real sessions would need 34 GB. A stand-in is a sleeping process with copies of a real session's files.

/** The record and the transcript of a real session that has run one command. */
export async function sampleSession() {
  const rig = await startRig();
  const session = await rig.desktop("sample");
  await rig.play(session, call("Bash", { command: "ls" }));
  const { messagingSocketPath: _, ...record } = session.record();
  const read = () => readFileSync(usualTranscriptPath({ ...record, config: rig.config }), "utf8");
  await until("the turn is on disk", () => read().includes("That is done."));
  await session.close();
  return { record, turn: read() };
}

/** Writes a transcript of at least `bytes`, in which the sample's turn comes again and again. `appear` then lists the session. */
export function standIn(rig, { record: sample, turn }, name: string, bytes = 1) {
  const { pid } = spawn("sleep", ["3600"], { stdio: "ignore", env: rig.env });
  rig.pids.add(pid);
  const record = { ...sample, pid, procStart: undefined, name, sessionId: randomUUID(), cwd: rig.project };
  const path = usualTranscriptPath({ ...record, config: rig.config });
  mkdirSync(dirname(path), { recursive: true });
  const own = turn.replaceAll(sample.sessionId, record.sessionId).replaceAll(sample.cwd, record.cwd);
  const file = openSync(path, "w");
  for (let size = 0, serial = 0; size < bytes; serial++)
    size += writeSync(file, own.replaceAll('"uuid":"', `"uuid":"${serial}-`));
  closeSync(file);

  return {
    appear() {
      mkdirSync(join(rig.config, "sessions"), { recursive: true });
      writeFileSync(join(rig.config, "sessions", `${pid}.json`), JSON.stringify(record));
    },
    /** Connects as its link would, as soon as the service listens. */
    async link(stateDir: string): Promise<Peer> {
      for (; ; await pause(50)) {
        const socket = connect(socketPath({ stateDir }));
        if (!(await once(socket, "connect").catch(() => null))) continue;
        const peer = new Peer(socket, socket, () => {});
        await peer.request("hello", { protocol: PROTOCOL, root: rig.project, config: rig.config, link: pid });
        return peer;
      }
    },
  };
}
