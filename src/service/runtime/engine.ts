import { EventEmitter, once } from "node:events";
import type { Pending, Store } from "../../store/store.ts";
import type { Surroundings } from "../../team/core/draft.ts";
import { Draft, type Team } from "../../team/core/draft.ts";
import { refuse } from "../../team/core/refusal.ts";
import { setAside } from "../../team/core/set-aside.ts";
import { applyChanges, type State } from "../../team/core/state.ts";
import { MINUTE } from "../../team/core/time.ts";
import type { Traits } from "../../team/core/traits.ts";
import { decide, type Outcome, type Rule } from "../../team/decide.ts";
import type { Log } from "./log.ts";

const isEmpty = ({ changes, events, effects }: Outcome): boolean =>
  [Object.keys(changes.values).length, changes.seen.size, events.length, effects.length].every(
    (count) => count === 0,
  ) && Object.values(changes.records).every((table) => table.size === 0);

type World = { now(): number; traits: Traits; log: Log };

/** The one path: input, rule, one transaction, and only then the effects. */
export class Engine {
  /** When a duty next has something to do. */
  nextLook: number | null = null;
  readonly #store: Store;
  readonly #state: State;
  readonly #signals = new EventEmitter().setMaxListeners(0);
  readonly #world: World;
  #upSince: number;

  constructor(store: Store, world: World) {
    this.#store = store;
    this.#world = world;
    this.#upSince = world.now();
    this.#state = store.load();
  }

  get team(): Team {
    return new Draft(this.#state, this.#surroundings());
  }

  /** Throws `Refused` if the rule refuses. An input with an `id` that was taken before gives its first result again. */
  run<Input, Result>(rule: Rule<Input, Result>, input: Input, id?: string): Result {
    const earlier = id === undefined ? undefined : this.#store.resultOf(id);
    if (earlier) return earlier.result as Result;
    const surroundings = this.#surroundings();
    const { unreadable } = this.#store;
    const ruleAndSetAside: Rule<Input, Result> = (team) => {
      for (const { name, why } of unreadable) setAside(team, { kind: "record", name }, why);
      return rule(team, input);
    };
    const decision = decide(this.#state, ruleAndSetAside, input, surroundings);
    if (!decision.ok) return refuse(decision.refusal);
    const { result } = decision;
    const alongside = { input: id === undefined ? undefined : { id, result }, unreadable };
    const isWorthStoring = !isEmpty(decision) || unreadable.length > 0;
    const pending = isWorthStoring ? this.#store.commit(decision, surroundings.now, alongside) : [];
    for (const { kind, name, cause } of decision.newlySetAside) this.#world.log(`Set aside the ${kind} ${name}`, cause);
    applyChanges(this.#state, decision.changes);
    this.nextLook = decision.nextLook;
    this.#signals.emit("decided", pending);
    return result;
  }

  /** The listener gets the effects that the decision put in the outbox. It must not run a rule before it returns. */
  onDecided(listener: (pending: readonly Pending[]) => void): () => void {
    this.#signals.on("decided", listener);
    return () => this.#signals.off("decided", listener);
  }

  /** Waits for a condition that some decision will bring about. Returns whether it came in time. */
  async until(isMet: (team: Team) => unknown, limitMs: number): Promise<boolean> {
    if (isMet(this.team)) return true;
    const signal = AbortSignal.timeout(Math.max(Math.ceil(limitMs), 0));
    while (!isMet(this.team)) {
      if (signal.aborted) return false;
      await once(this.#signals, "decided", { signal }).catch(() => {});
    }
    return true;
  }

  #surroundings(): Surroundings {
    const now = this.#world.now();
    // The clock may have been set back.
    this.#upSince = Math.min(this.#upSince, now);
    const utcOffset = -new Date(now).getTimezoneOffset() * MINUTE;
    return { now, utcOffset, upSince: this.#upSince, traits: this.#world.traits };
  }
}
