// Offers the phone when it first matters.

import { occasionForPhone, phoneOffered } from "../../team/owner/phone.ts";
import { phoneOffer } from "../../writing/owner/confirmations.ts";
import type { Service } from "../runtime/service.ts";

export function offerPhone({ engine }: Service): string | null {
  const waiting = occasionForPhone(engine.team);
  if (!waiting) return null;
  engine.run(phoneOffered, null);
  return phoneOffer(engine.team, waiting);
}
