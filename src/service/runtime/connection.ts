import type { Socket } from "node:net";
import * as z from "zod";
import { PROTOCOL, REFUSED, RETIRING, type Welcome } from "../../api/protocol.ts";
import { Peer, RpcError, unknownMethod } from "../../api/rpc.ts";
import { hookOutput, standingReply } from "../../claude/hook-replies.ts";
import { parseHook } from "../../claude/hooks.ts";
import { Refused, refuse } from "../../team/core/refusal.ts";
import { HOUR } from "../../team/core/time.ts";
import { isFirstTime } from "../../team/decide.ts";
import type { Session } from "../../team/sessions/roster.ts";
import { linkIsDead } from "../../writing/owner/gate.ts";
import { runCommand } from "../commands/index.ts";
import type { Outbox } from "../effects/outbox.ts";
import { answerHook, isRoutine } from "../hooks/answer.ts";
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

/** A session's record may be written a moment after its link starts, or after `/clear` has begun the next one. */
const LISTING_LAG_MS = 1500;

/** A link outlives `/clear`, so its session is whichever one its process has now. */
export function sessionOfPid({ engine, observer }: Service, pid: number | undefined): Session | undefined {
  const listed = pid === undefined ? undefined : observer.sightings.withPid(pid);
  return listed && engine.team.find("sessions", listed.sessionId);
}

/** Serves one client: a link or a `chief` command. */
export function serve(service: Service, outbox: Outbox, lifetime: Lifetime, socket: Socket): void {
  const { engine, observer, links } = service;
  let linkPid: number | undefined;
  let standInPid: number | undefined;
  const session = () => sessionOfPid(service, linkPid ?? standInPid);

  const methods: Record<string, (params: unknown) => Promise<unknown>> = {
    async hello(params): Promise<Welcome> {
      const { protocol, root, config, link, standIn } = hello.parse(params);
      if (lifetime.giveWayIfOutdated(root)) throw new RpcError(RETIRING, "This service is giving way to another");
      if (protocol > PROTOCOL)
        throw new RpcError(REFUSED, "The installed service is older than this client. Run `chief install`.");
      [linkPid, standInPid] = [link, standIn];
      if (link !== undefined) links.add(link, peer);
      observer.greet(config, link);
      if (link !== undefined) await engine.until(session, LISTING_LAG_MS);
      return { pid: process.pid, tools: link === undefined ? [] : toolsFor(engine.team, session()) };
    },

    async hook(params) {
      const hook = parseHook(params);
      if (isRoutine(service, sessionOfPid(service, linkPid), hook))
        return hookOutput(hook.event, standingReply(hook.event, hook.tool));
      observer.look();
      if (session()) await engine.until(() => session()?.id === hook.session, LISTING_LAG_MS);
      const caller = session();
      const reply = caller ? await answerHook(service, caller, hook) : standingReply(hook.event, hook.tool);
      const isLinkMissed =
        standInPid !== undefined &&
        caller?.member &&
        engine.run(isFirstTime, `dead-link/${caller.id}/${Math.floor(Date.now() / HOUR)}`);
      return hookOutput(hook.event, isLinkMissed ? { ...reply, notice: linkIsDead(languageIn(engine.team)) } : reply);
    },

    async tool(params) {
      observer.look();
      return callTool(
        service,
        sessionOfPid(service, linkPid) ?? refuse({ code: "not_a_member" }),
        toolCall.parse(params),
      );
    },

    async command(params) {
      const call = commandCall.parse(params);
      try {
        observer.look();
      } catch (error) {
        // Stopping stores nothing, and is the first step in mending a database.
        if (call.name !== "stop") throw error;
      }
      return runCommand(service, () => outbox.docsWritten(), call);
    },
  };

  const peer: Peer = new Peer(socket, socket, async (method, params) => {
    try {
      return await (Object.hasOwn(methods, method) ? methods[method]?.(params) : unknownMethod(method));
    } catch (error) {
      if (error instanceof RpcError) throw error;
      if (error instanceof Refused) throw new RpcError(REFUSED, describeFailure(service, error));
      logFailedRequest(service, method, error);
      throw new Error(describeFailure(service, error));
    }
  });

  lifetime.stayUntil(peer.closed);
  void peer.closed.then(() => {
    if (linkPid === undefined) return;
    // A dropped link is the first sign of a crash.
    links.remove(linkPid, peer);
    observer.lookWithin(0);
  });
}
