// Notes which commands were already running when a freeze began.
import { isTakingStock, stockTaken } from "../../team/authority/freeze.ts";
import type { Team } from "../../team/core/draft.ts";
import { isFrozen } from "../../team/sessions/holds.ts";
import type { Service } from "../runtime/service.ts";

/**
 * A call that was let through just before the freeze takes a moment to start. After this long it has, or has even
 * ended, so nothing starts once the owner has been told. They are still told within a second.
 */
const SETTLING_MS = 700;

export async function takeStock({ engine, observer: { commands } }: Service): Promise<void> {
  const isStill = (team: Team) => !commands.running().some(({ member }) => isFrozen(team, member));
  await engine.until(isStill, SETTLING_MS);
  engine.run(stockTaken, commands.running());
}

export const stockIsTaken = ({ engine }: Service): Promise<boolean> =>
  engine.until((team) => !isTakingStock(team), 2 * SETTLING_MS);
