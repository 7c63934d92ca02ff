import type { RequestListener } from "node:http";
import { basename } from "node:path";
import { getRequestListener } from "@hono/node-server";
import { Hono } from "hono";
import { bodyLimit } from "hono/body-limit";
import { secureHeaders } from "hono/secure-headers";
import { streamSSE } from "hono/streaming";
import * as z from "zod";
import { Refused } from "../../team/core/refusal.ts";
import { TEXT_LIMIT } from "../../team/core/text.ts";
import { DESK_PATH } from "../../team/owner/desk.ts";
import { describeRefusal } from "../../writing/owner/refusals.ts";
import { parseArguments } from "../commands/arguments.ts";
import { type Request, requestOf } from "../commands/request.ts";
import { describeFailure, logFailedRequest } from "../runtime/failures.ts";
import { languageIn, type Service } from "../runtime/service.ts";
import { actOnDesk } from "./actions.ts";
import { Door, type Env } from "./door.ts";
import { imageRoutes } from "./images.ts";
import { Live } from "./live.ts";
import { contentPolicy, deskFile, deskPage } from "./pages.ts";
import { readRoutes } from "./reads.ts";

/** The longest text, with room for JSON's escapes. */
const LARGEST_BODY = 4 * TEXT_LIMIT;

/** `id` makes a retry safe. */
const call = z.object({ id: z.string().min(16).max(200), name: z.string(), args: z.unknown() });

const inputId = (id: string): string => `desk/${id}`;

export function deskRoutes(service: Service, docsWritten: Request["docsWritten"]): RequestListener {
  const { engine, observer, store, project, log } = service;
  const door = new Door(service);
  const live = new Live(service);
  const app = new Hono<Env>();
  const at = (path: string) => DESK_PATH + path;

  app.use(
    secureHeaders({
      contentSecurityPolicy: contentPolicy,
      referrerPolicy: "same-origin",
      strictTransportSecurity: false,
      xFrameOptions: "DENY",
    }),
  );
  app.use((c, next) => {
    c.header("Cache-Control", "no-store");
    return next();
  });
  app.use(door.sameSite);
  app.get(at("enter/:ticket"), (c) => door.enter(c, c.req.param("ticket") ?? ""));
  app.use(door.signedIn);

  app.get("/", (c) => c.redirect(DESK_PATH));
  app.get(DESK_PATH, (c) => {
    door.renew(c);
    return deskPage(c, languageIn(engine.team), basename(project.root), store.id.slice(0, 8));
  });
  app.get(at(":name"), (c) => deskFile(c, service.build.folder, c.req.param("name") ?? ""));

  app.get(at("api/hello"), (c) => c.json({}));
  app.get(at("api/live"), (c) => {
    // Or a proxy would hold the events back.
    c.header("X-Accel-Buffering", "no");
    return streamSSE(c, (stream) =>
      live
        .serve(stream, c.var.device.id, () => door.isOwnHost(c))
        .catch((error) => log("The desk's stream failed", error)),
    );
  });
  app.route(at("api"), readRoutes(service));
  app.route(at("api/images"), imageRoutes(service));
  // For a page that never heard what became of its command.
  app.get(at("api/taken"), (c) => c.json({ isTaken: store.resultOf(inputId(c.req.query("id") ?? "")) !== undefined }));

  const tooLong = () =>
    describeRefusal({ code: "too_long", field: "text", limit: TEXT_LIMIT }, languageIn(engine.team));
  app.post(
    at("api/do"),
    bodyLimit({ maxSize: LARGEST_BODY, onError: (c) => c.json({ error: tooLong() }, 413) }),
    async (c) => {
      if (!/^application\/json\b/.test(c.req.header("content-type") ?? ""))
        return c.json({ error: "The desk takes JSON only." }, 415);
      const { id, name, args } = parseArguments(call, await c.req.json().catch(() => null));
      observer.look();
      const result = await actOnDesk(requestOf(service, inputId(id), true, docsWritten), name, args);
      return c.json({ result: result ?? null });
    },
  );

  app.onError((error, c) => {
    const isRefused = error instanceof Refused;
    if (!isRefused) logFailedRequest(service, `${c.req.method} ${c.req.routePath}`, error);
    return c.json({ error: describeFailure(service, error) }, isRefused ? 409 : 500);
  });
  return getRequestListener(app.fetch);
}
