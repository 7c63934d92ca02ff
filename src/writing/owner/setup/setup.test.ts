import stringWidth from "fast-string-width";
import { describe, expect, test } from "vitest";
import { Part } from "../../../team/core/records/setup.ts";
import { answerProposal } from "../../../team/setup/proposal.ts";
import { propose } from "../../../team/setup/survey.ts";
import { render } from "../../render/document.ts";
import { setupPhrases } from "./phrases.ts";
import { newcomer, reviewTeam, roundBlocks } from "./setup.ts";

const running = ["builder", "reviewer"].map((name) => ({ id: name, name, model: "claude-sonnet-4-5", heardFrom: [] }));

const proposed = (language, sessions = running, restarts = "owner") =>
  propose(
    {
      sessions,
      namesElsewhere: [],
      docs: [],
      git: { branch: "main" },
      testCommand: "npm test",
      installCommand: "npm ci",
    },
    { language, restarts, fallback: reviewTeam(language) },
    newcomer(language),
  );

describe.each(["en", "zh-TW"])("in %s", (language) => {
  test.each([
    ["two running sessions", running, "owner"],
    ["no sessions", [], "chief"],
  ])("the round for %s leaves two lines of a screen for the folder and the prompt", (_, sessions, restarts) => {
    const blocks = roundBlocks(proposed(language, sessions, restarts), { proposed: Part.options });
    for (const medium of ["terminal", "chat"]) {
      const lines = render(blocks, medium, "🔴").split("\n");
      expect(lines.filter((it) => it.startsWith("🔴"))).toHaveLength(7);
      expect(lines.filter((it) => stringWidth(it) > 80)).toEqual([]);
      expect(lines.length).toBeLessThanOrEqual(22);
    }
  });

  test("every example that we give can be read", () => {
    const { howTo, examples } = setupPhrases[language];
    const quoted = [howTo, ...Object.values(examples)].join().match(/(?<=[ ,]")[^",]+(?=")|(?<=「)[^」]+/g);
    expect(quoted.length).toBeGreaterThan(12);
    expect(quoted.filter((it) => !answerProposal(proposed(language), it, newcomer(language)).isAllRead)).toEqual([]);
  });
});

test("after a reply only what changed or was unclear is shown again", () => {
  const outcome = answerProposal(proposed("en"), "don't commit anything. 2 what?", newcomer("en"));
  expect(render(roundBlocks(outcome.proposal, outcome), "terminal", "🔴").split(/\n+/)).toEqual([
    "Changed: commit nothing.",
    '🔴 2. Call the chief of staff, whom you talk to, "chief-of-staff"?',
    '   - To change it, say for example "call the chief boss"',
    'Say "yes" to accept what is left (1, 2, 3, 4, 5, 6, 7), or what else to change.',
  ]);
});
