import type { Output } from "../api/protocol.ts";
import type { Where } from "../gate/index.ts";
import { gatedActs } from "../policy/judge.ts";
import { readPolicyFile } from "../policy/policy-file.ts";
import { findTeam, homeOf } from "../project/locate.ts";
import { defaultSettings } from "../team/core/default-settings.ts";
import { checkText } from "../team/core/text.ts";
import { describeActs } from "../writing/owner/authority/gate.ts";
import { bullets, paragraph, render } from "../writing/render/document.ts";
import { language as localLanguage, says } from "./terminal.ts";

const MOST_SHOWN = 20;

/** Whether a command would need the owner, under the project's charter if it has one. It starts no service. */
export async function explainVerdict(folder: string, command: string, shell: Where["shell"]): Promise<Output> {
  const project = findTeam(folder);
  const policy = (project && readPolicyFile(project)) ?? { ...defaultSettings, language: localLanguage };
  const text = checkText("command", command);
  const { acts, loses } = await gatedActs({ text, folder, shell }, project ?? homeOf(folder), policy);
  const reason = describeActs(acts, policy.language);
  const details = acts.map(({ kind, words }) => `${kind}: ${words.join(" ")}`);
  const lost = loses.slice(0, MOST_SHOWN).map((loss) => `loses: ${loss}`);
  if (loses.length > MOST_SHOWN) lost.push(`loses: … (+${loses.length - MOST_SHOWN})`);
  return {
    json: { gated: acts.length > 0, kind: acts[0]?.kind ?? null, reason, acts, loses },
    text: render(
      [paragraph(acts.length > 0 ? `${says.gated} ${reason}` : reason), bullets([...details, ...lost])],
      "terminal",
      defaultSettings.mark,
    ),
  };
}
