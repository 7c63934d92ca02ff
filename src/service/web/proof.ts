import { createReadStream, realpathSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { buffer } from "node:stream/consumers";
import { decode } from "../../project/files.ts";
import { git } from "../../project/git.ts";
import { belongsTo } from "../../project/locate.ts";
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
  if (finding.kind === "review" || finding.fault) return null;
  if (finding.kind === "commit") {
    const { ok, out } = await git(
      project.root,
      "-c",
      "core.quotePath=false",
      "show",
      "--stat=80",
      "--no-show-signature",
      finding.commit,
    );
    return ok ? out.slice(0, SHOWN_BYTES) : null;
  }
  // Since the report, the file may have become a link to somewhere else.
  const path = resolve(project.root, finding.path);
  return statSync(path, { throwIfNoEntry: false }) && belongsTo(project, realpathSync(path))
    ? partOf(path, "head")
    : null;
}

/** What stands behind one finding of a report: the commit, the file or the check's output. Null if it is gone, or is no text. */
export async function proofDetail(service: Service, report: string, index: number): Promise<string | null> {
  const finding = service.engine.team.find("reports", report)?.findings[index];
  const text = finding ? await textOf(service, finding) : null;
  return text === null ? null : withoutControls(text);
}
