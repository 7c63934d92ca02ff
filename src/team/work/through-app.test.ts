import { expect, test } from "vitest";
import { makeWorld, step } from "../../../test/support/world.ts";
import { pause } from "../authority/carry-on.ts";
import { MINUTE, SECOND } from "../core/time.ts";

const TEXT = "Please review the cart.";

function inApp() {
  const world = makeWorld({ running: ["builder"] });
  const open = (more = {}) => world.start("reviewer", { kind: "desktop", appChat: "local_2", ...more });
  open();
  const call = {
    id: "c1",
    doing: "send_message",
    print: "p",
    waits: false,
    edits: [],
    send: { to: "local_2", text: TEXT },
  };
  const results = [{ call: "c1", print: "p", sent: { ok: true, token: "c1" } }];
  return {
    world,
    open,
    send: () => world.turn("builder", step("", { calls: [call] }), { kind: "results", results }),
    arrive: () =>
      world.write(
        "reviewer",
        "busy",
        { kind: "other_prompt", text: TEXT, sender: "Cart", token: null, midTurn: false },
        step(""),
      ),
    owed: () => world.team.open("assignments").map(({ member, from }) => `${member} for ${from}`),
  };
}

test.each([
  ["sender's", ["send", "arrive"]],
  ["receiver's", ["arrive", "send"]],
])("a hand-off to a chat's address in the app is followed by its text, the %s transcript first", (_first, order) => {
  const app = inApp();
  for (const next of order) app[next]();
  app.world.pass(5 * MINUTE);
  expect([app.owed(), app.world.team.open("handoffs"), app.world.posts]).toEqual([["reviewer for builder"], [], []]);
});

test("we leave it to the app to wake a closed chat with it", () => {
  const { world, open, send, arrive, owed } = inApp();
  world.close("reviewer");
  send();
  world.pass(5 * SECOND);
  open({ resume: true });
  arrive();
  world.pass(5 * MINUTE);
  expect([owed(), world.posts]).toEqual([["reviewer for builder"], []]);
});

test("if the app does not, we keep it and deliver it", () => {
  const { world, open, send } = inApp();
  world.close("reviewer");
  send();
  world.pass(5 * MINUTE);
  open({ resume: true });
  expect(world.postsTo("reviewer", "handoff")).toHaveLength(1);
});

test("our copy is called off if the app delivers its own first", () => {
  const { world, open, send, arrive, owed } = inApp();
  world.close("reviewer");
  send();
  world.pass(5 * MINUTE);
  world.run(pause, null);
  open({ resume: true });
  arrive();
  expect([owed(), world.team.open("messages")]).toEqual([["reviewer for builder"], []]);
});
