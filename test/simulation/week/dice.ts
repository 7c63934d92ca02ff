/** A seeded source of chance, so that a seed is a whole week. */
export function makeDice(seed: number) {
  let state = Math.imul(seed, 0x9e3779b1);
  function next() {
    state = (Math.imul(state, 1664525) + 1013904223) | 0;
    const mixed = Math.imul(state ^ (state >>> 16), 0x45d9f3b);
    return ((mixed ^ (mixed >>> 16)) >>> 0) / 2 ** 32;
  }
  const between = (least, most) => least + Math.floor(next() * (most - least + 1));
  return { between, chance: (share) => next() < share, oneOf: (items) => items[between(0, items.length - 1)] };
}
