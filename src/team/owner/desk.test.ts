import { expect, test } from "vitest";
import { makeWorld } from "../../../test/support/world.ts";
import { HOUR, MINUTE } from "../core/time.ts";
import { vouchFor } from "../core/typed.ts";
import { askBack, park } from "../questions/cards.ts";
import { issueTicket, redeemTicket, revokeDevice } from "./desk.ts";

const blocking = { blocks: "the release" };

test("a sign-in link runs out after ten minutes, and revoking all voids it", () => {
  const world = makeWorld();
  const redeem = (ticket) => world.run(redeemTicket, { ticket, device: { name: "Chrome", hash: ticket } });
  for (const ticket of ["early", "late"]) world.run(issueTicket, ticket);
  world.pass(10 * MINUTE - 1);
  expect(redeem("early")).toBe(true);
  world.pass(1);
  expect(redeem("late")).toBe(false);
  world.run(issueTicket, "unused");
  world.run(revokeDevice, "all");
  expect([redeem("unused"), world.team.values.devices]).toEqual([false, []]);
});

test("a parked question stays in the round, and its reminder waits until it is brought back", () => {
  const world = makeWorld();
  const number = world.ask("builder", "Ship?", blocking);
  world.pass(MINUTE);
  world.run(park, { number, isParked: true });
  world.pass(5 * HOUR);
  expect([world.alerts().length, world.status().questions.length]).toEqual([1, 1]);
  world.run(park, { number, isParked: false });
  expect(world.alerts()).toHaveLength(2);
});

test("asking back with a yes in it answers nothing", () => {
  const world = makeWorld();
  world.run(askBack, { number: world.ask("builder", "Ship?"), typed: vouchFor("1 yes") });
  world.turn("builder");
  expect(world.status().questions).toHaveLength(1);
});
