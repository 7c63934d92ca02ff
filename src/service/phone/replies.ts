import { setTimeout as pause } from "node:timers/promises";
import { messageOf } from "../../project/files.ts";
import type { Phone } from "../../team/core/records/owner.ts";
import { phoneReached } from "../../team/owner/phone.ts";
import { buttonPressed, listPressed } from "../../team/owner/phone-presses.ts";
import { tapOf } from "../commands/taps.ts";
import type { Service } from "../runtime/service.ts";
import { readPress, replyTopic } from "./buttons.ts";
import { subscribe } from "./ntfy.ts";

const RETRY_MS = { first: 1000, longest: 60_000 };
/** A dropped connection is usual. The owner hears of it when it stays down. */
const QUIET_FAILURES = 4;

/** Listens to the reply topic for as long as the phone is on. */
export function followReplies(service: Service): void {
  let current: { phone: Phone; stop: AbortController } | null = null;
  service.leaving.addEventListener("abort", () => current?.stop.abort());
  service.engine.onDecided(() => {
    const { phone } = service.engine.team.values;
    if (phone === (current?.phone ?? null)) return;
    current?.stop.abort();
    current = phone && { phone, stop: new AbortController() };
    if (current) void listen(service, current.phone, current.stop.signal);
  });
}

async function listen(service: Service, phone: Phone, stop: AbortSignal): Promise<void> {
  const { engine, log } = service;
  for (let failures = 0; !stop.aborted; await pause(Math.min(RETRY_MS.first * 2 ** failures, RETRY_MS.longest))) {
    try {
      for await (const { id, event, message } of subscribe(phone, replyTopic(phone), stop)) {
        if (event === "open") engine.run(phoneReached, { way: "replies", failure: null });
        if (event === "message") take(service, phone, id, message);
        failures = 0;
      }
    } catch (error) {
      if (stop.aborted || ++failures < QUIET_FAILURES) continue;
      try {
        engine.run(phoneReached, { way: "replies", failure: messageOf(error) });
      } catch (failure) {
        log("The phone's failure could not be stored", failure);
      }
    }
  }
}

/** Each connection replays what the server still has, so a press made while we were away counts. */
function take({ engine, observer }: Service, phone: Phone, id: string, message: string): void {
  const press = readPress(phone, message);
  if (!press) return;
  observer.look();
  const { number, pick } = press;
  if (pick === "list") engine.run(listPressed, id);
  else if (pick === "iphone" || pick === "android")
    engine.run(buttonPressed, { id, kind: pick, ...tapOf(engine.team, number, "yes", "") });
  else engine.run(buttonPressed, { id, ...tapOf(engine.team, number, pick, "") });
}
