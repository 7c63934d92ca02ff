// A throwaway Windows user, with the desktop app's `claude` and a scripted model. It runs inside Wine.
import { execFile } from "node:child_process";
import { randomUUID } from "node:crypto";
import { copyFileSync, existsSync, mkdirSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { startChat } from "../../src/stage/chat.ts";
import { startEndpoint } from "../../src/stage/endpoint.ts";
import { furnish, makeRoot } from "../../src/stage/sandbox.ts";
import { say } from "../../src/stage/steps.ts";
import { until } from "../../src/stage/until.ts";

const LIMIT_MS = 90_000;
export const waitUntil = (what: string, look) => until(what, look, LIMIT_MS);

export async function startComputer(claudeExe: string) {
  const [turns, scripts] = [[], []];
  const endpoint = await startEndpoint((turn) => {
    turns.push(turn);
    const script = scripts.find(
      ({ session, cue, steps }) => session === turn.session && turn.all.includes(cue) && steps[0],
    );
    return script?.steps.shift() ?? say("Done.");
  });
  const plan = { modelUrl: endpoint.url, folder: "My Shop 商店", path: [dirname(process.execPath)] };
  const { root, project, config, env } = furnish(makeRoot("chief "), plan);
  const claude = join(env.APPDATA, "Claude", "claude-code", "2.1.358", "claude.exe");
  mkdirSync(dirname(claude), { recursive: true });
  copyFileSync(claudeExe, claude);

  const node = async (args: string[], { cwd = project, env: added = {} } = {}) =>
    (await promisify(execFile)(process.execPath, args, { cwd, env: { ...env, ...added } })).stdout;

  /** Runs a `chief` command for its JSON. */
  const commandAt =
    (program: string, options = {}) =>
    async (...args: string[]) =>
      JSON.parse(await node([program, "--json", ...args], options));

  function openChat(name: string | null, cwd = project) {
    const session = randomUUID();
    const args = [...(name ? ["--name", name] : []), "--session-id", session, "--permission-mode", "default"];
    const chat = startChat([claude], args, {
      cwd,
      env: { ...env, CLAUDE_CODE_HOST_SESSION_ID: `local_${randomUUID()}` },
      windowsHide: true,
    });
    const heard = (text: string) =>
      waitUntil(`${name} is shown "${text}"`, () =>
        turns.find((it) => it.session === session && it.news.includes(text)),
      );
    return {
      ...chat,
      heard,
      /** What the model does once it has been shown `cue`. */
      on: (cue: string, ...steps) => scripts.push({ session, cue, steps }),
      turnsEnded: (count: number) =>
        waitUntil("the turn has ended", () => chat.output().split('"type":"result"').length > count),
      /** As the app ends an idle chat. */
      async endWithAllBelow() {
        await promisify(execFile)("taskkill", ["/pid", String(chat.child.pid), "/t", "/f"]);
        await waitUntil("the chat has gone", () => chat.child.exitCode !== null);
      },
      async close() {
        chat.child.stdin.end();
        await waitUntil("the chat has closed", () => chat.child.exitCode !== null);
      },
    };
  }

  const logs = () =>
    readdirSync(env.HOME, { recursive: true })
      .filter((path) => path.endsWith("service.log") && existsSync(join(env.HOME, path)))
      .map((path) => readFileSync(join(env.HOME, path), "utf8"))
      .join("");

  return { root, project, config, env, claude, node, commandAt, openChat, logs, escapes: endpoint.escapes };
}
