import { type FSWatcher, watch } from "node:fs";

/** Reports changes to a set of files and folders. It only adds speed: whatever it misses, the next regular look finds. */
export class Watcher {
  readonly #watchers = new Map<string, FSWatcher>();
  readonly #onChange: () => void;

  constructor(onChange: () => void) {
    this.#onChange = onChange;
  }

  watchOnly(paths: ReadonlySet<string>): void {
    for (const path of this.#watchers.keys()) if (!paths.has(path)) this.#forget(path);
    for (const path of paths) {
      if (this.#watchers.has(path)) continue;
      try {
        this.#watchers.set(
          path,
          watch(path, this.#onChange).on("error", () => this.#forget(path)),
        );
      } catch {
        // It does not exist yet, or the system is out of watches.
      }
    }
  }

  #forget(path: string): void {
    this.#watchers.get(path)?.close();
    this.#watchers.delete(path);
  }
}
