import { configFolder, isChildOfSession } from "../claude/environment.ts";
import { Listing, liveSessions } from "../claude/listing.ts";
import { belongsTo, type Home } from "../project/locate.ts";
import { ancestors } from "../project/processes.ts";
import { refuse } from "../team/core/refusal.ts";

/** The service's own check, for what a command does before it can ask the service, or without one. */
export function refuseUnderSession(home: Home): void {
  const above = ancestors();
  const isUnder = liveSessions(new Listing().read([configFolder()])).some(
    (it) => above.includes(it.pid) && belongsTo(home, it.cwd),
  );
  if (isUnder || isChildOfSession()) refuse({ code: "under_session" });
}
