import { type FSWatcher, watch } from "node:fs";
import { basename } from "node:path";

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
        const watcher = watch(path, (event, name) => {
          // A file that has been replaced is another file, to be watched afresh after the look.
          if (event === "rename" && name === basename(path)) this.#forget(path);
          this.#onChange();
        });
        this.#watchers.set(
          path,
          watcher.on("error", () => this.#forget(path)),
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
