import type { Call } from "../shell/call.ts";
import { HOLE } from "../shell/word.ts";
import type { Judge } from "./rows.ts";

const LOCAL_HOST = /^(?:localhost|127\.[\d.]+|0\.0\.0\.0|\[?::1?\]?|host\.docker\.internal|.*\.(?:localhost|test))$/i;

/** The host of a URL, with or without its scheme. */
export const hostOf = (url: string): string =>
  /^(?:[\w+:-]{1,30}:\/\/)?(?:[^/@]*@)?(\[[^\]]*\]|[^/:?]*)/.exec(url.slice(0, 500))?.[1] ?? "";

/** A name without a dot is a container or a service beside the project. */
export const isLocalHost = (host: string): boolean => LOCAL_HOST.test(host) || /^[\w-]*$/.test(host);

const LIVE = /(?:^|[^a-z])(?:prod|production|staging|live)(?![a-z])/i;

/** Whether the command's words and settings point at a shared system rather than a developer's own. */
export function aimsAtShared({ words, env, place, wrapper }: Call): boolean {
  if (place === "server" || wrapper?.name === "railway") return true;
  const aimed = (value: string, before = "") => {
    const host = /^(?:--host=|PGHOST=)(.*)/.exec(value)?.[1] ?? (/^(?:-h|--host|-S)$/.test(before) ? value : undefined);
    if (host !== undefined) return LIVE.test(host) || (!host.includes(HOLE) && !isLocalHost(host));
    const url = /[a-z]:\/\/.*/.exec(value)?.[0];
    if (url !== undefined) return !url.includes(HOLE) && !isLocalHost(hostOf(url));
    return value === "--remote";
  };
  const all = [...env, ...words.slice(1)];
  return all.some(
    (word, at) =>
      aimed(word.value.slice(0, 500), all[at - 1]?.value) ||
      (word.text.length < 100 && !/\s/.test(word.text) && LIVE.test(word.text)),
  );
}

/** Bringing a developer's own database up to date is everyday work. */
export const migration: Judge = (_rest, _args, call) => (aimsAtShared(call) ? "migrate" : "pass");

/** A test database is made to be thrown away. */
export const reset: Judge = (_rest, _args, call) => {
  const all = [...call.env, ...call.words].map((word) => word.value);
  const forTests = all.some((value) => /^(?:(?:RAILS|MIX|APP|NODE)_ENV|--env)=test(?:ing)?$/.test(value));
  return forTests && !aimsAtShared(call) ? "pass" : "drop_data";
};
