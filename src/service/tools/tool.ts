import * as z from "zod";
import type { ToolDefinition } from "../../api/protocol.ts";
import type { Session } from "../../team/core/records/sessions.ts";
import type { Rule } from "../../team/decide.ts";
import type { Block } from "../../writing/render/document.ts";
import { parseArguments } from "../commands/arguments.ts";
import type { Patience } from "../observe/observer.ts";
import type { Service } from "../runtime/service.ts";

/** One call of a tool. `session` comes from the link's connection, so no tool has a "from" argument. */
export type Use = {
  service: Service;
  session: Session;
  /** Runs the call's one rule. A retry of the call gets the same result. */
  run<Input, Result>(rule: Rule<Input, Result>, input: Input): Result;
  /** Waits until all that the owner typed before this call has been read. Returns whether it has. */
  catchUp(wait?: Partial<Patience>): Promise<boolean>;
  /** Waits until setup has written our two files and tried its commit. */
  setUp(): Promise<void>;
  chat(blocks: readonly Block[]): string;
};

export type Tool = { definition: ToolDefinition; call(use: Use, args: unknown): Promise<string> | string };

/** Models often send a number as a string. */
export const questionNumber = z.coerce.number().int().positive();

/** An agent may move a long result to a file unless the tool says how long it may be. */
const LONGEST_RESULT = 500_000;

/** A schema is in every request of every member. It says what to send, and leaves out what is only checked or put up with. */
function shorten(schema: z.core.JSONSchema.BaseSchema): void {
  for (const check of ["maximum", "exclusiveMinimum", "maxItems", "maxLength", "propertyNames", "additionalProperties"])
    delete schema[check];
  const [wanted, orNull] = schema.anyOf ?? [];
  if (schema.anyOf?.length !== 2 || orNull?.type !== "null") return;
  delete schema.anyOf;
  Object.assign(schema, wanted);
}

export function tool<Shape extends z.ZodRawShape>(
  name: string,
  description: string,
  shape: Shape,
  call: (use: Use, args: z.infer<z.ZodObject<Shape>>) => Promise<string> | string,
): Tool {
  // Strict, so that text passed under a name of the model's own invention is refused and not dropped.
  const schema = z.strictObject(shape);
  const { $schema: _, ...inputSchema } = z.toJSONSchema(schema, { override: ({ jsonSchema }) => shorten(jsonSchema) });
  return {
    definition: { name, description, inputSchema, _meta: { "anthropic/maxResultSizeChars": LONGEST_RESULT } },
    call: (use, args) => call(use, parseArguments(schema, args)),
  };
}
