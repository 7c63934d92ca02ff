// The files of one commit of a change, and their lines.

import type { FileView, HunkView } from "../../api/desk-reads.ts";
import { filesOf, hunksOf } from "../../project/git/diffs.ts";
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

export async function filesView(service: Service, { source, commit: id }: InCommit): Promise<FileView[]> {
  const { folder, commit } = await commitInChange(service, source, id);
  return (await filesOf(folder, commit)).map(({ blob: _, ...file }) => ({
    ...file,
    isImage: imageTypeOf(file.path) !== null,
  }));
}

async function fileInChange(service: Service, { source, commit: id, path }: InFile) {
  const found = await commitInChange(service, source, id);
  const files = await filesOf(found.folder, found.commit);
  return { ...found, file: files.find((it) => it.path === path) ?? refuse({ code: "not_in_change" }) };
}

/** Null if it cannot be shown, as when it is too large. */
export async function hunksView(service: Service, wanted: InFile): Promise<HunkView[] | null> {
  const { folder, commit, file } = await fileInChange(service, wanted);
  const hunks = await hunksOf(folder, commit, file);
  const keysIn = (lines: readonly string[]) =>
    lines.flatMap((it, index) => (it[0] === "+" && holdsKey(it) ? index : []));
  return hunks?.map((hunk) => ({ ...hunk, keys: keysIn(hunk.lines) })) ?? null;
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
  const lines = (await hunksOf(folder, commit, file))?.flatMap(numbered);
  const found = lines?.find((it) => it.number === number && (it.sign === "-") === isRemoved);
  const code = clipExact((found ?? refuse({ code: "not_in_change" })).text, LONGEST_QUOTED);
  return { presenter, line: { commit: commit.id, path: file.path, number, isRemoved, code } };
}
