// What a `git push` would send and overwrite, for each ref that it would change. Nothing is sent.
import { existsSync } from "node:fs";
import { resolve } from "node:path";
import type { PushCall } from "../gate/index.ts";
import { checkoutOf } from "../project/git/layout.ts";
import { trackingRefs } from "../project/git/remotes.ts";
import { entriesOf, git, linesOf, tryGit } from "../project/git/run.ts";
import { secretsIn } from "../project/git/secrets.ts";
import type { Outgoing } from "../team/core/records/questions.ts";
import { clip } from "../team/core/text.ts";
import { type Refs, type RefUpdate, refsIn, settingsFor, updatesOf } from "./refspecs.ts";

/** A session's hook is waiting, and gives the service up after 8 s. */
const NETWORK_MS = 3000;
const MOST_REFS = 20;
const MOST_COMMITS = 200;

/** `ourFiles` are the team's own, relative to the checkout. Throws if it cannot be told. */
export async function outgoingOf(push: PushCall, ourFiles: readonly string[]): Promise<Outgoing[]> {
  const { folder } = push;
  const settings = await settingsFor(push);
  const { remote } = settings;
  const pushUrl = await tryGit(folder, "remote", "get-url", "--push", "--all", "--", remote);
  const address = pushUrl.ok ? pushUrl.out : remote;
  const intoSubmodules = ["on-demand", "only"].includes(settings.all("push.recursesubmodules").at(-1) ?? "");
  if (address.includes("\n") || intoSubmodules) throw new Error("It would push to several repositories");
  const top = checkoutOf(folder) ?? folder;
  // An address that only the command names has yet to be approved, and is not contacted.
  const mayAsk = pushUrl.ok || existsSync(resolve(top, address));
  const listing = mayAsk ? await tryGit({ folder: top, limitMs: NETWORK_MS }, "ls-remote", "--", address) : null;
  const tracking = pushUrl.ok ? await trackingRefs(folder, remote) : "";
  const remembered = refsIn(tracking.replaceAll(`refs/remotes/${remote}/`, "refs/heads/"));
  const theirs = listing?.ok ? refsIn(listing.out) : remembered;
  // Of a branch that has moved on there, what we last fetched is still there. Of one that has gone, it is not.
  const fetched = new Map([...remembered].filter(([ref]) => theirs.has(ref)));
  const updates = await updatesOf(push, settings, theirs);
  if (updates.length > MOST_REFS) throw new Error(`It would change more than ${MOST_REFS} refs`);
  const isFromMemory = !listing?.ok;
  return Promise.all(
    updates.map(async (update) => {
      const change = await changeOf(top, update, [theirs, fetched], ourFiles);
      const unseen = isFromMemory && update.isForced ? { tip: "", count: null } : null;
      return { remote, address, folder: top, isFromMemory, ...change, overwrites: change.overwrites ?? unseen };
    }),
  );
}

async function changeOf(
  folder: string,
  { ref, object, isForced }: RefUpdate,
  [theirs, fetched]: readonly [Refs, Refs],
  ourFiles: readonly string[],
) {
  const old = theirs.get(ref);
  const tip = object && (await git(folder, "rev-parse", `${object}^{commit}`));
  const counted = old && tip && isForced ? await tryGit(folder, "rev-list", "--count", old, `^${tip}`) : null;
  const isLost = old && (!tip || (counted && counted.out !== "0"));
  const overwrites = isLost ? { tip: old, count: counted?.ok ? Number(counted.out) : null } : null;
  if (!tip) return { ref, tip, count: 0, commits: [], overwrites };

  // A commit that is on another of the remote's branches is still new to this one.
  const isAtHand = old && (await tryGit(folder, "cat-file", "-e", old)).ok;
  const base = isAtHand ? old : old && fetched.get(ref);
  const there = base ? [base] : [...theirs.values(), ...fetched.values()];
  const range = { folder, input: [tip, ...there.map((it) => `^${it}`)].join("\n") };
  const walk = (command: string, ...args: string[]) => git(range, command, "--ignore-missing", "--stdin", ...args);
  const [all, listed, touching] = await Promise.all([
    walk("rev-list").then(linesOf),
    walk("log", `-${MOST_COMMITS}`, "--format=%H %s"),
    walk(
      "log",
      `-${MOST_COMMITS}`,
      "--no-merges",
      "--full-history",
      "--full-diff",
      "--no-renames",
      "--name-only",
      "--format=%x00%H",
      "--",
      ...ourFiles,
    ),
  ]);
  const ours = entriesOf(touching).flatMap((entry) => {
    const [id, ...files] = linesOf(entry);
    return files.length > 0 && files.every((file) => ourFiles.includes(file)) ? id : [];
  });
  const commits = linesOf(listed).map((line) => {
    const [id = "", ...words] = line.split(" ");
    return { id, subject: clip(words.join(" "), 80), isOurs: ours.includes(id) };
  });
  const { files, isWhole } = await secretsIn(folder, all);
  const secrets = { ...(files.length > 0 && { secrets: files }), ...(!isWhole && { isPartlySearched: true }) };
  return { ref, tip, count: all.length, commits, overwrites, ...secrets };
}
