// A file as proof is what it was when it was reported: in the report's commit, or else a copy that we keep.

import { createReadStream, existsSync, mkdirSync, statSync, writeFileSync } from "node:fs";
import { extname, isAbsolute, join, relative, resolve, sep } from "node:path";
import { buffer } from "node:stream/consumers";
import { isInside, keepNewest, realPath } from "../../project/files.ts";
import { sizeInCommit } from "../../project/git/commits.ts";
import { checkoutOf } from "../../project/git/layout.ts";
import { belongsTo, type Project } from "../../project/locate.ts";
import { sha256 } from "../../project/sha256.ts";
import type { FileFinding } from "../../team/core/records/work.ts";

const COPIED_BYTES = 8 * 2 ** 20;
const KEPT_COPIES = { files: 500, bytes: 256 * 2 ** 20 };

/** `folder` is the reporter's. A review's file is the one on disk, even if the commit has one of that name. */
type Whereabouts = { folder: string; commit: string | null; prefersDisk: boolean };

export async function findFile(project: Project, given: string, where: Whereabouts): Promise<FileFinding> {
  const missing = { kind: "file", path: given, commit: null, copy: null, fault: "missing" } as const;
  if (given.includes("\0")) return missing;
  const top = (existsSync(where.folder) && (checkoutOf(where.folder) ?? project.root)) || where.folder;
  const paths = [where.folder, top].map((base) => resolve(base, given));
  const inCommit = async () => (where.commit ? fromCommit(project, where.commit, top, paths) : null);
  const onDisk = () => fromDisk(project, given, paths);
  const [first, second] = where.prefersDisk ? [onDisk, inCommit] : [inCommit, onDisk];
  const found = (await first()) ?? (await second());
  return found ? { ...missing, ...found } : missing;
}

async function fromCommit({ root }: Project, commit: string, top: string, paths: readonly string[]) {
  for (const full of paths.filter((it) => it !== top && isInside(top, it))) {
    const path = relative(top, full).replaceAll(sep, "/");
    const size = await sizeInCommit(root, commit, path);
    if (size !== null) return { path, commit, fault: size === 0 ? ("empty" as const) : null };
  }
  return null;
}

async function fromDisk(
  project: Project,
  given: string,
  paths: readonly string[],
): Promise<Partial<FileFinding> | null> {
  const [real] = paths.filter((it) => existsSync(it)).map(realPath);
  if (!real) return null;
  if (!belongsTo(project, real) || (project.gitDir && isInside(project.gitDir, real))) return { fault: "outside" };
  const stats = statSync(real);
  if (!stats.isFile()) return null;
  const path = isInside(project.root, real) ? relative(project.root, real) : isAbsolute(given) ? real : given;
  return stats.size === 0 ? { path, fault: "empty" } : { path, copy: await keepCopy(project, real), fault: null };
}

async function keepCopy({ stateDir }: Project, file: string): Promise<string> {
  const bytes = await buffer(createReadStream(file, { end: COPIED_BYTES - 1 }));
  const folder = join(stateDir, "files");
  const ending = /^\.\w{1,8}$/.test(extname(file)) ? extname(file) : "";
  const copy = join(folder, sha256(bytes).slice(0, 16) + ending);
  mkdirSync(folder, { recursive: true });
  writeFileSync(copy, bytes);
  keepNewest(folder, KEPT_COPIES);
  return copy;
}
