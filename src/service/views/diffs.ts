// The files of one commit of a change, and their lines.

import type { FileView, LinesView } from "../../api/desk-reads.ts";
import { type ChangedFile, type Commit, filesOf, hunksOf } from "../../project/git/diffs.ts";
import { gitBytes } from "../../project/git/run.ts";
import { imageTypeOf, LARGEST_IMAGE, type Picture } from "../../project/images.ts";
import type { DiffLine } from "../../team/core/records/mail.ts";
import { refuse } from "../../team/core/refusal.ts";
import { clipExact } from "../../team/core/text.ts";
import { numbered } from "../../writing/render/diff.ts";
import { holdsKey } from "../../writing/render/secrets.ts";
import type { Service } from "../runtime/service.ts";
import { commitInChange } from "./changes.ts";

export type InCommit = { source: string; commit: string };
export type InFile = InCommit & { path: string };

const LONGEST_QUOTED = 300;

const COMMITS_KEPT = 10;

/** A page asks for many files of one commit, and listing a large one takes git a while. A commit never changes. */
const listings = new Map<string, Promise<ChangedFile[]>>();

function listingOf(folder: string, commit: Commit): Promise<ChangedFile[]> {
  const listing = listings.get(commit.id) ?? filesOf(folder, commit);
  listings.set(commit.id, listing);
  listing.catch(() => listings.delete(commit.id));
  for (const id of [...listings.keys()].slice(0, -COMMITS_KEPT)) listings.delete(id);
  return listing;
}

export async function filesView(service: Service, { source, commit: id }: InCommit): Promise<FileView[]> {
  const { folder, commit } = await commitInChange(service, source, id);
  return (await listingOf(folder, commit)).map(({ blob: _, ...file }) => ({
    ...file,
    isImage: imageTypeOf(file.path) !== null,
  }));
}

async function fileInChange(service: Service, { source, commit: id, path }: InFile) {
  const found = await commitInChange(service, source, id);
  const files = await listingOf(found.folder, found.commit);
  return { ...found, file: files.find((it) => it.path === path) ?? refuse({ code: "not_in_change" }) };
}

export async function linesView(service: Service, wanted: InFile): Promise<LinesView> {
  const { folder, commit, file } = await fileInChange(service, wanted);
  const hunks = await hunksOf(folder, commit, file);
  const keysIn = (lines: readonly string[]) =>
    lines.flatMap((it, index) => (it[0] === "+" && holdsKey(it) ? index : []));
  return { hunks: typeof hunks === "string" ? hunks : hunks.map((hunk) => ({ ...hunk, keys: keysIn(hunk.lines) })) };
}

export async function imageInChange(service: Service, wanted: InFile): Promise<Picture | null> {
  const { folder, file } = await fileInChange(service, wanted);
  const type = imageTypeOf(file.path);
  return type ? { type, bytes: await gitBytes(folder, LARGEST_IMAGE, "cat-file", "blob", file.blob) } : null;
}

/** The line as the commit has it, whatever a page says. */
export async function lineInChange(service: Service, wanted: InFile & Pick<DiffLine, "number" | "isRemoved">) {
  const { number, isRemoved } = wanted;
  const { folder, commit, file, presenter } = await fileInChange(service, wanted);
  const hunks = await hunksOf(folder, commit, file);
  const lines = typeof hunks === "string" ? [] : hunks.flatMap(numbered);
  const found = lines.find((it) => it.number === number && (it.sign === "-") === isRemoved);
  const code = clipExact((found ?? refuse({ code: "not_in_change" })).text, LONGEST_QUOTED);
  return { presenter, source: wanted.source, line: { commit: commit.id, path: file.path, number, isRemoved, code } };
}
