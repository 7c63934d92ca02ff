import { createReadStream, statSync } from "node:fs";
import { buffer } from "node:stream/consumers";
import { decode } from "../../project/files.ts";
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

async function textOf({ project }: Service, finding: Finding): Promise<string | null> {
  if (finding.kind === "check") return partOf(finding.log, "tail");
  if (finding.kind === "review" || finding.kind === "pushed" || finding.fault) return null;
  if (finding.kind === "file" && finding.commit === null) return finding.copy && partOf(finding.copy, "head");
  const shown =
    finding.kind === "file"
      ? ["cat-file", "blob", `${finding.commit}:${finding.path}`]
      : ["show", "--stat=80", finding.commit];
  const { ok, out } = await tryGit(project.root, ...shown);
  return ok && !out.includes("\0") ? out.slice(0, SHOWN_BYTES) : null;
}

/** What stands behind one finding of a report: the commit, the file or the check's output. Null if it is gone, or is no text. */
export async function proofDetail(service: Service, report: string, index: number): Promise<string | null> {
  const finding = service.engine.team.find("reports", report)?.findings[index];
  const text = finding ? await textOf(service, finding) : null;
  return text === null ? null : withoutControls(text);
}
