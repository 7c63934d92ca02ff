import { createReadStream, existsSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { buffer } from "node:stream/consumers";
import { decode, realPath } from "../../project/files.ts";
import { tryGit } from "../../project/git/run.ts";
import type { Finding } from "../../team/core/records/work.ts";
import { withoutControls } from "../../writing/render/safe-text.ts";
import type { Service } from "../runtime/service.ts";

const SHOWN_BYTES = 2 ** 16;

async function partOf(path: string, end: "head" | "tail"): Promise<string | null> {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats?.isFile()) return null;
  const start = end === "tail" ? Math.max(stats.size - SHOWN_BYTES, 0) : 0;
  const text = decode(await buffer(createReadStream(path, { start, end: start + SHOWN_BYTES - 1 })));
  if (text.includes("\0")) return null;
  return stats.size <= SHOWN_BYTES ? text : end === "tail" ? `…${text}` : `${text}…`;
}

/** Version 0.1 kept no copy of a reported file, so the file itself has to do for as long as nothing has touched it. */
function unchangedSince(at: number, path: string): string | null {
  const stats = existsSync(path) && realPath(path) === path ? statSync(path) : null;
  return stats && stats.ctimeMs <= at ? path : null;
}

async function textOf({ project }: Service, finding: Finding, reportedAt: number): Promise<string | null> {
  if (finding.kind === "check") return partOf(finding.log, "tail");
  if (finding.kind === "review" || finding.kind === "pushed" || finding.fault) return null;
  if (finding.kind === "file" && finding.commit === null) {
    const path = finding.copy ?? unchangedSince(reportedAt, resolve(project.root, finding.path));
    return path && partOf(path, "head");
  }
  const shown =
    finding.kind === "file"
      ? ["cat-file", "blob", `${finding.commit}:${finding.path}`]
      : ["show", "--stat=80", finding.commit];
  const { ok, out } = await tryGit(project.root, ...shown);
  return ok && !out.includes("\0") ? out.slice(0, SHOWN_BYTES) : null;
}

/** What stands behind one finding of a report: the commit, the file or the check's output. Null if it is gone, or is no text. */
export async function proofDetail(service: Service, report: string, index: number): Promise<string | null> {
  const found = service.engine.team.find("reports", report);
  const finding = found?.findings[index];
  const text = found && finding ? await textOf(service, finding, found.at) : null;
  return text === null ? null : withoutControls(text);
}
