import type { Draft, Team } from "../core/draft.ts";

/** Where the project is, and where it was before. Sessions go on naming the folder that they were started in. */
export type Roots = { root: string | null; former: readonly string[] };

const isUnder = (root: string, path: string): boolean =>
  path.startsWith(root) && /^(?:[\\/]|$)/.test(path.slice(root.length));

/** Where a path of the project is now. Any other path stays as it is. */
export function relocated({ values: { places } }: Team, path: string): string {
  const { root, former } = places;
  const was = former.find((it) => isUnder(it, path));
  return root === null || was === undefined || isUnder(root, path) ? path : root + path.slice(was.length);
}

export function projectFoundAt(team: Draft, root: string): void {
  const { root: last, former } = team.values.places;
  if (last === root) return;
  team.set({ places: { root, former: last === null ? [] : [last, ...former.filter((it) => it !== root)] } });
  if (last === null) return;
  const moved = (path: string) => relocated(team, path);
  for (const { id, folder, edited } of team.open("sessions"))
    team.update("sessions", id, { folder: moved(folder), edited: edited.map(moved) });
  for (const { id, folder } of team.open("reports")) team.update("reports", id, { folder: moved(folder) });
}
