import { randomUUID } from "node:crypto";
import { setTimeout as pause } from "node:timers/promises";
import type { Script } from "../stage/endpoint.ts";
import type { Stage } from "../stage/stage.ts";
import { say, signedIn } from "../stage/steps.ts";
import { defaultSettings } from "../team/core/default-settings.ts";
import type { Language } from "../team/core/records/charter.ts";
import { demoBrief, demoLines } from "../writing/cli/demo.ts";
import { type Move, type Part, partsFor } from "./parts.ts";
import { openShop, shopOn } from "./shop.ts";

/** Slow enough to follow. */
const PACE_MS = 400;

export type Play = {
  script: Script;
  /** Sets up the shop and starts its sessions. Resolves with what begins the story. */
  prepare(stage: Stage): Promise<() => void>;
};

/** `onLine` is told what a member says at the end of a turn, unless that is only an acknowledgement. */
export function makePlay(language: Language, onLine: (member: string, text: string) => void): Play {
  const t = demoLines[language];
  const actors = new Map<string, { member: string; part: Part; moves: Move[] }>();

  const script: Script = async (turn) => {
    const actor = actors.get(turn.session);
    actor?.moves.push(...actor.part(turn.news));
    // Mail that came in mid-turn has added its own moves, and words would end the turn before them.
    const spoken: string[] = [];
    for (let move = actor?.moves.shift(); actor && move; move = actor.moves.shift()) {
      await pause(PACE_MS, null, { ref: false });
      const step = typeof move === "function" ? move(turn) : move;
      if (!("text" in step)) return step;
      onLine(actor.member, step.text);
      spoken.push(step.text);
    }
    return say(`${t.label} ${spoken.join(" ") || t.noted}`);
  };

  async function prepare(stage: Stage): Promise<() => void> {
    const shop = shopOn(stage);
    await openShop(stage, language);
    const seated = Object.entries(partsFor(shop, language)).map(async ([member, part]) => {
      const session = randomUUID();
      actors.set(session, { member, part, moves: [] });
      const cwd = member === "designer" ? shop.studio : shop.project;
      return [member, await stage.seat(member, { session, cwd, env: signedIn })] as const;
    });
    const chats = new Map(await Promise.all(seated));
    return () => chats.get(defaultSettings.chief)?.type(demoBrief(language));
  }

  return { script, prepare };
}
