import { EventEmitter, once } from "node:events";
import { HOUR, MINUTE } from "../../team/core/time.ts";

/** What fails once is simply tried again. */
const PATIENCE_MS = 2000;
/** Between two warnings: of one outage that lasts, and of a disk that fills, frees and fills again. */
const REPEAT_MS = { sameOutage: 2 * HOUR, newOutage: 10 * MINUTE };

/** The work that the service keeps failing at, as on a full disk. It is held in memory, since storing is what fails. */
export class Outage {
  readonly #failing = new Map<string, { error: unknown; since: number }>();
  readonly #signals = new EventEmitter().setMaxListeners(0);
  #warnedAt = Number.NEGATIVE_INFINITY;

  /** Undefined while the service keeps up with the team. */
  get cause(): unknown {
    return this.#oldest()?.error;
  }

  onWarning(warn: (cause: unknown) => void): void {
    this.#signals.on("warning", warn);
  }

  /** The caller tries `work` again, and says how that went. */
  failed(work: string, error: unknown): void {
    this.#failing.set(work, { error, since: this.#failing.get(work)?.since ?? performance.now() });
    setTimeout(() => this.#warnIfDue(), PATIENCE_MS * 1.1);
  }

  succeeded(work: string): void {
    if (this.#failing.delete(work)) this.#signals.emit("recovered");
  }

  /** Resolves after `limitMs`, or as soon as other work that was failing succeeds, since they likely share a cause. */
  async nextChance(limitMs: number): Promise<void> {
    await once(this.#signals, "recovered", { signal: AbortSignal.timeout(limitMs) }).catch(() => {});
  }

  #oldest() {
    return [...this.#failing.values()].find(({ since }) => performance.now() >= since + PATIENCE_MS);
  }

  #warnIfDue(): void {
    const oldest = this.#oldest();
    if (!oldest) return;
    const wait = oldest.since > this.#warnedAt ? REPEAT_MS.newOutage : REPEAT_MS.sameOutage;
    if (performance.now() < this.#warnedAt + wait) return;
    this.#warnedAt = performance.now();
    this.#signals.emit("warning", oldest.error);
  }
}
