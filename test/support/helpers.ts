// What a test does and waits for, alike with real sessions and with fake ones.
import { randomUUID } from "node:crypto";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { say, team } from "../../src/stage/steps.ts";
import { until } from "./until.ts";

/** A service's log that has one of these fails its test. */
export const UNEXPECTED_IN_LOG =
  /Crashed|Set aside|The request .+ failed|A look at the team failed|The desk's stream failed/;

export const count = (text: string, part: string) => text.split(part).length - 1;

/**
 * The service's commands, by their names and arguments in src/api/commands.ts, over the connection that `peerOf` gives.
 * A refusal rejects, with the message that the owner would read. `caller` is the owner unless it says otherwise.
 */
export function commandsOver(peerOf) {
  async function command(name: string, args = {}, caller = {}) {
    const call = {
      id: randomUUID(),
      name,
      args,
      caller: { isChildOfSession: false, ancestors: [], ...caller },
      colour: false,
    };
    return (await peerOf()).request("command", call);
  }
  const json = async (name: string, args = {}) => (await command(name, args)).json;
  const text = async (name: string, args = {}) => (await command(name, args)).text;
  return {
    command,
    json,
    text,
    status: () => json("status", { json: true, marksAsSeen: false }),
    statusText: () => text("status", { json: false, marksAsSeen: true }),
    tell: (to: string, words: string) => json("tell", { to, text: words }),
    answer: (words: string, number = null) => json("answer", { text: words, number, dryRun: false }),
    act: (action: string, args = {}) => json("act", { action, ...args }),
    log: (filter = {}) => json("log", { limit: 1000, ...filter }),
    async set(settings: Record<string, string>) {
      for (const [setting, value] of Object.entries(settings)) await json("act", { action: "set", setting, value });
    },
  };
}

export function helpersFor({ project, model, git, status, alerts }) {
  const read = (path: string) => readFileSync(join(project, path), "utf8");
  function write(path: string, text: string | Buffer) {
    mkdirSync(dirname(join(project, path)), { recursive: true });
    writeFileSync(join(project, path), text);
  }

  /** The owner types `prompt`, and the model answers with `step`. Returns what that call gave the model. */
  async function play(session, step, prompt = `Do step ${randomUUID()}`): Promise<string> {
    let result: string | undefined;
    model.on(session, prompt, step, (turn) => {
      result = turn.result;
      return say("That is done.");
    });
    await session.type(prompt);
    await until(`${session.name} has the result of its call`, () => result !== undefined);
    await session.idle();
    return result;
  }

  return {
    read,
    write,
    play,
    use: (session, tool: string, input = {}, prompt?: string) => play(session, team(tool, input), prompt),
    alerts,
    /** Commits files as a member would, and returns the commit's id. */
    async commit(files: Record<string, string>) {
      for (const [path, text] of Object.entries(files)) write(path, text);
      await git("add", "--", ...Object.keys(files));
      await git("commit", "-qm", "Work");
      return git("rev-parse", "HEAD");
    },
    member: (name: string, isAsWanted = (_session) => true) =>
      until(`${name} is as wanted (${isAsWanted})`, async () => {
        const session = (await status()).sessions.find((it) => it.name === name);
        return isAsWanted(session) && session;
      }),
    allRead: () => until("all mail is read", async () => (await status()).unread.length === 0),
    pageShows: (text: string) =>
      until(`the page shows ${JSON.stringify(text)}`, () => read("docs/status.md").includes(text)),
    alerted: (text: string) =>
      until(`an alert says ${JSON.stringify(text)}`, () => alerts().find((it) => it.includes(text))),
    problem: (text: string) =>
      until(`the status says ${JSON.stringify(text)}`, async () =>
        (await status()).problems.find((it) => it.includes(text)),
      ),
  };
}
