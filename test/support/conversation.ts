// A builder, a reviewer and a chief in this process, for the tests of what the owner reads and the chief is woken for.
import { call, MINUTE, say, startInProcess, team } from "../fake/index.ts";

export const bash = (command: string) => call("Bash", { command });

export async function startConversation(settings = {}) {
  const rig = await startInProcess();
  await rig.git("clone", "-q", "--bare", ".", "../remote.git");
  await rig.git("remote", "add", "origin", "../remote.git");
  const names = ["builder", "reviewer"];
  const [builder, reviewer, chief] = await rig.team(names, [...names, "chief-of-staff"], settings);
  // A session is briefed with its first prompt.
  await chief.type("hello");
  await rig.settle();

  /** The owner's words go through the chief to the builder, which then plays `steps`. */
  async function relay(words: string, ...steps) {
    rig.model.on(chief, words, team("relay", { to: "builder" }), say("Sent to builder."));
    rig.model.on(builder, words, ...steps);
    await chief.type(words);
    await rig.pass(MINUTE / 2);
  }

  /** The builder commits a step and the reviewer passes it, after which the builder plays `landing`. */
  async function buildAndPass(name: string, { notes = [], landing = [say("Merged.")] } = {}) {
    const proof = [{ commit: "HEAD" }];
    const verdict = team("report", { summary: `${name} is right`, verdict: "PASS", proof, notes, next: "builder" });
    rig.model.on(reviewer, `Made ${name}`, verdict, say("Passed."));
    rig.model.on(builder, `${name} is right`, ...landing);
    await relay(
      `please make ${name}`,
      bash(`touch ${name} && git add ${name} && git commit -qm "Add ${name}"`),
      team("report", { summary: `Made ${name}`, proof, next: "reviewer" }),
      say("It is with the reviewer."),
    );
  }

  return {
    rig,
    builder,
    reviewer,
    chief,
    relay,
    buildAndPass,
    /** What the chief was woken with. */
    wakeUps: () => rig.model.turnsOf(chief).flatMap(({ news }) => (/^\[M\d+ digest\]/.test(news) ? news : [])),
  };
}
