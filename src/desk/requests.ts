// Asking the service, and finding out what became of a command that got no answer.

import { effect, signal } from "@preact/signals";
import { useRef, useState } from "preact/hooks";
import type { DeskArguments, DeskCommand } from "../api/desk.ts";
import { heardAt } from "./live.ts";
import { commonWords } from "./words/common.ts";

const ANSWER_WITHIN_MS = 60_000;
const SHOWS_BUSY_AFTER_MS = 200;

/** Null if no answer came. It rejects with the service's own words if that refuses. */
async function call<Result>(path: string, init: RequestInit = {}): Promise<Result | null> {
  const t = commonWords.peek();
  const response = await fetch(`api/${path}`, { ...init, signal: AbortSignal.timeout(ANSWER_WITHIN_MS) }).catch(
    () => null,
  );
  const body = await response?.json().catch(() => null);
  if (response?.ok && body) return body;
  const refusal = body?.error ?? (response?.status === 401 ? t.signedOut : response?.status === 429 && t.tooFast);
  if (refusal) throw new Error(refusal);
  return null;
}

export const get = async <Result>(path: string): Promise<Result> =>
  (await call<Result>(path)) ?? Promise.reject(new Error(commonWords.peek().notRead));

const post = (command: { id: string; name: string; args: unknown }) =>
  call<{ result: unknown }>("do", {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(command),
  });

/** Returns the name by which a message can take the picture along. */
export async function upload(picture: Blob): Promise<string> {
  const kept = await call<{ name: string }>("images", { method: "POST", body: picture });
  return kept?.name ?? Promise.reject(new Error(commonWords.peek().notArrived));
}

/** crypto.randomUUID exists only on an encrypted or local page. */
export const newId = (): string => crypto.getRandomValues(new Uint32Array(4)).join("-").padEnd(16, "0");

/** A command that got no answer. The service may have taken it all the same, and is asked as soon as it is heard again. */
export class Unanswered extends Error {
  readonly fate = signal<"unknown" | "lost" | "taken">("unknown");
  readonly id: string;

  constructor(id: string) {
    super(commonWords.peek().unreachable);
    this.id = id;
  }

  whenTaken(then: () => void): void {
    this.fate.subscribe((fate) => fate === "taken" && then());
  }
}

/** By what they ask for. One that seems lost stays, since it may only be slow. */
const unanswered = new Map<string, Unanswered>();

function askAfterUnanswered(): void {
  for (const [command, { id, fate }] of unanswered) {
    const note = ({ isTaken }: { isTaken: boolean }) => {
      if (fate.peek() !== "taken") fate.value = isTaken ? "taken" : "lost";
      if (isTaken) unanswered.delete(command);
    };
    get<{ isTaken: boolean }>(`taken?${new URLSearchParams({ id })}`).then(note, () => {});
  }
}

effect(() => {
  if (heardAt.value > 0) askAfterUnanswered();
});

/** A command counts once for each id, and one that got no answer keeps its id when it is tried again. */
export async function send<Name extends DeskCommand>(
  name: Name,
  args: DeskArguments<Name>,
  given = newId(),
): Promise<unknown> {
  const command = JSON.stringify({ name, args });
  const id = unanswered.get(command)?.id ?? `${name}/${given}`;
  unanswered.delete(command);
  const answer = await post({ id, name, args });
  if (answer) return answer.result;
  const failure = new Unanswered(id);
  unanswered.set(command, failure);
  askAfterUnanswered();
  throw failure;
}

/** For what the owner did not ask for, and need not hear of if it fails. */
export function mention<Name extends DeskCommand>(name: Name, args: DeskArguments<Name>): void {
  post({ id: newId(), name, args }).catch(() => {});
}

export type Attempt = {
  isBusy: boolean;
  error: string | null;
  /** Runs one piece of work at a time, and keeps why it failed. */
  run(work: () => Promise<unknown>): Promise<void>;
};

export function describeFailure(failure: Error | null): string | null {
  if (!(failure instanceof Unanswered)) return failure?.message ?? null;
  return { unknown: failure.message, lost: commonWords.value.notArrived, taken: null }[failure.fate.value];
}

export function useAttempt(): Attempt {
  const [{ isBusy, failure }, setState] = useState({ isBusy: false, failure: null as Error | null });
  const isRunning = useRef(false);
  return {
    isBusy,
    error: describeFailure(failure),
    async run(work) {
      if (isRunning.current) return;
      isRunning.current = true;
      if (failure) setState({ isBusy: false, failure: null });
      const slow = setTimeout(() => setState({ isBusy: true, failure: null }), SHOWS_BUSY_AFTER_MS);
      const outcome = await work().then(
        () => null,
        (error: Error) => error,
      );
      clearTimeout(slow);
      isRunning.current = false;
      setState({ isBusy: false, failure: outcome });
    },
  };
}
