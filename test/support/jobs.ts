// Members of a `makeWorld` team that work on their jobs.
import { step } from "./world.ts";

const END = [step("Noted.", { last: true }), { kind: "turn_ended" }];

/** The member reads its mail, does `act` in the middle of that turn, and ends it. */
export function inTurn(world, name: string, act = () => {}) {
  const mail = world.session(name).inbox.splice(0);
  world.write(name, "busy", ...mail.map((post, index) => ({ kind: "our_post", post, midTurn: index > 0 })), step(""));
  const result = act();
  world.write(name, "idle", ...END);
  return result;
}

export const build = (world, commit: string, more = {}, name = "builder") =>
  inTurn(world, name, () => world.report(name, { commit, ...more }));

export const review = (world, commit: string, verdict = "PASS") =>
  inTurn(world, "reviewer", () => world.report("reviewer", { commit, verdict }));

/** From the job's arrival until its author has read the PASS. */
export function finish(world, commit: string, name = "builder") {
  build(world, commit, {}, name);
  review(world, commit);
  inTurn(world, name);
}

/** The jobs that have been posted to a member, in order. */
export const handedTo = (world, name: string): string[] =>
  world
    .postsTo(name, "job")
    .flatMap(({ letters }) => letters.flatMap(({ content }) => (content.kind === "job" ? content.job : [])));
