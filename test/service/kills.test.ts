import { randomUUID } from "node:crypto";
import { setImmediate as nextTurn } from "node:timers/promises";
import { expect, test } from "vitest";
import { reachService } from "../../src/api/client.ts";
import { MINUTE, startInProcess } from "../fake/index.ts";

const [STOPS, PER_STOP] = [8, 10];
const members = ["ann", "bob", "cat", "dan"];

test("messages that are sent again after each of many sudden stops are all shown, and none twice", async () => {
  const rig = await startInProcess();
  const sessions = await rig.team(members, members);
  async function tellAll(calls) {
    const { peer } = await reachService({ root: rig.project, stateDir: rig.stateDir() }, { config: "" });
    return calls.map((call) => peer.request("command", call));
  }
  const sent = [];

  for (let round = 0; round < STOPS; round++) {
    const to = members[round % members.length];
    const calls = Array.from({ length: PER_STOP }, (_, index) => ({
      id: randomUUID(),
      name: "tell",
      args: { to, text: `note-${round}-${index}.` },
      caller: { isChildOfSession: false, ancestors: [] },
      colour: false,
    }));
    const firstTries = Promise.allSettled(await tellAll(calls));
    // Each round stops the service at a later point of its work.
    for (let turn = 0; turn < round; turn++) await nextTurn();
    await rig.restartService();
    await firstTries;
    const told = await Promise.all(await tellAll(calls));
    sent.push(...told.map(({ json }, index) => `${calls[index].args.text} ${json.id} ${to}`));
  }
  await rig.pass(5 * MINUTE);

  const shown = sessions.flatMap((session) =>
    rig.model
      .turnsOf(session)
      .flatMap(({ news }) => [...news.matchAll(/\[(M\d+) to \w+\]\nThe owner says: (note-\S+)/g)])
      .map(([, id, text]) => `${text} ${id} ${session.name}`),
  );
  expect((await rig.status()).unread).toEqual([]);
  expect(sent).toHaveLength(STOPS * PER_STOP);
  expect(shown.sort()).toEqual(sent.sort());
});
