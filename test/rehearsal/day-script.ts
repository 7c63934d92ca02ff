// The models' parts in a scripted day. The chief adds no words of its own and drops none of ours, so the chat's length is ours.
import { call, say, team } from "../../src/stage/steps.ts";

export const ORDER = "get the builder to fix the rounding, then have it reviewed and pushed.";
export const THREE_THINGS =
  "three things for the builder, in this order, each reviewed and pushed before the next: 1. a discount, ask me what kind 2. a json flag 3. the README.";
export const FOR_REVIEWER = "and reviewer: be strict about tests";
export const STOP_ASKING = "and stop asking me about pushes, if the reviewer passed it just push";

const FOR_THE_WEEK = { dailyBudget: "$20", recapAt: "18:00", assumeAfter: "1 day", updates: "blockers" };

const bash = (command: string) => call("Bash", { command });
const head = [{ commit: "HEAD" }, { check: "test" }];

/**
 * Each cue in what is new adds its moves. A move may be a function of the request, which gives further moves. The owner's
 * words are quoted again later, so they are cues just `once`.
 */
function part(always, once) {
  const [moves, unplayed] = [[], new Set(once)];
  return (request) => {
    for (const scene of [...always, ...unplayed]) {
      const [cue, more] = scene;
      if (!request.news.includes(cue)) continue;
      moves.push(...more);
      unplayed.delete(scene);
    }
    const spoken = [];
    while (moves.length > 0) {
      const move = moves.shift();
      if (typeof move === "function") moves.unshift(...move(request));
      else if ("text" in move) spoken.push(move.text);
      else return move;
    }
    return say(spoken.join("\n") || "Noted.");
  };
}

function chief() {
  const passOn = ({ result }) => [say(result.split("\n---\n")[0].replace(/^The words that went begin: .*\n.*\n/, ""))];
  const use = (tool: string, input = {}) => [team(tool, input), passOn];
  const belowTheLine = ({ news }) => [say(/\n---\n(.*?)(?:<\/cross-session-message>|M\d+ is news)/s.exec(news)[1])];
  return part(
    [
      ["digest]", [belowTheLine]],
      ["records these answers", [({ news }) => [say(news.match(/^Question \d+ is answered.*/gm).join("\n"))]]],
    ],
    [
      [`${ORDER} between`, use("job", { to: "builder", excerpt: ORDER })],
      ["both obviously. fix them now", use("answer", { number: 1, also: [2] })],
      [`4 yes. ${STOP_ASKING}`, use("act", { action: "allow", kind: "push", when: "reviewed", excerpt: STOP_ASKING })],
      [
        `${THREE_THINGS} ${FOR_REVIEWER}`,
        [
          team("relay", { to: "reviewer", excerpt: FOR_REVIEWER }),
          ...use("job", { to: "builder", excerpt: THREE_THINGS, inOrder: true }),
        ],
      ],
      ["fixed amount only", use("answer", { number: 6 })],
      ["wait no, make it percent only", use("answer", { number: 6 })],
      ["what happened while I was away?", use("status", { view: "recap" })],
      ["stop everything!!", [say("Everyone has stopped.")]],
      ["大家可以繼續", use("act", { action: "carry_on" })],
      ["remember that for good", use("act", { action: "allow" })],
      ["start a tester too", [...use("status", { view: "cost" }), ...use("act", { action: "start", name: "tester" })]],
      ["stop those giant status dumps", use("act", { action: "set", settings: FOR_THE_WEEK })],
    ],
  );
}

function builder() {
  const build = (name: string) => [
    bash(`echo "${name}" >> CHANGES && git add CHANGES && git commit -qm "Add ${name}"`),
    team("report", { summary: `Added ${name}.`, proof: head, next: "reviewer" }),
    say(`I added ${name}, and it is with the reviewer.`),
  ];
  const afterPush = ({ result }) =>
    result.includes("main -> main")
      ? [team("report", { summary: "Pushed.", proof: [{ pushed: "HEAD" }] }), say("Pushed.")]
      : [say("The push is waiting for your approval.")];
  const push = [bash("git push origin main"), afterPush];
  const question = { question: "What kind of discount?", recommended: "A percentage", blocks: "the discount" };
  return part(
    [
      ["Verdict: PASS", push],
      ["[Approved.", push],
    ],
    [
      [ORDER, build("fair rounding")],
      ["both obviously", build("both of the reviewer's suggestions")],
      ["Job J3.", [team("ask", question), say("I have asked what kind of discount, and am waiting for your answer.")]],
      ["fixed amount only", [say("Got it.")]],
      ["make it percent only", build("the discount")],
      ["Job J4.", build("a json flag")],
      ["Job J5.", build("the README")],
    ],
  );
}

function reviewer() {
  const notes = ["Reject zero people.", "Say who pays the odd cent."];
  const pass = () => [
    team("report", {
      summary: "It works.",
      verdict: "PASS",
      proof: [head[0]],
      notes: notes.splice(0),
      next: "builder",
    }),
    say("Passed."),
  ];
  return part([["hands this to you", [pass]]], [[FOR_REVIEWER, [say("Understood.")]]]);
}

export function dayScript() {
  const parts = { "chief-of-staff": chief(), builder: builder(), reviewer: reviewer() };
  return (request) => parts[request.member](request);
}
