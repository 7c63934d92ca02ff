// Keeps a text for a model within a size, by leaving whole items out.

import { byteLength } from "../../team/core/text.ts";
import type { Block } from "./document.ts";
import { bullets, render } from "./document.ts";

/** For a wake-up or a tool's result. With what stands around it, that stays under 10 KB. */
export const CHAT_ROOM = 8000;

type Taken<Item> = { items: Item[]; blocks: Block[] };

export class Room {
  /** How many items have been left out. */
  omitted = 0;
  readonly #size: number;
  readonly #mark: string;
  #left: number;

  /** In bytes. Without a size, all fits. */
  constructor(mark: string, size = Number.POSITIVE_INFINITY) {
    this.#mark = mark;
    this.#size = size;
    this.#left = size;
  }

  #sizeOf(blocks: readonly Block[]): number {
    return Number.isFinite(this.#size) ? byteLength(render(blocks, "chat", this.#mark)) + "\n\n".length : 0;
  }

  fits(blocks: readonly Block[]): boolean {
    return this.#sizeOf(blocks) <= this.#left;
  }

  /** The first items that fit. One that could never fit does not hold up the rest. After the first, `spare` is kept free. */
  take<Item>(all: readonly Item[], blocksOf: (item: Item) => readonly Block[], spare = 0): Taken<Item> {
    const taken: Taken<Item> = { items: [], blocks: [] };
    for (const item of all) {
      const blocks = blocksOf(item);
      const size = this.#sizeOf(blocks);
      if (size > this.#size) continue;
      if (size > this.#left - (taken.items.length > 0 ? spare : 0)) break;
      this.#left -= size;
      taken.items.push(item);
      taken.blocks.push(...blocks);
    }
    this.omitted += all.length - taken.items.length;
    return taken;
  }

  blocks(all: readonly Block[]): Block[] {
    return this.take(all, (block) => [block]).blocks;
  }

  lines(all: readonly string[]): string[] {
    return this.take(all, (line) => [bullets([line])]).items;
  }
}
