// ntfy remembers one user for each address that calls it, and every request resets that. So of two that overlap, even
// with the same token, one may be refused. One with no token may be let in, and a protected topic then looks open.

/** By then the server has judged a request or never will. */
const LONGEST_TURN_MS = 5000;

const lastTurns = new Map<string, Promise<unknown>>();

/** Calls `send` once that server has answered the request before it. */
export function inTurn<T>(server: string, send: () => Promise<T>): Promise<T> {
  const begun = lastTurns.get(server) ?? Promise.resolve();
  const answer = begun.then(send);
  const overdue = begun.then(() => new Promise((resolve) => setTimeout(resolve, LONGEST_TURN_MS).unref()));
  lastTurns.set(server, Promise.race([Promise.allSettled([answer]), overdue]));
  return answer;
}
