import { expect, test } from "vitest";
import { makeWorld, step, typed } from "../../../test/support/world.ts";

test.each([
  ["Let me look at the tests.", false],
  ["I don't see it yet, so I will search.", false],
  ["DO NOT deploy until Friday.", true],
  ["One thing first: never run this twice.", true],
  ["先不要部署。", true],
])("%s before a tool call is kept for the owner: %s", (text, isKept) => {
  const world = makeWorld();
  world.turn("builder", typed("How is it going?"), step(text));
  const said = world.events.flatMap((event) => (event.kind === "said" ? event.text : []));
  expect(said).toEqual([...(isKept ? [text] : []), "Noted."]);
});
