import { createHmac, timingSafeEqual } from "node:crypto";
import type { Phone } from "../../team/core/records/owner.ts";
import type { Button } from "../../writing/owner/phone.ts";
import { type Action, authorisation } from "./ntfy.ts";

export const replyTopic = ({ topic }: Pick<Phone, "topic">): string => `${topic}-replies`;

const NAMED_PICKS = ["yes", "no", "iphone", "android", "list"] as const;

const signature = ({ secret }: Phone, claim: string): string =>
  createHmac("sha256", secret).update(claim).digest("hex").slice(0, 32);

/** The button posts its question and its answer, signed, to the reply topic. So it opens no port, and fits no other question. */
export function actionFor(phone: Phone, number: number, { label, pick }: Button): Action {
  const claim = `${number}.${pick}`;
  return {
    action: "http",
    label,
    url: `${phone.server}/${replyTopic(phone)}`,
    body: `${claim}.${signature(phone, claim)}`,
    headers: phone.repliesNeedToken ? authorisation(phone) : {},
    clear: true,
  };
}

/** Null for anything that none of our buttons sent. */
export function readPress(phone: Phone, body: string): { number: number; pick: Button["pick"] } | null {
  const [, claim, number, pick, given] = /^((\d{1,9})\.([a-z]+|\d))\.([\da-f]{32})$/.exec(body) ?? [];
  if (!claim || !given || !timingSafeEqual(Buffer.from(given), Buffer.from(signature(phone, claim)))) return null;
  return { number: Number(number), pick: NAMED_PICKS.find((it) => it === pick) ?? Number(pick) };
}
