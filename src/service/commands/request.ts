import { refuse } from "../../team/core/refusal.ts";
import type { Rule } from "../../team/decide.ts";
import type { Block } from "../../writing/render/document.ts";
import type { Service } from "../runtime/service.ts";

/** One command, from a terminal or from the desk. */
export type Request = Service & {
  isOwner: boolean;
  /** Runs a rule with the owner's authority, or refuses. A retry of the command gets the same result. */
  asOwner<Input, Result>(rule: Rule<Input, Result>, input: Input): Result;
  docsWritten(): Promise<void>;
};

/** `raw` is text to pipe, printed in place of the blocks. */
export type Reply = { json: unknown; blocks: readonly Block[]; raw?: string; warning?: string | undefined };

export const requestOf = (
  service: Service,
  id: string,
  isOwner: boolean,
  docsWritten: Request["docsWritten"],
): Request => ({
  ...service,
  isOwner,
  asOwner: (rule, input) => (isOwner ? service.engine.run(rule, input, id) : refuse({ code: "under_session" })),
  docsWritten,
});
