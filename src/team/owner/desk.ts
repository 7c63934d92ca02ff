// Where the desk listens, and which browsers are signed in.
import type { Draft, Team } from "../core/draft.ts";
import type { Desk, Device, Sharing, Ticket } from "../core/records/owner.ts";
import { refuse } from "../core/refusal.ts";
import { checkText, clip } from "../core/text.ts";
import { MINUTE } from "../core/time.ts";

/** A browser sends a cookie to every port of a host. Under a path of its own, ours stays out of a dev server's logs. */
export const DESK_PATH = "/chief-desk/";
const TICKET_LASTS = 10 * MINUTE;
const MOST_DEVICES = 50;

export const originAt = (host: string, port: number): string =>
  `http://${host.includes(":") ? `[${host}]` : host}:${port}`;

export const localOrigin = ({ port }: Desk): string | null => (port === null ? null : originAt("127.0.0.1", port));

export function sharedOrigin({ port, sharing, failure }: Desk): string | null {
  if (port === null || sharing === null || failure !== null) return null;
  return sharing.kind === "proxy" ? sharing.origin : originAt(sharing.host, port);
}

/** Where the desk is, or one card on it. It holds no secret. Null while there is no desk. */
export function deskLink({ values: { desk, charter } }: Team, card?: number): { url: string; isLocal: boolean } | null {
  const shared = sharedOrigin(desk);
  const origin = shared ?? localOrigin(desk);
  if (!origin || !charter?.settings.desk) return null;
  return { url: `${origin}${DESK_PATH}${card === undefined ? "" : `#${card}`}`, isLocal: shared === null };
}

export function deskListening(team: Draft, { port, failure }: Pick<Desk, "port" | "failure">): void {
  const { desk } = team.values;
  if (desk.port === port && desk.failure === failure) return;
  team.set({ desk: { ...desk, usualPort: desk.usualPort ?? port, port, failure } });
  if (team.open("questions").length > 0 || desk.failure !== failure) team.markPageStale();
}

export function shareDesk(team: Draft, sharing: Sharing | null): void {
  // A proxy is pointed at the port of today, so that becomes the usual one.
  const { desk } = team.values;
  team.set({ desk: { ...desk, usualPort: desk.port ?? desk.usualPort, sharing, failure: null } });
  team.journal({ kind: "desk_shared", member: null, isOn: sharing !== null });
}

export const liveTickets = (team: Team): Ticket[] => team.values.tickets.filter((it) => it.expiresAt > team.now);

export function issueTicket(team: Draft, hash: string): void {
  team.set({ tickets: [...liveTickets(team), { hash, expiresAt: team.now + TICKET_LASTS }].slice(-MOST_DEVICES) });
}

/** Two phones of one make call themselves the same. */
function unusedName(devices: readonly Device[], wanted: string): string {
  let name = wanted;
  for (let number = 2; devices.some((it) => it.name === name); number++) name = `${wanted} ${number}`;
  return name;
}

/** Spends a ticket, and returns whether it was good. `device` is null for a browser that is signed in already. */
export function redeemTicket(
  team: Draft,
  { ticket, device }: { ticket: string; device: Pick<Device, "name" | "hash"> | null },
): boolean {
  const tickets = liveTickets(team);
  if (!tickets.some((it) => it.hash === ticket)) return false;
  team.set({ tickets: tickets.filter((it) => it.hash !== ticket) });
  if (!device) return true;
  const kept = team.values.devices.toSorted((a, b) => a.seenAt - b.seenAt).slice(1 - MOST_DEVICES);
  const id = device.hash.slice(0, 6);
  const name = unusedName(kept, device.name);
  team.set({ devices: [...kept, { id, name, hash: device.hash, signedInAt: team.now, seenAt: team.now }] });
  team.journal({ kind: "device", member: null, name, isSignedIn: true });
  return true;
}

const LONGEST_NAME = 40;

export function nameDevice(team: Draft, { id, name: wanted }: { id: string; name: string }): void {
  const { devices } = team.values;
  const others = devices.filter((it) => it.id !== id);
  if (others.length === devices.length) refuse({ code: "unknown_device", id, ids: devices.map((it) => it.id) });
  const name = unusedName(others, clip(checkText("name", wanted), LONGEST_NAME));
  team.set({ devices: devices.map((it) => (it.id === id ? { ...it, name } : it)) });
}

export function deviceSeen(team: Draft, id: string): void {
  team.set({ devices: team.values.devices.map((it) => (it.id === id ? { ...it, seenAt: team.now } : it)) });
}

/** "all" also voids the links that have not been used yet. */
export function revokeDevice(team: Draft, wanted: string): void {
  const { devices } = team.values;
  const id = wanted.trim().toLowerCase();
  const revoked = devices.filter((it) => id === "all" || it.id === id);
  if (id === "all") team.set({ tickets: [] });
  else if (revoked.length === 0) refuse({ code: "unknown_device", id: wanted, ids: devices.map((it) => it.id) });
  team.set({ devices: devices.filter((it) => !revoked.includes(it)) });
  for (const { name } of revoked) team.journal({ kind: "device", member: null, name, isSignedIn: false });
}
