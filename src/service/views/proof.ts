// What stands behind one finding of a report: a check's output, or a file as it was when it was reported.

import { createReadStream, existsSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { buffer } from "node:stream/consumers";
import { decode, realPath } from "../../project/files.ts";
import { gitBytes } from "../../project/git/run.ts";
import { imageTypeOf, LARGEST_IMAGE, type Picture } from "../../project/images.ts";
import type { FileFinding } from "../../team/core/records/work.ts";
import { withoutControls } from "../../writing/render/safe-text.ts";
import type { Service } from "../runtime/service.ts";

const SHOWN_BYTES = 2 ** 16;

/** The first `most` bytes of a file, or with `fromEnd` the last. Null if it is gone. */
async function partOf(path: string, most: number, { fromEnd = false } = {}): Promise<Buffer | null> {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats?.isFile()) return null;
  const start = fromEnd ? Math.max(stats.size - most, 0) : 0;
  return buffer(createReadStream(path, { start, end: start + most - 1 }));
}

/** Version 0.1 kept no copy of a reported file, so the file itself has to do for as long as nothing has touched it. */
function unchangedSince(at: number, path: string): string | null {
  const stats = existsSync(path) && realPath(path) === path ? statSync(path) : null;
  return stats && stats.ctimeMs <= at ? path : null;
}

async function contentOf({ project }: Service, file: FileFinding, reportedAt: number, most: number) {
  if (file.fault) return null;
  if (file.commit)
    return gitBytes(project.root, most, "cat-file", "blob", `${file.commit}:${file.path}`).catch(() => null);
  const path = file.copy ?? unchangedSince(reportedAt, resolve(project.root, file.path));
  return path ? partOf(path, most) : null;
}

export type Named = { report: string; index: number };

function findingNamed({ engine }: Service, { report, index }: Named) {
  const { findings = [], at = 0 } = engine.team.find("reports", report) ?? {};
  return { finding: findings[index], at };
}

/** Null if it is gone, or is no text. */
export async function proofText(service: Service, named: Named): Promise<string | null> {
  const { finding, at } = findingNamed(service, named);
  const isLog = finding?.kind === "check";
  const fromFile = () => (finding?.kind === "file" ? contentOf(service, finding, at, SHOWN_BYTES) : null);
  const bytes = await (isLog ? partOf(finding.log, SHOWN_BYTES, { fromEnd: true }) : fromFile());
  const text = bytes && decode(bytes);
  if (bytes === null || text === null || text.includes("\0")) return null;
  const gap = bytes.length < SHOWN_BYTES ? "" : "…";
  return withoutControls(isLog ? gap + text : text + gap);
}

export async function proofImage(service: Service, named: Named): Promise<Picture | null> {
  const { finding, at } = findingNamed(service, named);
  if (finding?.kind !== "file") return null;
  const type = imageTypeOf(finding.path);
  const bytes = type ? await contentOf(service, finding, at, LARGEST_IMAGE) : null;
  return type && bytes ? { type, bytes } : null;
}
