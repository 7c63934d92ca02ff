// How Claude Code behaves, as measured. docs/internals/claude-code.md has the rest.
import { MINUTE, SECOND } from "../team/core/time.ts";
import type { Traits } from "../team/core/traits.ts";
import { priceOf } from "./prices.ts";

export const claudeTraits: Traits = {
  // An inbox silently dropped 15 of a burst of 45.
  inboxPace: { posts: 15, per: 30 * SECOND },
  // A line of over 1,048,576 characters resets the inbox socket, and posts arrive exactly up to 500 KB. The hook
  // vouches for each message of a post in a line of its own, and those lines must fit its output.
  postRoom: { messages: 50, characters: 480_000 },
  // A hook's output is cut at 10,000 characters.
  hookRoom: { messages: 10, characters: 9000 },
  // The supervisor of background sessions stops one after about an hour of rest.
  endsIdleAfter: 50 * MINUTE,
  // Reports from the app's own log give 15 minutes out of sight, and measured lifetimes begin at 14.
  appEndsIdleAfter: 14 * MINUTE,
  restartsCrashed: true,
  // A second `worker` in a terminal becomes `worker-zippy-iverson`.
  duplicateSuffix: /-[a-z]+-[a-z]+$/,
  addressSuffix: / \[\w+\]$/,
  // With `/clear`.
  clearsInPlace: true,
  sharesAccount: true,
  priceOf,
};
