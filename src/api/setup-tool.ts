import type { ToolDefinition } from "./protocol.ts";

const text = { type: "string" };
const flag = { type: "boolean" };

/** The one tool that a link must know without a service: it is all that a project with no team offers. */
export const setupTool: ToolDefinition = {
  name: "setup",
  description:
    "Only when the user asks to set up a chief of staff (/chief:setup). Looks at the project and proposes a team charter, " +
    "which takes effect on the answers that the user then types. Pass only what is to change. Without arguments it tells how setup stands.",
  inputSchema: {
    type: "object",
    properties: {
      members: {
        type: "array",
        items: {
          type: "object",
          properties: { name: text, job: text, model: text, session: text },
          required: ["name"],
        },
      },
      chief: text,
      restarts: { enum: ["owner", "chief"] },
      language: { enum: ["en", "zh-TW"] },
      permissions: {
        type: "array",
        items: { type: "object", properties: { sentence: text, kind: text, when: text }, required: ["sentence"] },
        description: "kind: a gate kind to let through. when: reviewed, tested",
      },
      notify: { type: "array", items: { enum: ["finished", "blocked", "restart", "risk"] } },
      desk: flag,
      commit: flag,
      tell: flag,
      tests: { ...text, description: "The command; empty for none" },
      resume: flag,
      gate: { ...text, description: "all, none, or some of: push publish deploy install delete database account" },
    },
  },
};
