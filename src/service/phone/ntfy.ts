import { createInterface } from "node:readline";
import { Readable } from "node:stream";
import * as z from "zod";
import { errorCode, messageOf } from "../../project/files.ts";
import { inTurn } from "./turns.ts";

export type Server = { server: string; token: string | null };

export type Action = { action: "http"; label: string; url: string; body: string; headers: object; clear: boolean };

export type Publication = {
  topic: string;
  message: string;
  title?: string;
  sequence_id?: string;
  priority?: number;
  click?: string | undefined;
  actions?: readonly Action[];
};

const ANSWER_WITHIN_MS = 15_000;
/** ntfy sends a keep-alive every 45 seconds. After a laptop's sleep the connection may be dead without a sign. */
const SILENCE_MS = 120_000;

/** The server answered, and said no. */
class Declined extends Error {
  readonly status: number;

  constructor(status: number, reason: string | undefined) {
    super(reason ? `${status} ${reason}` : `an unexpected reply, with status ${status}`);
    this.status = status;
  }
}

export const authorisation = ({ token }: Server) => (token ? { Authorization: `Bearer ${token}` } : {});

async function request(to: Server, path: string, init: RequestInit = {}): Promise<Response> {
  // A redirect could take the token and the text to another host. With "error", Node 20 loses the signal in a garbage
  // collection, and the request can then never be ended.
  const options = {
    redirect: "manual",
    signal: AbortSignal.timeout(ANSWER_WITHIN_MS),
    headers: authorisation(to),
  } as const;
  const send = () => fetch(`${to.server}/${path}`, { ...options, ...init });
  const response = await inTurn(to.server, send).catch((error: Error) => {
    throw new Error(`${new URL(to.server).host}: ${errorCode(error.cause) ?? messageOf(error.cause ?? error)}`);
  });
  if (response.ok) return response;
  const said = z.object({ error: z.string().max(200) }).safeParse(await response.json().catch(() => null));
  throw new Declined(response.status, said.data?.error);
}

/** As JSON, since a header cannot hold Chinese. */
export async function publish(to: Server, publication: Publication): Promise<void> {
  const response = await request(to, "", { method: "POST", body: JSON.stringify(publication) });
  if (!event.safeParse(await response.json().catch(() => null)).success) throw new Declined(response.status, undefined);
}

/** A server from before version 2.16 cannot, and the notification then stays with buttons that no longer work. */
export async function clear(to: Server, topic: string, sequence: string): Promise<void> {
  try {
    await (await request(to, `${topic}/${sequence}/clear`, { method: "PUT" })).arrayBuffer();
  } catch (error) {
    if (!(error instanceof Declined && error.status === 404)) throw error;
  }
}

/** Whether the server's access rules let `work` through. Any other failure is thrown. */
export async function isPermitted(work: Promise<unknown>): Promise<boolean> {
  try {
    await work;
    return true;
  } catch (error) {
    if (error instanceof Declined && [401, 403].includes(error.status)) return false;
    throw error;
  }
}

export async function read(to: Server, topic: string): Promise<void> {
  await (await request(to, `${topic}/json?poll=1&since=none`)).arrayBuffer();
}

export const isProtected = async ({ server }: Server, topic: string): Promise<boolean> =>
  !(await isPermitted(read({ server, token: null }, topic)));

const event = z.object({ id: z.string(), event: z.string(), message: z.string().default("") });

/** All that the server still has of a topic, and then what comes, until the connection ends or `stop` is signalled. */
export async function* subscribe(to: Server, topic: string, stop: AbortSignal): AsyncGenerator<z.infer<typeof event>> {
  const silence = new AbortController();
  const timer = setTimeout(() => silence.abort(), SILENCE_MS);
  try {
    const { body } = await request(to, `${topic}/json?since=all`, { signal: AbortSignal.any([stop, silence.signal]) });
    if (!body) return;
    // The loop hears of an error while it runs. One that comes after it, such as our own abort, must not be thrown.
    const lines = createInterface({ input: Readable.fromWeb(body) }).on("error", () => {});
    for await (const line of lines) {
      timer.refresh();
      yield event.parse(JSON.parse(line));
    }
  } finally {
    clearTimeout(timer);
    silence.abort();
  }
}
