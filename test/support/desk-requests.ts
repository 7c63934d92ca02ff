// The desk over plain HTTP, for what a browser would not send or does not show.
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { request } from "node:http";
import { connect } from "node:net";
import { text } from "node:stream/consumers";

export async function ask(url: string, { method = "GET", headers = {}, body = undefined } = {}) {
  const [response] = await once(request(url, { method, headers, agent: false }).end(body), "response");
  return { status: response.statusCode, headers: response.headers, body: await text(response) };
}

/** Signs in as a browser would. `act` pauses the team, with `change` made to its headers. */
export async function signIn(rig) {
  const url = await rig.signIn();
  const { headers } = await ask(url);
  const { origin } = new URL(url);
  const cookie = headers["set-cookie"][0].split(";")[0];
  const act = (change = {}, body = JSON.stringify({ id: randomUUID(), name: "act", args: { action: "pause" } })) => {
    const sent = Object.entries({ cookie, origin, "content-type": "application/json", ...change }).filter(
      ([, it]) => it,
    );
    return ask(`${origin}/chief-desk/api/do`, { method: "POST", headers: Object.fromEntries(sent), body });
  };
  const fetchApi = (path: string, { headers: more = {}, ...init } = {}) =>
    fetch(`${origin}/chief-desk/api/${path}`, { ...init, headers: { cookie, origin, ...more } });
  /** As the page does it. Each rejects with the service's refusal. */
  async function read(path: string, init = {}) {
    const body = await (await fetchApi(path, init)).json();
    return body.error ? Promise.reject(new Error(body.error)) : body;
  }
  async function send(name: string, args, id = randomUUID()) {
    const init = { method: "POST", headers: { "content-type": "application/json" } };
    return (await read("do", { ...init, body: JSON.stringify({ id, name, args }) })).result;
  }
  return { url, origin, cookie, headers, act, fetchApi, read, send };
}

export const listens = (host: string, origin: string) =>
  new Promise((resolve) => {
    const socket = connect(Number(new URL(origin).port), host, () => resolve(Boolean(socket.destroy())));
    socket.on("error", () => resolve(false));
  });
