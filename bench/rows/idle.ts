import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { onTestFinished } from "vitest";
import { call, startRig } from "../../test/rig/index.ts";
import { cpuTime, mB, memory, ratio, row, times } from "../measure.ts";

const MEMBERS = 20;
/** V8 tidies each process's heap once after a burst of work. The links have done so by then; the service may not have. */
const SETTLE_MS = 12_000;
const WINDOW_MS = 60_000;
const CPU_LIMIT = 2.1;

// These wake as often as the service and a link do, and do nothing else. A link asks every tenth time.
const BARE_SERVICE = `
  net.createServer((socket) => socket.pipe(socket)).listen(process.argv[1], () => console.log());
  setInterval(() => {}, 5000);`;
const BARE_LINK = `
  const socket = net.connect(process.argv[1]).resume();
  let seconds = 0;
  setInterval(() => ++seconds % 10 || socket.write("ping"), 1000);`;

function bareNode(rig, script: string, ...args: string[]) {
  const child = spawn(process.execPath, ["-e", script, ...args], { env: rig.env });
  onTestFinished(() => void child.kill());
  return child;
}

/** The process ids of a bare service and its links. */
async function bareTeam(rig, links: number) {
  const socket = join(rig.env.HOME, "bare.sock");
  const service = bareNode(rig, BARE_SERVICE, socket);
  await once(service.stdout, "data");
  return [service, ...Array.from({ length: links }, () => bareNode(rig, BARE_LINK, socket))].map(({ pid }) => pid);
}

row("an idle team", async () => {
  const rig = await startRig();
  const names = Array.from({ length: MEMBERS }, (_, index) => `member-${index + 1}`);
  await rig.team(names);
  const waking = await bareTeam(rig, MEMBERS + 1);
  const sessions = [];
  for (const name of [...names, "chief-of-staff"]) {
    const session = await rig.desktop(name);
    await rig.play(session, call("Bash", { command: "ls" }));
    sessions.push(session);
  }
  const bare = bareNode(rig, "process.stdin.resume()");
  const { pid: service } = await rig.json("service", "status");
  const links = sessions.map((session) => session.linkPid());
  await pause(SETTLE_MS);

  const spent = (pids: number[]) => pids.reduce((sum, pid) => sum + cpuTime(pid), 0);
  const read = () => [rig.model.turns.length, spent([service, ...links]), spent(waking)];
  const before = read();
  await pause(WINDOW_MS);
  const [turns, ours, theirs] = read().map((value, index) => value - before[index]);
  const share = (time: number) => `${((100 * time) / WINDOW_MS).toFixed(3)}%`;
  const [node, link] = [memory(bare.pid), Math.max(...links.map((pid) => memory(pid)))];
  return [
    {
      what: `Idle, ${MEMBERS} members: model turns`,
      baseline: "none",
      ours: `${turns}`,
      target: "0",
      isHeld: turns === 0,
    },
    ratio(
      "Idle: CPU of the service and all links",
      { ours, baseline: theirs, of: "for bare Nodes that wake as often", limit: CPU_LIMIT },
      share,
    ),
    {
      what: "Idle: the service's memory",
      baseline: `${mB(node)} for bare Node`,
      ours: mB(memory(service)),
      target: "< 90 MB",
      isHeld: memory(service) < 90e6,
    },
    {
      what: "Idle: the largest link's memory",
      baseline: `${mB(node)} for bare Node`,
      ours: `${mB(link)} (${times(link, node)})`,
      target: "< 1.4 ×",
      isHeld: link < 1.4 * node,
    },
  ];
});
