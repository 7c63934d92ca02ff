import { createHash } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import type { Context } from "hono";
import { html, raw } from "hono/html";
import type { Language } from "../../team/core/records/charter.ts";
import { DESK_PATH } from "../../team/owner/desk.ts";
import { deskWords } from "../../writing/owner/desk.ts";

/** A browser that is not signed in can load no file, so its page carries its own looks. */
const PLAIN_STYLE =
  ":root{color-scheme:light dark}body{font:17px/1.6 system-ui,sans-serif;max-width:32rem;margin:18vh auto;padding:0 1.5rem}h1{font-size:1.4rem}";

export const contentPolicy = {
  defaultSrc: ["'none'"],
  scriptSrc: ["'self'"],
  styleSrc: ["'self'", `'sha256-${createHash("sha256").update(PLAIN_STYLE).digest("base64")}'`],
  imgSrc: ["'self'"],
  connectSrc: ["'self'"],
  baseUri: ["'none'"],
  formAction: ["'none'"],
  frameAncestors: ["'none'"],
  // With no policy allowed, no string can ever be assigned as HTML.
  requireTrustedTypesFor: ["'script'"],
  trustedTypes: ["'none'"],
};

type Html = ReturnType<typeof html>;

const page = (language: Language, title: string, head: Html, body: Html): Html =>
  html`<!doctype html><html lang="${language}"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1"><title>${title}</title>${head}</head><body>${body}</body></html>`;

export function signedOutPage(c: Context, language: Language, wasLink: boolean): Response | Promise<Response> {
  const { title, how, spent } = deskWords(language).signedOut;
  const body = html`<main><h1>${title}</h1>${wasLink ? html`<p>${spent}</p>` : ""}<p>${how}</p></main>`;
  return c.html(page(language, title, html`<style>${raw(PLAIN_STYLE)}</style>`, body), 401);
}

export function deskPage(c: Context, language: Language, project: string, team: string): Response | Promise<Response> {
  const head = html`<link rel="icon" href="${DESK_PATH}icon.svg"><link rel="stylesheet" href="${DESK_PATH}desk.css"><script type="module" src="${DESK_PATH}desk.js"></script>`;
  return c.html(page(language, project, head, html`<div id="desk" data-team="${team}"></div>`));
}

const fileTypes = new Map(Object.entries({ js: "text/javascript", css: "text/css", svg: "image/svg+xml" }));

/** One of the build's files, which it keeps gzipped. */
export function deskFile(c: Context, buildFolder: string, name: string): Response | Promise<Response> {
  const type = fileTypes.get(/^[\w-]+\.(\w+)$/.exec(name)?.[1] ?? "");
  const path = join(buildFolder, "desk", `${name}.gz`);
  if (!type || !existsSync(path)) return c.notFound();
  const packed = readFileSync(path);
  const headers = { "Content-Type": `${type}; charset=utf-8` };
  return /\bgzip\b/.test(c.req.header("accept-encoding") ?? "")
    ? c.body(packed, 200, { ...headers, "Content-Encoding": "gzip" })
    : c.body(gunzipSync(packed), 200, headers);
}
