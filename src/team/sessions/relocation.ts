// Follows a project that has been moved.
import type { Draft, Team } from "../core/draft.ts";

const isUnder = (root: string, path: string): boolean =>
  path.startsWith(root) && /^(?:[\\/]|$)/.test(path.slice(root.length));

/** Where a path of the project is now. Any other path stays as it is. */
export function relocated({ values: { roots } }: Team, path: string): string {
  const { root, former } = roots;
  const was = former.find((it) => isUnder(it, path));
  return root === null || was === undefined || isUnder(root, path) ? path : root + path.slice(was.length);
}

export function projectFoundAt(team: Draft, root: string): void {
  const { root: last, former } = team.values.roots;
  if (last === root) return;
  team.set({ roots: { root, former: last === null ? [] : [last, ...former.filter((it) => it !== root)] } });
  if (last === null) return;
  const moved = (path: string) => relocated(team, path);
  for (const { id, folder, edited } of team.open("sessions"))
    team.update("sessions", id, { folder: moved(folder), edited: edited.map(moved) });
  for (const { id, folder } of team.open("reports")) team.update("reports", id, { folder: moved(folder) });
}
