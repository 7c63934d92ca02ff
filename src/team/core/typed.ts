// The proof, in the types, that a text is the owner's.

declare const verified: unique symbol;

/** Text that the owner is known to have typed, with the paths of any images pasted into it. */
export type Typed = { text: string; images: readonly string[]; readonly [verified]: true };

/**
 * The one way to make a `Typed`. Its callers are the whole of what the owner's authority rests on:
 * the transcript reader, for entries marked as human, and the service, for the owner's commands, desk and phone.
 */
export const vouchFor = (text: string, images: readonly string[] = []): Typed => ({ text, images }) as Typed;
