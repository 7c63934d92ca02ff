import type { HttpBindings } from "@hono/node-server";
import type { Context, MiddlewareHandler } from "hono";
import { getCookie, setCookie } from "hono/cookie";
import { sha256 } from "../../project/sha256.ts";
import type { Device } from "../../team/core/records/owner.ts";
import { DESK_PATH, localOrigin, originAt, redeemTicket, sharedOrigin } from "../../team/owner/desk.ts";
import { deviceName } from "../../writing/owner/desk.ts";
import type { Service } from "../runtime/service.ts";
import { signedOutPage } from "./pages.ts";
import { newSecret } from "./sign-in.ts";

export type Env = { Bindings: HttpBindings; Variables: { device: Device } };

/** The longest that browsers allow. Each visit begins it again. */
const COOKIE_LASTS_S = 400 * 24 * 3600;

/** Requests in a minute. Strangers are counted apart from devices, so they cannot lock the owner out. */
const RATES = { stranger: 60, device: 1200 };

/** Who may come in: by the Host that they ask for, the page that they come from, their cookie and their pace. */
export class Door {
  readonly #service: Service;
  readonly #cookie: string;
  #counts = { minute: 0, byCaller: new Map<string, number>() };

  constructor(service: Service) {
    this.#service = service;
    this.#cookie = `chief-${service.store.id.slice(0, 8).toLowerCase()}`;
  }

  /** A foreign Host is a name that was pointed at this computer, and a foreign Origin is another page in the owner's browser. */
  readonly sameSite: MiddlewareHandler<Env> = async (c, next) => {
    if (!this.isOwnHost(c)) return c.text("This is not the desk's address.", 403);
    const origin = c.req.header("origin");
    const isRead = c.req.method === "GET" || c.req.method === "HEAD";
    // A link in a chat may lead here from anywhere, but only to a whole page.
    const isOwn = ["same-origin", "none", undefined].includes(c.req.header("sec-fetch-site"));
    const isLink = isRead && c.req.header("sec-fetch-dest") === "document";
    if ((origin === undefined ? !isRead : !this.#origins().includes(origin)) || !(isOwn || isLink))
      return c.text("Only the desk's own page may ask this.", 403);
    return next();
  };

  readonly signedIn: MiddlewareHandler<Env> = async (c, next) => {
    const device = this.#deviceOf(c);
    if (!device) return this.#turnAway(c, false);
    if (this.#isTooFast(device.id, RATES.device)) return tooFast(c);
    c.set("device", device);
    return next();
  };

  /** It stops being so for a stream through the proxy, when the owner stops sharing. */
  isOwnHost(c: Context<Env>): boolean {
    return this.#origins().some((origin) => new URL(origin).host === c.req.header("host")?.toLowerCase());
  }

  /** Spends a sign-in link. A browser that is signed in already stays the device that it was. */
  enter(c: Context<Env>, ticket: string): Response | Promise<Response> {
    const { engine } = this.#service;
    const known = this.#deviceOf(c);
    const secret = newSecret();
    const device = known ? null : { name: deviceName(c.req.header("user-agent") ?? ""), hash: sha256(secret) };
    const hash = sha256(ticket);
    const isListed = c.req.method === "GET" && engine.team.values.tickets.some((it) => it.hash === hash);
    const isGood = isListed && engine.run(redeemTicket, { ticket: hash, device });
    if (!isGood && !known) return this.#turnAway(c, true);
    if (device) this.#giveCookie(c, secret);
    return c.redirect(DESK_PATH, 303);
  }

  renew(c: Context<Env>): void {
    this.#giveCookie(c, getCookie(c, this.#cookie) ?? "");
  }

  #origins(): string[] {
    const { desk } = this.#service.engine.team.values;
    return [localOrigin(desk), originAt("localhost", desk.port ?? 0), sharedOrigin(desk)].flatMap((it) => it ?? []);
  }

  #giveCookie(c: Context<Env>, secret: string): void {
    const { sharing } = this.#service.engine.team.values.desk;
    const isProxied =
      sharing?.kind === "proxy" &&
      (c.req.header("host") === new URL(sharing.origin).host || c.req.header("x-forwarded-proto") === "https");
    setCookie(c, this.#cookie, secret, {
      path: DESK_PATH,
      httpOnly: true,
      sameSite: "Lax",
      secure: isProxied,
      maxAge: COOKIE_LASTS_S,
    });
  }

  #deviceOf(c: Context<Env>): Device | undefined {
    const hash = sha256(getCookie(c, this.#cookie) ?? "");
    return this.#service.engine.team.values.devices.find((it) => it.hash === hash);
  }

  #turnAway(c: Context<Env>, wasLink: boolean): Response | Promise<Response> {
    if (this.#isTooFast(c.env.incoming.socket.remoteAddress ?? "", RATES.stranger)) return tooFast(c);
    // The cookie is sent only under the desk's own path, so a browser that has one is led there.
    if (c.req.path === "/") c.header("Refresh", `0; url=${DESK_PATH}`);
    return signedOutPage(c, this.#service.engine.team.charter.settings.language, wasLink);
  }

  #isTooFast(caller: string, most: number): boolean {
    const minute = Math.floor(performance.now() / 60_000);
    if (minute !== this.#counts.minute) this.#counts = { minute, byCaller: new Map() };
    const count = (this.#counts.byCaller.get(caller) ?? 0) + 1;
    this.#counts.byCaller.set(caller, count);
    return count > most;
  }
}

const tooFast = (c: Context<Env>) => c.text("Too many requests. Try again in a minute.", 429, { "Retry-After": "60" });
