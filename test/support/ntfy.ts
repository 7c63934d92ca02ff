import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { findProgram } from "./programs.ts";
import { until } from "./until.ts";

/** The phone has an address of its own, since ntfy can mix up the tokens of requests from one address. */
const FROM_PHONE = { "X-Forwarded-For": "127.0.0.2" };

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** The real ntfy server on loopback. If it `isPrivate`, only its one user's token may read or write. */
export async function startNtfy(rig, { isPrivate = false } = {}) {
  const folder = join(rig.root, "ntfy");
  const address = `127.0.0.1:${await freePort()}`;
  const url = `http://${address}`;
  const settings = {
    "listen-http": address,
    "cache-file": join(folder, "cache.db"),
    "auth-file": join(folder, "users.db"),
    "auth-default-access": isPrivate ? "deny-all" : "read-write",
    "behind-proxy": true,
    "visitor-request-limit-exempt-hosts": "127.0.0.1,127.0.0.2",
  };
  mkdirSync(folder);
  writeFileSync(join(folder, "server.yml"), JSON.stringify(settings));
  const program = findProgram("ntfy");
  const env = { HOME: folder, NTFY_CONFIG_FILE: join(folder, "server.yml"), NTFY_PASSWORD: "test" };
  const admin = (...args: string[]) => execFileSync(program, args, { env, encoding: "utf8", stdio: "pipe" });

  let server;
  async function start() {
    server = spawn(program, ["serve"], { env, stdio: "ignore" });
    await until("ntfy is up", async () => (await fetch(`${url}/v1/health`)).ok);
  }
  async function stop() {
    if (server.kill("SIGKILL")) await once(server, "exit");
  }
  onTestFinished(stop);
  await start();
  if (isPrivate) admin("user", "add", "--role=admin", "owner");
  const token = isPrivate ? /tk_\w+/.exec(admin("token", "add", "owner"))[0] : null;

  /** What a phone that subscribes to the topic has been sent. */
  async function events(topic: string) {
    const headers = { ...FROM_PHONE, ...(token && { Authorization: `Bearer ${token}` }) };
    const lines = await (await fetch(`${url}/${topic}/json?poll=1&since=all`, { headers })).text();
    return lines
      .split("\n")
      .filter(Boolean)
      .map((line) => JSON.parse(line));
  }
  const event = (topic: string, what: string, isIt) =>
    until(`the phone ${what}`, async () => (await events(topic)).find(isIt));

  return {
    url,
    token,
    admin,
    start,
    stop,
    events,
    shown: (topic: string, text: string) =>
      event(topic, `shows ${text}`, (it) => `${it.title}\n${it.message}`.includes(text)),
    cleared: ({ topic, sequence_id: id }) =>
      event(topic, `clears ${id}`, (it) => it.event === "message_clear" && it.sequence_id === id),
    /** Does what the app does for a button. `body` stands for a request that someone has tampered with. */
    async press(notification, label: string, body = (it: string) => it) {
      const button = notification.actions.find((it) => it.label === label);
      const headers = { ...FROM_PHONE, ...button.headers };
      const response = await fetch(button.url, { method: "POST", headers, body: body(button.body) });
      if (!response.ok) throw new Error(`The button failed: ${await response.text()}`);
    },
  };
}
