// Which refs a `git push` would change, by git's own rules for its arguments and settings. Nothing is sent.
import type { PushCall } from "../gate/index.ts";
import { askGit, entriesOf, git, linesOf, tryGit } from "../project/git/run.ts";

/** Objects by the full name of their ref. */
export type Refs = ReadonlyMap<string, string>;

/** `object` is null for a deletion. */
export type RefUpdate = { ref: string; object: string | null; isForced: boolean };

export const refsIn = (listing: string): Refs =>
  new Map([...listing.matchAll(/^(\w+)\s+(refs\/[^\s^]+)$/gm)].map(([, object = "", ref = ""]) => [ref, object]));

export type PushSettings = { remote: string; branch: string | null; all(key: string): string[] };

export async function settingsFor({ folder, remote }: PushCall): Promise<PushSettings> {
  const entries = entriesOf(await git(folder, "config", "--list", "-z")).map((entry) => entry.split("\n"));
  const all = (key: string) => entries.flatMap(([name, value = "true"]) => (name === key ? value : []));
  const branch = (await askGit(folder, "symbolic-ref", "-q", "HEAD"))?.replace("refs/heads/", "") ?? null;
  const usual = [`branch.${branch}.pushremote`, "remote.pushdefault", `branch.${branch}.remote`].flatMap((key) =>
    all(key).slice(-1),
  );
  return { remote: remote ?? usual[0] ?? "origin", branch, all };
}

/** What `name` becomes under `from:to`, where each may have a `*`. */
function mapped(name: string, from: string, to: string): string | null {
  const [start = "", end] = from.split("*");
  if (end === undefined) return name === from ? to : null;
  const fits = name.length >= from.length && name.startsWith(start) && name.endsWith(end);
  return fits ? to.replace("*", () => name.slice(start.length, name.length - end.length)) : null;
}

const upstreamOf = ({ all }: PushSettings, branch: string | null): string | undefined =>
  ["upstream", "tracking"].includes(all("push.default").at(-1) ?? "")
    ? all(`branch.${branch}.merge`).at(-1)
    : undefined;

function refspecsOf(push: PushCall, settings: PushSettings): string[] {
  const { all, remote, branch } = settings;
  const named = push.refspecs.flatMap((it, index, words) => {
    if (words[index - 1] === "tag") return `refs/tags/${it}`;
    return it === "tag" && index + 1 < words.length ? [] : it;
  });
  if (push.deletes) return named.map((it) => `:${it}`);
  const given = [...named, ...(push.all ? ["refs/heads/*"] : []), ...(push.tags ? ["refs/tags/*"] : [])];
  if (given.length > 0) return given;
  const configured = all(`remote.${remote}.push`);
  if (configured.length > 0) return configured;
  return all("push.default").at(-1) === "matching"
    ? [":"]
    : [`HEAD:${upstreamOf(settings, branch) ?? `refs/heads/${branch}`}`];
}

/** Throws where git would refuse the push's arguments. */
export async function updatesOf(push: PushCall, settings: PushSettings, theirs: Refs): Promise<RefUpdate[]> {
  const { folder } = push;
  const { all, remote } = settings;
  const ours = refsIn(await git(folder, "for-each-ref", "--format=%(objectname) %(refname)"));
  const isMirror = push.mirror || all(`remote.${remote}.mirror`).at(-1) === "true";

  async function expand(refspec: string): Promise<RefUpdate[]> {
    const isForced = push.force || refspec.startsWith("+");
    const [from = "", to] = refspec.replace(/^\+/, "").split(":");
    if (from === "" && !to)
      return [...ours].flatMap(([ref, object]) =>
        ref.startsWith("refs/heads/") && theirs.has(ref) ? { ref, object, isForced } : [],
      );
    if (from.includes("*")) {
      const sent = [...ours].flatMap(([name, object]) => {
        const ref = mapped(name, from, to ?? from);
        return ref === null ? [] : { ref, object, isForced };
      });
      const isPruned = (ref: string) => mapped(ref, to ?? from, from) !== null && !sent.some((it) => it.ref === ref);
      const pruned = push.prune || isMirror ? [...theirs.keys()].filter(isPruned) : [];
      return [...sent, ...pruned.map((ref) => ({ ref, object: null, isForced }))];
    }
    const inFull = (name: string, kind = "heads") =>
      [name, `refs/${name}`, `refs/heads/${name}`, `refs/tags/${name}`].find((it) => theirs.has(it)) ??
      (name.startsWith("refs/") ? name : `refs/${kind}/${name}`);
    if (from === "") return [{ ref: inFull(to ?? ""), object: null, isForced }];
    const object = await git(folder, "rev-parse", "--verify", "--end-of-options", from);
    const named = await tryGit(folder, "rev-parse", "--verify", "--symbolic-full-name", "--end-of-options", from);
    const [source = from] = linesOf(named.out);
    if (to) return [{ ref: inFull(to, source.startsWith("refs/tags/") ? "tags" : "heads"), object, isForced }];
    if (from === "HEAD") return [{ ref: source, object, isForced }];
    // A branch that is named alone goes where the settings send it.
    const [configured] = all(`remote.${remote}.push`).flatMap((it) => {
      const [pattern = "", target = pattern] = it.replace(/^\+/, "").split(":");
      const ref = mapped(source, pattern, target);
      return ref === null ? [] : { ref, object, isForced: isForced || it.startsWith("+") };
    });
    return [configured ?? { ref: upstreamOf(settings, source.replace("refs/heads/", "")) ?? source, object, isForced }];
  }

  const updates = (await Promise.all((isMirror ? ["+refs/*"] : refspecsOf(push, settings)).map(expand))).flat();
  const followsTags = push.followsTags || all("push.followtags").at(-1) === "true";
  const tags = followsTags
    ? await tagsWithin(
        folder,
        updates.flatMap(({ object }) => object ?? []),
      )
    : [];
  const isNew = ({ ref }: RefUpdate) => !theirs.has(ref) && !updates.some((it) => it.ref === ref);
  return [...updates.filter(({ ref, object }) => theirs.get(ref) !== object), ...tags.filter(isNew)];
}

/** The annotated tags in the history of `tips`. */
async function tagsWithin(folder: string, tips: readonly string[]): Promise<RefUpdate[]> {
  if (tips.length === 0) return [];
  const format = "--format=%(if)%(*objectname)%(then)%(objectname) %(refname)%(end)";
  const listing = await git(folder, "for-each-ref", format, ...tips.map((tip) => `--merged=${tip}`), "refs/tags/");
  return [...refsIn(listing)].map(([ref, object]) => ({ ref, object, isForced: false }));
}
