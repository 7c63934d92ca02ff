// The moments at which a session waits for the service, and what the service can say.
import type { Where } from "../gate/index.ts";
import type { Asked } from "../team/core/records/questions.ts";

/** A tool call that a session is about to make. */
export type ToolUse = {
  tool: string;
  input: Record<string, unknown>;
  folder: string;
  /** The exact command, or else the arguments. The owner is shown this, and a grant is compared with it. */
  text: string;
  /** The files and folders that the arguments name, other than inside a command. */
  paths: readonly string[];
} & (
  | { kind: "command"; shell: Where["shell"] }
  | { kind: "edit"; file: string | null }
  /** It looks at this computer's files or at the session's own state, and changes nothing. */
  | { kind: "read" }
  | { kind: "team_tool" }
  /** A dialog in which the model asks its user. */
  | { kind: "questions"; questions: readonly Omit<Asked, "blocks">[] }
  /** To another session. */
  | { kind: "message"; to: string }
  | { kind: "other" }
);

export type Hook = {
  session: string;
  /** The id of the subagent whose hook this is. Its parent never sees what it is told. */
  subagent: string | null;
  /** The size of the model's context and the permission mode, where the hook tells them. */
  window: number | null;
  mode: string | null;
} & (
  | {
      kind: "prompt";
      /**
       * A hook is not told who sent a prompt, and only a `bare` one may be the owner's. A `task` is what another
       * session started this one with, and a `notice` is the product's own.
       */
      form: "bare" | "mail" | "task" | "notice";
      /** Without the product's wrapping, or what a host added to it. */
      text: string;
      /** As the model sees it, which may name a sender. */
      shown: string;
      /** Its parts, if it has the form of mail from other sessions. Otherwise empty. */
      mail: readonly string[];
      /** Tools whose calls do not all meet a hook in this session. */
      unhookedTools: readonly string[];
    }
  | { kind: "compacted" }
  /** `callId` is the call's id in the transcript. */
  | { kind: "tool_call"; use: ToolUse; callId: string }
  /** The product asks its user whether a call may run. `print` is that of the call, and `id` makes a repeat safe. */
  | { kind: "permission_dialog"; use: ToolUse; print: string; id: string | undefined }
  /** The product's own judgement has refused a call, without asking its user. */
  | { kind: "refused"; use: ToolUse; reason: string }
  | { kind: "turn_ended"; said: string }
  | { kind: "other" }
);

export type HookOf<Kind extends Hook["kind"]> = Extract<Hook, { kind: Kind }>;

/** An empty one has no opinion, and the product then goes by its own rules. */
export type HookReply = {
  /** Added to what the model sees. */
  context?: string | undefined;
  /** Shown to the owner, in the session's window. */
  notice?: string | undefined;
  decision?: { permission: "allow" | "deny" | "ask"; reason?: string } | undefined;
  /** Answers the product's own permission dialog. */
  dialog?: { behavior: "allow" } | { behavior: "deny"; message: string } | undefined;
  /** Renames the session. */
  title?: string | undefined;
  /** Sends a message to this address, in place of the one that the model gave. */
  sendTo?: string | undefined;
};
