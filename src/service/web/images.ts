// Pictures over HTTP: those that the owner pastes, and any that the page shows.

import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { basename, join } from "node:path";
import { type Context, Hono } from "hono";
import { bodyLimit } from "hono/body-limit";
import { imagesFolder, imageTypeOf, keepImage, LARGEST_IMAGE, type Picture } from "../../project/images.ts";
import { refuse } from "../../team/core/refusal.ts";
import type { Service } from "../runtime/service.ts";

/** The path of a pasted picture. Null for any other name, and for one that is no longer kept. */
export function pastedImage({ project }: Service, name: string): string | null {
  const path = join(imagesFolder(project.stateDir), name);
  return /^[\da-f]+\.[a-z]+$/.test(name) && imageTypeOf(name) && existsSync(path) ? path : null;
}

/** Its type goes by its name, and browsers are told not to guess another, so whatever it holds is never run. */
export const sendImage = (c: Context, picture: Picture | null) =>
  picture ? c.body(new Uint8Array(picture.bytes), 200, { "Content-Type": picture.type }) : c.notFound();

export function imageRoutes(service: Service): Hono {
  const refuseImage = () => refuse({ code: "bad_image" });
  return new Hono()
    .get("/:name", async (c) => {
      const path = pastedImage(service, c.req.param("name"));
      return sendImage(c, path ? { type: imageTypeOf(path) ?? "", bytes: await readFile(path) } : null);
    })
    .post("/", bodyLimit({ maxSize: LARGEST_IMAGE, onError: refuseImage }), async (c) => {
      const type = c.req.header("content-type") ?? "";
      const bytes = Buffer.from(await c.req.arrayBuffer());
      if (imageTypeOf(type.replace("/", ".")) !== type || bytes.length === 0) refuseImage();
      return c.json({ name: basename(keepImage(imagesFolder(service.project.stateDir), type, bytes)) });
    });
}
