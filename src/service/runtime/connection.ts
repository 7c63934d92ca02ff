// The socket protocol: hello, hooks, tools and commands.

import type { Socket } from "node:net";
import * as z from "zod";
import type { Hook, HookReply } from "../../agent/hook.ts";
import { PROTOCOL, REFUSED, RETIRING, type Welcome } from "../../api/protocol.ts";
import { Peer, RpcError, unknownMethod } from "../../api/rpc.ts";
import type { Session } from "../../team/core/records/sessions.ts";
import { Refused, refuse } from "../../team/core/refusal.ts";
import { HOUR } from "../../team/core/time.ts";
import { isFirstTime } from "../../team/decide.ts";
import { isMember } from "../../team/sessions/roster.ts";
import { linkIsDead } from "../../writing/owner/authority/gate.ts";
import { runCommand } from "../commands/index.ts";
import type { Outbox } from "../effects/outbox.ts";
import { answerSession, isRoutine } from "../hooks/answer.ts";
import { refusalIfStopped } from "../hooks/frozen.ts";
import { BRIEFLY } from "../observe/observer.ts";
import { callTool, toolsFor } from "../tools/index.ts";
import { describeFailure, logFailedRequest } from "./failures.ts";
import type { Lifetime } from "./lifetime.ts";
import { languageIn, type Service } from "./service.ts";

const hello = z.object({
  protocol: z.int(),
  root: z.string(),
  config: z.string(),
  link: z.int().optional(),
  standIn: z.int().optional(),
});
const request = z.object({ id: z.string(), name: z.string(), args: z.unknown() });
const toolCall = request.extend({ call: z.string().optional() });
const commandCall = request.extend({
  caller: z.object({ isChildOfSession: z.boolean(), ancestors: z.array(z.int()) }),
  colour: z.boolean(),
});

/** A session's record may be written a moment after its link starts, or after its chat has been cleared. */
const LISTING_LAG_MS = 1500;

/** A link outlives a cleared chat, so its session is asked for each time. */
export function sessionOfLink({ engine, agent }: Service, link: number | undefined): Session | undefined {
  const id = link === undefined ? undefined : agent.sessionOfLink(link);
  return id === undefined ? undefined : engine.team.find("sessions", id);
}

/** Serves one client: a link or a `chief` command. */
export function serve(service: Service, outbox: Outbox, lifetime: Lifetime, socket: Socket): void {
  const { engine, agent, observer, links, leaving } = service;
  let ownLink: number | undefined;
  let deadLink: number | undefined;
  const session = () => sessionOfLink(service, ownLink ?? deadLink);

  async function replyTo(hook: Hook): Promise<HookReply> {
    const reply = isRoutine(service, sessionOfLink(service, ownLink), hook) ? {} : await considerHook(hook);
    const caller = session();
    if (hook.kind !== "tool_call" || !isMember(caller)) return reply;
    observer.commands.calling(hook);
    if (reply.decision?.permission === "deny") return reply;
    if (hook.use.kind === "command") await observer.commands.look();
    // The reply that makes this call may be the one that uses the budget up.
    if (engine.team.values.budget?.level === "near" && !hook.subagent)
      await observer.catchUpWith(caller.id, hook.callId, BRIEFLY);
    // Nothing may be awaited after this: a freeze that came meanwhile would miss the call.
    const refusal = refusalIfStopped(engine.team, caller, hook.use);
    if (refusal) return { ...reply, ...refusal };
    observer.commands.starting(caller, hook);
    observer.toolRuns.starting(caller.id, hook, engine.team.now);
    return reply;
  }

  async function considerHook(hook: Hook): Promise<HookReply> {
    observer.look();
    if (session()) await engine.until(() => session()?.id === hook.session, LISTING_LAG_MS);
    const caller = session();
    const reply = caller ? await answerSession(service, caller, hook) : {};
    const isLinkMissed =
      deadLink !== undefined &&
      caller?.member &&
      engine.run(isFirstTime, `dead-link/${caller.id}/${Math.floor(engine.team.now / HOUR)}`);
    return isLinkMissed ? { ...reply, notice: linkIsDead(languageIn(engine.team)) } : reply;
  }

  const methods: Record<string, (params: unknown) => Promise<unknown>> = {
    async hello(params): Promise<Welcome> {
      const { protocol, root, config, link, standIn } = hello.parse(params);
      if (lifetime.giveWayIfOutdated(root)) throw new RpcError(RETIRING, "This service is giving way to another");
      if (protocol > PROTOCOL)
        throw new RpcError(REFUSED, "The installed service is older than this client. Run `chief install`.");
      [ownLink, deadLink] = [link, standIn];
      if (link !== undefined) links.add(link, peer);
      observer.greet(config, link);
      if (link !== undefined) await engine.until(session, LISTING_LAG_MS);
      return { pid: process.pid, tools: link === undefined ? [] : toolsFor(engine.team, session()) };
    },

    ping: async () => ({}),

    hook: (params) => agent.answerHook(params, replyTo),

    async tool(params) {
      observer.look();
      const call = toolCall.parse(params);
      const caller = sessionOfLink(service, ownLink) ?? refuse({ code: "not_a_member" });
      return callTool(service, caller, call, () => outbox.setUp());
    },

    async command(params) {
      const call = commandCall.parse(params);
      try {
        observer.look();
      } catch (error) {
        // Stopping stores nothing, and is the first step in mending a database.
        if (call.name !== "stop") throw error;
      }
      return runCommand(service, () => (call.name === "establish" ? outbox.setUp() : outbox.docsWritten()), call);
    },
  };

  const peer: Peer = new Peer(socket, socket, async (method, params) => {
    try {
      return await (Object.hasOwn(methods, method) ? methods[method]?.(params) : unknownMethod(method));
    } catch (error) {
      if (error instanceof RpcError || leaving.aborted) throw error;
      if (error instanceof Refused) throw new RpcError(REFUSED, describeFailure(service, error));
      logFailedRequest(service, method, error);
      throw new Error(describeFailure(service, error));
    }
  });

  const hangUp = () => socket.destroy();
  leaving.addEventListener("abort", hangUp);
  lifetime.stayUntil(peer.closed);
  void peer.closed.then(() => {
    leaving.removeEventListener("abort", hangUp);
    if (ownLink === undefined) return;
    // A dropped link is the first sign of a crash.
    links.remove(ownLink, peer);
    observer.lookWithin(0);
  });
}
