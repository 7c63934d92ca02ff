import { statSync } from "node:fs";
import { basename, resolve } from "node:path";
import type { Output } from "../api/protocol.ts";
import { tokensIn } from "../claude/transcript/charges.ts";
import { glanceAt } from "../claude/transcript/transcript.ts";
import { defaultSettings } from "../team/core/default-settings.ts";
import { conditionOfTranscript } from "../team/owner/status.ts";
import { needsRestart, type RestartReason } from "../team/recovery/restart-reasons.ts";
import { peekBlocks } from "../writing/owner/sessions.ts";
import { sessionJson } from "../writing/owner/status-json.ts";
import { render } from "../writing/render/document.ts";
import { hasColour, language, says } from "./terminal.ts";

/** A transcript by itself, with no team and no process to look at. */
export function peekAtFile(folder: string, given: string): Output {
  const path = [resolve(folder, given), resolve(given)].find((it) => statSync(it, { throwIfNoEntry: false })?.isFile());
  if (!path) throw new Error(says.noFile(given));
  const { progress, lastLines, title } = glanceAt(path);
  const condition = conditionOfTranscript(progress);
  const stop = condition.state === "stopped" ? condition.reason : undefined;
  const isLarge = (progress.tokens ?? 0) > defaultSettings.restartAtTokens;
  const restart: RestartReason | null = needsRestart(stop) ? stop : isLarge ? "size" : null;
  const view = {
    name: title ?? basename(path, ".jsonl"),
    condition,
    progress,
    session: null,
    restart,
  };
  const text = render(peekBlocks(view, lastLines, language), hasColour ? "colour" : "terminal", defaultSettings.mark);
  return { json: { ...sessionJson(view, language), lastLines, usage: tokensIn(path) }, text };
}
