// What the tests of restarts share, with real sessions and with fake ones.
import { until } from "./until.ts";

export const ORIGINAL = "You build the shop's checkout page, one small step at a time.";
export const ASKED = "You are about to be restarted";

export const stepOf = async (rig) => (await rig.status()).restarts[0]?.step ?? "none";

export const reaches = (rig, step: string) =>
  until(`the restart is at ${step}`, async () => (await stepOf(rig)) === step);

export const briefOf = async (rig, session) =>
  /\[Restart S\d+ of.*\[End of S\d+\]/s.exec((await rig.model.heard(session, "[End of S")).news)[0];

/** The owner gives a member its first prompt. */
export async function putToWork(rig, session) {
  await session.type(ORIGINAL);
  await rig.member(session.name, (it) => it.lastMessage && it.state === "idle");
}
