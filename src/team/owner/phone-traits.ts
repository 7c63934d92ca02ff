// What the owner's ntfy app can do, which decides what is sent to it.
//
// The iPhone's app differs from Android's in three ways:
// - It replaces and clears nothing. A repeat is one more notification, and a clear is a blank row in its list.
// - A button gives no sign of having been pressed.
// - Outside the app, all notifications show the buttons of the latest that had any. On an older one they open the app
//   and send nothing. In the app's own list each message has its own buttons, and those work.

import type { Team } from "../core/draft.ts";

export type PhoneTraits = {
  /** Notifications are cleared when they are dealt with, and a reminder takes the place of the first. */
  updatesInPlace: boolean;
  /** Every press is answered, since the app shows nothing. */
  needsReceipts: boolean;
  /** Questions are followed by a list with one button, which is true on any notification: it opens the app. */
  sharesButtons: boolean;
  /** For a question's text, in bytes of JSON. */
  room: number;
};

/**
 * ntfy takes 4,095 bytes of text. Apple takes 4 KB for the text, the buttons and all else, and drops what is larger.
 */
const ROOM = { ntfy: 3000, apple: 2200 };

const traits = {
  android: { updatesInPlace: true, needsReceipts: false, sharesButtons: false, room: ROOM.ntfy },
  iphone: { updatesInPlace: false, needsReceipts: true, sharesButtons: true, room: ROOM.apple },
  /** All that Android has, and what makes a tap safe on an iPhone. Android clears those additions again. */
  unknown: { updatesInPlace: true, needsReceipts: true, sharesButtons: true, room: ROOM.ntfy },
} satisfies Record<string, PhoneTraits>;

export const phoneTraits = ({ values }: Team): PhoneTraits => traits[values.phoneKind ?? "unknown"];
