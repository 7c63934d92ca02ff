// The commands of whoever plays the model.
import { messageOf } from "../project/files.ts";
import { together } from "../stage/steps.ts";
import type { Rehearsal } from "./rehearsal.ts";
import { readReply } from "./reply.ts";
import type { ModelRequest } from "./requests.ts";
import { CHIEF } from "./sample.ts";
import { callableIn, requestBefore, showRequest } from "./show.ts";
import { type Wait, waitFor } from "./waiting.ts";

/** A member's own name, or `chief`. */
export function memberNamed(rehearsal: Rehearsal, name: string): string {
  const member = name === "chief" ? CHIEF : name;
  if (rehearsal.members().includes(member)) return member;
  throw new Error(`There is no member "${name}". There are: ${rehearsal.members().join(", ")}.`);
}

export function modelCommands(rehearsal: Rehearsal) {
  /** For each member, the news that its player last saw and has not answered. A retry brings the same again. */
  const shown = new Map<string, string>();

  /** A group takes in members that join while it is waited for. */
  function selector(name: string): (member: string) => boolean {
    if (name === "all") return () => true;
    if (name === "workers") return (member) => member !== CHIEF;
    const named = memberNamed(rehearsal, name);
    return (member) => member === named;
  }

  function heldFor(names: readonly string[]): () => ModelRequest[] {
    const selectors = names.map(selector);
    return () => rehearsal.held().filter(({ member }) => selectors.some((selects) => selects(member)));
  }

  function show(request: ModelRequest, withTools = false): string {
    shown.set(request.member, request.news);
    const earlier = withTools ? undefined : requestBefore(request, rehearsal.exchanges());
    return showRequest(request, earlier, rehearsal.project);
  }

  async function next(names: readonly string[], wait: Wait, withTools = false): Promise<string> {
    const held = heldFor(names);
    await waitFor(() => held().length > 0, wait);
    const [request] = held();
    if (!request) return `Nothing yet. Wait again with: next ${names.join(" ")}`;
    return `${show(request, withTools)}\n=== end of request: reply ${request.member} ===`;
  }

  async function reply(name: string, text: string, waitingFor: readonly string[], wait: Wait): Promise<string> {
    const member = memberNamed(rehearsal, name);
    const names = waitingFor.length > 0 ? waitingFor : [member === CHIEF ? "chief" : "workers"];
    // A wrong name is refused before the reply has gone.
    heldFor(names);
    const [request] = heldFor([member])();
    if (!request) throw new Error(`${member} has no request, so nothing was sent. Wait for one with: next ${name}`);
    if (shown.get(member) !== request.news)
      throw new Error(`Nothing was sent, because you have not seen this request. Reply to it:\n${show(request)}`);
    try {
      rehearsal.answer(request, together(...readReply(text, callableIn(request))));
    } catch (error) {
      throw new Error(`${messageOf(error)}\nNothing was sent, and the request is still held.`);
    }
    shown.delete(member);
    return next(names, wait);
  }

  return { next, reply };
}
