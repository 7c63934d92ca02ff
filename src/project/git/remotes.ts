// Asks a remote which commits it has. Nothing here prompts, and no ref of the repository's changes.
import { git, linesOf, tryGit } from "./run.ts";

const NETWORK_MS = 30_000;
/** A remote may have thousands of branches. Those that matter were committed to lately. */
const MOST_BRANCHES = 20;

export const remotesOf = async (folder: string): Promise<string[]> => linesOf(await git(folder, "remote"));

/** What the repository last heard of a remote's branches. It changes with every push and fetch that moves one. */
export const trackingRefs = (folder: string, remote: string): Promise<string> =>
  git(folder, "for-each-ref", "--format=%(objectname) %(refname)", `refs/remotes/${remote}/`);

/** Those of `commits` that the repository has, newest first. */
async function atHand(folder: string, commits: readonly string[]): Promise<string[]> {
  if (commits.length === 0) return [];
  const answers = await git({ folder, input: commits.join("\n"), env: NO_LAZY_FETCH }, "cat-file", "--batch-check");
  const present = linesOf(answers).flatMap((line) => /^(\w+) commit /.exec(line)?.[1] ?? []);
  if (present.length === 0) return [];
  return linesOf(await git({ folder, input: present.join("\n") }, "rev-list", "--no-walk", "--stdin"));
}

/** A partial clone would fetch each object that it is asked about. */
const NO_LAZY_FETCH = { GIT_NO_LAZY_FETCH: "1" };

/** As `containedIn`, for commits that the repository is known to have. */
async function presentIn(folder: string, present: readonly string[], tips: string): Promise<string[]> {
  if (present.length === 0) return [];
  const outside = new Set(linesOf(await git(folder, "rev-list", ...present, "--not", tips)));
  return present.filter((commit) => !outside.has(commit));
}

/** Those of `commits` that are in the history of `tips`, which are revisions or options such as `--remotes`. */
export const containedIn = async (folder: string, commits: readonly string[], tips: string): Promise<string[]> =>
  presentIn(folder, await atHand(folder, commits), tips);

export type RemoteAnswer =
  { ok: true; found: { commit: string; branch: string; isMain: boolean }[] } | { ok: false; why: string };

/**
 * Where `commits` are on a remote, given by its name or address. A commit on the remote's default branch or on
 * `mainBranch` is not listed for the other branches too.
 */
export async function findOnRemote(
  folder: string,
  remote: string,
  commits: readonly string[],
  mainBranch: string | null,
): Promise<RemoteAnswer> {
  const pushUrl = await tryGit(folder, "remote", "get-url", "--push", "--", remote);
  const [address, online] = [pushUrl.ok ? pushUrl.out : remote, { folder, limitMs: NETWORK_MS }];
  const listing = await tryGit(online, "ls-remote", "--symref", "--", address, "HEAD", "refs/heads/*");
  if (!listing.ok) return { ok: false, why: listing.error.split("\n")[0] ?? "" };
  const usual = /^ref: refs\/heads\/(.+)\tHEAD$/m.exec(listing.out)?.[1];
  const heads = [...listing.out.matchAll(/^(\w+)\trefs\/heads\/(.+)$/gm)].map(([, tip = "", branch = ""]) => ({
    tip,
    branch,
    isMain: branch === usual || branch === mainBranch,
  }));

  // Someone may have pushed on top since. Fetching by id brings just the objects.
  const present = await atHand(folder, commits);
  const containing = present.map((commit) => `--contains=${commit}`);
  const refs =
    containing.length > 0 ? linesOf(await git(folder, "for-each-ref", "--format=%(refname)", ...containing)) : [];
  const mayHaveThem = (branch: string) => refs.some((ref) => ref.endsWith(`/${branch}`));
  const tips = heads.map(({ tip }) => tip);
  const known = await atHand(folder, tips);
  const unseen = heads.filter(({ tip, branch, isMain }) => !known.includes(tip) && (isMain || mayHaveThem(branch)));
  const quietly = ["--quiet", "--no-tags", "--no-write-fetch-head", "--no-recurse-submodules", "--"];
  const fetched =
    unseen.length > 0 ? await tryGit(online, "fetch", ...quietly, address, ...unseen.map((it) => it.tip)) : null;
  const newestFirst = fetched?.ok ? await atHand(folder, tips) : known;

  const rank = ({ tip, branch, isMain }: (typeof heads)[number]) => {
    if (isMain) return -2;
    return mayHaveThem(branch) ? -1 : newestFirst.indexOf(tip);
  };
  const searched = heads.filter(({ tip }) => newestFirst.includes(tip)).sort((a, b) => rank(a) - rank(b));
  const found: (RemoteAnswer & { ok: true })["found"] = [];
  for (const { tip, branch, isMain } of searched.slice(0, MOST_BRANCHES)) {
    const wanted = present.filter((commit) => !found.some((it) => it.isMain && it.commit === commit));
    found.push(...(await presentIn(folder, wanted, tip)).map((commit) => ({ commit, branch, isMain })));
  }
  return found.length === 0 && fetched?.ok === false ? { ok: false, why: fetched.error } : { ok: true, found };
}
