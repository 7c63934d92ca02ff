// Holds off the computer's idle sleep while work is open.

import type { SleepHold } from "../../project/system/system.ts";
import { isWorker } from "../../team/charter/charter.ts";
import type { Team } from "../../team/core/draft.ts";
import type { Engine } from "./engine.ts";

/** A job that waits for an answer counts, since the phone's answer needs a computer that is awake. */
const hasOpenWork = (team: Team): boolean =>
  team.open("jobs").length > 0 ||
  team
    .open("assignments")
    .some(({ member, isOwed, hasStalled }) => isOwed && !hasStalled && isWorker(team.charter, member));

export class Awake {
  /** Null while no work is open. */
  hold: SleepHold | null = null;

  constructor({ engine, holdAwake, leaving }: { engine: Engine; holdAwake(): SleepHold; leaving: AbortSignal }) {
    engine.onDecided(() => {
      const { team } = engine;
      if (team.values.charter?.settings.stayAwake && hasOpenWork(team)) this.hold ??= holdAwake();
      else this.#letGo();
    });
    leaving.addEventListener("abort", () => this.#letGo());
  }

  #letGo(): void {
    this.hold?.release();
    this.hold = null;
  }
}
