import type { Price } from "./records/spending.ts";

/** How the product that runs the sessions behaves, as far as the rules have to allow for it. Its `Agent` supplies them. */
export type Traits = {
  /** Beyond this pace a session's inbox loses posts, so mail waits and travels together. */
  inboxPace: { posts: number; per: number };
  /** How much mail fits in one post, and in the reply to a hook. */
  postRoom: Room;
  hookRoom: Room;
  /** A background session that ended after resting for this long was ended by the product. Null: it never does that. */
  endsIdleAfter: number | null;
  /** The same for a chat in its desktop app, which may be killed for it, as if it had crashed. */
  appEndsIdleAfter: number | null;
  /** It starts a background session again by itself after a crash. */
  restartsCrashed: boolean;
  /** What it adds to the name of a new session when the name is taken. */
  duplicateSuffix: RegExp | null;
  /** What a session may add to another's name when it writes to it. */
  addressSuffix: RegExp | null;
  /** The owner can clear a chat, which then goes on as a new session with the same process and inbox. */
  clearsInPlace: boolean;
  /** All sessions draw on one account, so a usage limit that one meets holds for the others. */
  sharesAccount: boolean;
  /** A model's list price, by the name that its charges give. Null where none is known. */
  priceOf(model: string): Price | null;
};

type Room = { messages: number; characters: number };

export const withoutSuffix = (name: string, suffix: RegExp | null): string =>
  suffix ? name.replace(suffix, "") : name;
