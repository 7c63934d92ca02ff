// What the service has established about a commit. Facts only accumulate, and a newer commit takes none from an older one.
import * as z from "zod";
import { Condition } from "./charter.ts";
import { flag, list, listOrEmpty, ofKind, orNull, time } from "./fields.ts";

export const ReviewVerdict = z.enum(["PASS", "FIX", "STOP"]);

/** `remote` is a remote's name or, for a push to an address, that address. */
export const RemoteBranch = z.object({ remote: z.string(), branch: z.string() });
export type RemoteBranch = z.infer<typeof RemoteBranch>;

const [at, by, report] = [time, z.string(), z.string()];

export const Fact = z.discriminatedUnion("kind", [
  /**
   * A command of this member's made it. There are several if their commands could not be told apart, or if one
   * amended another's. It `replaces` its earlier versions. `change` is what a rebase keeps of a commit: its author's time and its subject.
   */
  ofKind("made", { at, by: list(by), change: z.string().default(""), replaces: listOrEmpty(z.string()) }),
  /** A member reported it as its own work. */
  ofKind("reported", { at, by, report }),
  /** `tests` is how many passed, where the output says. */
  ofKind("checked", { at, report, name: z.string(), passed: z.boolean(), tests: orNull(z.number()) }),
  ofKind("reviewed", { at, by, report, verdict: ReviewVerdict, lostSubagent: flag }),
  /** A permission's conditions kept it from being pushed, and a member was told to get what it lacks. */
  ofKind("proof_wanted", { at, lacks: list(Condition) }),
  ofKind("pushed", { at, ...RemoteBranch.shape }),
  /** It seems to have been pushed, but the remote could not be asked. */
  ofKind("push_unknown", { at, why: z.string() }),
]);
export type Fact = z.infer<typeof Fact>;

/** Its id is the commit's. For work that has no commit, it is the id of that work's report. */
export const Facts = z.object({ id: z.string(), all: listOrEmpty(Fact) });
export type Facts = z.infer<typeof Facts>;
