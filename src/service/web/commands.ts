import { networkInterfaces } from "node:os";
import type { Arguments } from "../../api/commands.ts";
import type { DeskJson } from "../../api/desk-views.ts";
import type { Team } from "../../team/core/draft.ts";
import type { Sharing } from "../../team/core/records/owner.ts";
import { refuse } from "../../team/core/refusal.ts";
import { DESK_PATH, localOrigin, revokeDevice, shareDesk, sharedOrigin } from "../../team/owner/desk.ts";
import { deskWords } from "../../writing/owner/desk.ts";
import { describeProblem } from "../../writing/owner/problems.ts";
import { clockTime, isoTime } from "../../writing/render/catalogue.ts";
import { type Block, paragraph } from "../../writing/render/document.ts";
import type { Reply, Request } from "../commands/request.ts";
import { signInLink } from "./sign-in.ts";

/** Without IPv6's link-local ones, which a browser cannot open. */
const ownAddresses = (): string[] =>
  Object.values(networkInterfaces())
    .flatMap((addresses) => addresses ?? [])
    .flatMap(({ address, internal, scopeid }) => (internal || scopeid ? [] : address));

function sharingAt(given: string): Sharing {
  const text = given.trim();
  const addresses = ownAddresses();
  // Another loopback address is for an owner who brings it out through a tunnel.
  if (addresses.includes(text) || /^127\.0\.0\.(?:[2-9]|[1-9]\d)$/.test(text)) return { kind: "address", host: text };
  const url = URL.canParse(text) ? new URL(text) : null;
  const isProxy = url?.protocol === "https:" && url.href === `${url.origin}/`;
  return isProxy ? { kind: "proxy", origin: url.origin } : refuse({ code: "bad_sharing", text, addresses });
}

export function deskJson({ values: { desk, devices }, charter: { settings } }: Team): DeskJson {
  const [local, shared] = [localOrigin(desk), sharedOrigin(desk)].map((origin) => origin && origin + DESK_PATH);
  return {
    on: settings.desk,
    address: local ?? null,
    shared: shared ?? null,
    isEncrypted: desk.sharing?.kind !== "address",
    problem: desk.failure && describeProblem({ kind: "desk_failed", why: desk.failure }, settings.language),
    addresses: ownAddresses(),
    devices: devices.map(({ id, name, signedInAt, seenAt }) => ({
      id,
      name,
      signedInAt: isoTime(signedInAt),
      seenAt: isoTime(seenAt),
    })),
  };
}

const warningFor = ({ values, charter }: Team): string | undefined =>
  values.desk.sharing?.kind === "address" ? deskWords(charter.settings.language).unencrypted : undefined;

async function describeDesk({ engine, desk }: Request): Promise<Reply> {
  await desk.settled();
  const { team } = engine;
  const json = deskJson(team);
  const t = deskWords(team.charter.settings.language);
  const { devices, desk: state } = team.values;
  const rows = devices.map((it) => [it.id, it.name, clockTime(it.signedInAt), clockTime(it.seenAt)]);
  const where = json.shared ? t.shared(json.shared) : json.address ? t.local(json.address) : t.off;
  const blocks: Block[] = [
    paragraph(where),
    ...(state.sharing?.kind === "proxy" && json.on ? [paragraph(t.proxy(localOrigin(state) ?? ""))] : []),
    rows.length > 0 ? { kind: "table", rows: [t.columns, ...rows] } : paragraph(t.noDevices),
  ];
  return { json, blocks, warning: json.problem ?? warningFor(team) };
}

export const accessCommands = {
  desk: describeDesk,

  async signIn(request: Request, { pair }: Arguments<"signIn">): Promise<Reply> {
    if (!request.isOwner) refuse({ code: "under_session" });
    const url = await signInLink(request, pair);
    const { team } = request.engine;
    const t = deskWords(team.charter.settings.language);
    return pair
      ? { json: { url }, blocks: [paragraph(t.pair), { kind: "qr", text: url }], warning: warningFor(team) }
      : { json: { url }, blocks: [paragraph(t.signIn), paragraph(url)] };
  },

  share(request: Request, { at }: Arguments<"share">) {
    if (at !== null && !request.engine.team.charter.settings.desk) refuse({ code: "no_desk" });
    request.asOwner(shareDesk, at === null ? null : sharingAt(at));
    return describeDesk(request);
  },

  revokeDevice(request: Request, { id }: Arguments<"revokeDevice">) {
    request.asOwner(revokeDevice, id);
    return describeDesk(request);
  },
};
