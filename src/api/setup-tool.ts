import type { ToolDefinition } from "./protocol.ts";

const text = { type: "string" };

/** The one tool that a link must know without a service: it is all that a project with no team offers. */
export const setupTool: ToolDefinition = {
  name: "setup",
  description:
    "Only when the user asks to set up a chief of staff (/chief:setup). Looks at the project and proposes a team charter, " +
    "which takes effect on the answers that the user then types. Without arguments it tells how setup stands.",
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
    },
  },
};
