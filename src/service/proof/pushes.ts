// Establishes that commits are pushed, by asking the remotes themselves.
import { containedIn, findOnRemote, remotesOf, trackingRefs } from "../../project/git/remotes.ts";
import type { Claim, Finding } from "../../team/core/records/work.ts";
import { clip } from "../../team/core/text.ts";
import { hasPushFact, remotesSeen, type Sighting } from "../../team/work/pushes.ts";
import { maskSecrets } from "../../writing/render/secrets.ts";
import type { Service } from "../runtime/service.ts";

/** An address may hold a name and a token. */
const withoutLogin = (text: string): string => text.replace(/(?<=:\/\/)[^/@\s]+@/g, "");

/** `why` is set if the remote could not be asked. */
async function ask({ project, engine }: Service, remote: string, commits: readonly string[]) {
  const answer = await findOnRemote(project.root, remote, commits, engine.team.charter.settings.branch);
  const found: Sighting[] = answer.ok ? answer.found.map((it) => ({ ...it, remote: withoutLogin(remote) })) : [];
  return { found, why: answer.ok ? null : clip(maskSecrets(withoutLogin(answer.why)), 200) };
}

/** For each remote, what git's own record said when it was last asked. */
const lastAsked = new WeakMap<Service, Map<string, string>>();

/** With no `targets` a push named no remote, and all are asked. With null, only those whose record has moved. */
export async function lookAtRemotes(service: Service, targets: readonly string[] | null): Promise<void> {
  const { project, engine } = service;
  const commits = engine.team.values.awaitingPush;
  if (!project.gitDir || commits.length === 0) return;
  const records = lastAsked.get(service) ?? new Map<string, string>();
  lastAsked.set(service, records);
  const named = await remotesOf(project.root);
  for (const remote of targets?.length ? targets : named) {
    const isNamed = named.includes(remote);
    const seemPushed = isNamed ? await containedIn(project.root, commits, `--remotes=${remote}`) : [];
    const record = seemPushed.length > 0 ? await trackingRefs(project.root, remote) : "";
    const hasMoved = seemPushed.length > 0 && record !== records.get(remote);
    if (targets === null && !hasMoved && seemPushed.every((commit) => hasPushFact(engine.team, commit))) continue;
    records.set(remote, record);
    const { found, why } = await ask(service, remote, commits);
    engine.run(remotesSeen, { found, unknown: why === null ? [] : seemPushed.map((commit) => ({ commit, why })) });
  }
}

/** For a report's claim. What was true of an earlier push counts for nothing here: the remotes are asked now. */
export async function findPushed(service: Service, { id, revision }: Claim & { kind: "pushed" }): Promise<Finding> {
  const { project, engine } = service;
  if (id === null) return { kind: "pushed", commit: revision, on: [], why: null, fault: "missing" };
  const [latest, ...earlier] = engine.team.values.pushedTo;
  // The others too, since a merge that is pushed takes the work in it along.
  const commits = [...new Set([id, ...engine.team.values.awaitingPush])];
  const likely = new Set([...(await remotesOf(project.root)), ...(latest ? [latest] : [])]);
  const answers = await Promise.all(
    [...new Set([...likely, ...earlier])].map((remote) => ask(service, remote, commits)),
  );
  const all = answers.flatMap((answer) => answer.found);
  const found = all.filter(({ commit }) => commit === id);
  // An earlier push may have named a remote that never was, and its silence leaves nothing in doubt.
  const silent = answers.slice(0, likely.size).find((answer) => answer.why !== null);
  const why = found.length > 0 ? null : (silent?.why ?? null);
  engine.run(remotesSeen, { found: all, unknown: why === null ? [] : [{ commit: id, why }] });
  const fault = found.length > 0 ? null : why === null ? "not_there" : "unknown";
  return { kind: "pushed", commit: id, on: found.map(({ remote, branch }) => ({ remote, branch })), why, fault };
}
