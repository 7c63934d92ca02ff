import { randomUUID } from "node:crypto";
import { setTimeout as pause } from "node:timers/promises";
import fc from "fast-check";
import { expect, test } from "vitest";
import { reachService } from "../../src/api/client.ts";
import { Disconnected } from "../../src/api/rpc.ts";
import { startRig, until } from "../rig/index.ts";
import { isRunning } from "../rig/sessions.ts";

const KILLS = Number(process.env.KILLS ?? 6);
const PER_KILL = 50;
/** A long run needs more inboxes, or it would mostly wait for their pace. */
const members = KILLS > 6 ? ["ann", "bob", "cat", "dan"] : ["ann", "bob"];
const PATIENCE_MS = 120_000;

/** Runs commands as `chief` does, again under the same id if the service dies on one, but without a process for each. */
function clientOf(rig) {
  const project = { root: rig.project, gitDir: null, stateDir: rig.stateDirs()[0] };
  let connection = null;
  const connect = () => {
    connection ??= until("a link has started the service", () => reachService(project, { config: rig.config })).then(
      (it) => {
        void it.peer.closed.then(() => (connection = null));
        return it;
      },
    );
    return connection;
  };
  async function command(name, args, id = randomUUID()) {
    const call = { id, name, args, caller: { isChildOfSession: false, ancestors: [] }, colour: false };
    try {
      return (await (await connect()).peer.request("command", call)).json;
    } catch (error) {
      if (error instanceof Disconnected) return command(name, args, id);
      throw error;
    }
  }
  return { command, servicePid: async () => (await connect()).welcome.pid };
}

const linkOf = (session) =>
  until(`${session.name} has a link`, () => {
    const pid = session.linkPid();
    return isRunning(pid) && pid;
  });

test(`${KILLS * PER_KILL} messages and ${KILLS} kills of service and links lose nothing and show nothing twice`, {
  timeout: PATIENCE_MS + KILLS * 15_000,
}, async () => {
  const rig = await startRig();
  const sessions = await rig.team(members, members);
  await rig.set({ retryAfter: "5 s" });
  const { command, servicePid } = clientOf(rig);
  const status = () => command("status", { json: true, marksAsSeen: false });
  const acknowledged = new Map();

  const delays = fc.sample(fc.noBias(fc.nat(150)), { seed: 1, numRuns: KILLS });
  for (const [round, delay] of delays.entries()) {
    const [to, session] = [members[round % members.length], sessions[round % members.length]];
    // Mail is paced, and a kill should find some of it on its way.
    const isCaughtUp = async () => (await status()).unread.filter((it) => it.to === to).length <= 2 * PER_KILL;
    await until(`${to} has caught up`, isCaughtUp, PATIENCE_MS);
    const isLink = round % 3 === 2;
    const victim = await (isLink ? linkOf(session) : servicePid());
    const telling = Array.from({ length: PER_KILL }, async (_, index) => {
      const text = `note-${round}-${index}.`;
      acknowledged.set(text, { to, id: (await command("tell", { to, text })).id });
    });
    // No wait for anything: it moves the kill about within the work.
    await pause(delay * (round % 2 ? 1 : 4));
    process.kill(victim, "SIGKILL");
    await until("it has died", () => !isRunning(victim));
    if (isLink) session.reconnect();
    await Promise.all(telling);
  }
  await until("all mail is read", async () => (await status()).unread.length === 0, PATIENCE_MS);

  const memberOf = new Map((await status()).sessions.map((it) => [it.session?.id, it.name]));
  const shown = rig.model.turns.flatMap(({ session, news }) =>
    [...news.matchAll(/\[(M\d+) to \w+\]\nThe owner says: (note-\S+)/g)].map(
      ([, id, text]) => `${text} ${id} ${memberOf.get(session)}`,
    ),
  );
  const sent = [...acknowledged].map(([text, { id, to }]) => `${text} ${id} ${to}`);
  expect(sent).toHaveLength(KILLS * PER_KILL);
  expect(shown.sort()).toEqual(sent.sort());
});
