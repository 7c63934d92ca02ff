// The pictures that the owner has pasted, which members read from our state folder.

import { mkdirSync, writeFileSync } from "node:fs";
import { extname, join } from "node:path";
import { keepNewest } from "./files.ts";
import { sha256 } from "./sha256.ts";

const KEPT = { files: 500, bytes: 256 * 2 ** 20 };

export const LARGEST_IMAGE = 10 * 2 ** 20;

export type Picture = { type: string; bytes: Buffer };

/** What both a browser and a model can look at. SVG is left out, since it can hold a script. */
const types = new Map(Object.entries({ png: "png", jpg: "jpeg", jpeg: "jpeg", gif: "gif", webp: "webp" }));

/** The media type that a file's name stands for, if it is that of a picture. */
export function imageTypeOf(path: string): string | null {
  const type = types.get(extname(path).slice(1).toLowerCase());
  return type ? `image/${type}` : null;
}

export const imagesFolder = (stateDir: string): string => join(stateDir, "images");

/** Returns its path, which is the same for the same picture. */
export function keepImage(folder: string, mediaType: string, bytes: Buffer): string {
  const path = join(folder, `${sha256(bytes).slice(0, 16)}.${/^image\/([a-z]+)$/.exec(mediaType)?.[1] ?? "bin"}`);
  mkdirSync(folder, { recursive: true });
  writeFileSync(path, bytes);
  keepNewest(folder, KEPT);
  return path;
}
