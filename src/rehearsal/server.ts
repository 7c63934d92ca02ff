import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { copyFileSync } from "node:fs";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { serve } from "@hono/node-server";
import { Hono } from "hono";
import type { Control } from "./control.ts";
import { type Call, ENDED } from "./protocol.ts";
import { writeScript } from "./surroundings.ts";

/** `client` is the built `client.ts`. Once `ending` aborts, all who wait are told so. */
type Place = { root: string; client: string; ending: AbortSignal };

/** Serves `control` on loopback, and writes the script that calls it. `close` lets the last replies go out. */
export async function serveControl(control: Control, { root, client, ending }: Place) {
  // A caller can run commands as this user, so the address is one that only the script knows.
  const path = `/${randomUUID()}`;
  const app = new Hono().post(path, async ({ req, json }) => {
    if (ending.aborted) return json(ENDED);
    return json(await control(await req.json<Call>(), AbortSignal.any([ending, req.raw.signal])));
  });
  const server = serve({ fetch: app.fetch, hostname: "127.0.0.1", port: 0 });
  await once(server, "listening");
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}${path}`;
  const copy = join(root, "client.mjs");
  copyFileSync(client, copy);
  return { script: writeScript(join(root, "rehearsal"), [process.execPath, copy, url]), close: () => server.close() };
}
