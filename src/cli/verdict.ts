import type { Output } from "../api/protocol.ts";
import type { Where } from "../gate/index.ts";
import { gatedActs, whereIn } from "../policy/judge.ts";
import { readPolicyFile } from "../policy/policy-file.ts";
import { findTeam, homeOf } from "../project/locate.ts";
import { defaultSettings } from "../team/core/default-settings.ts";
import { checkText } from "../team/core/text.ts";
import { describeActs } from "../writing/owner/gate.ts";
import { bullets, paragraph, render } from "../writing/render/document.ts";
import { language as localLanguage, says } from "./terminal.ts";

/** Whether a command would need the owner, under the project's charter if it has one. It runs nothing and starts no service. */
export function explainVerdict(folder: string, command: string, shell: Where["shell"]): Output {
  const project = findTeam(folder);
  const policy = (project && readPolicyFile(project)) ?? { ...defaultSettings, language: localLanguage };
  const acts = gatedActs(checkText("command", command), whereIn(project ?? homeOf(folder), folder, shell), policy);
  const reason = describeActs(acts, policy.language);
  const details = acts.map(({ kind, words }) => `${kind}: ${words.join(" ")}`);
  return {
    json: { gated: acts.length > 0, kind: acts[0]?.kind ?? null, reason, acts },
    text: render(
      [paragraph(acts.length > 0 ? `${says.gated} ${reason}` : reason), bullets(details)],
      "terminal",
      defaultSettings.mark,
    ),
  };
}
