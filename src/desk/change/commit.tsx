// One commit of a change. Closed, it is a line that says how it stands.

import { useContext, useState } from "preact/hooks";
import type { Secrets } from "../../api/desk-reads.ts";
import { Tag } from "../parts/controls.tsx";
import { Folding } from "../parts/prose.tsx";
import { Ago } from "../parts/time.tsx";
import { changeWords } from "../words/change.ts";
import { EvidenceOf, Standing } from "./evidence.tsx";
import { Files, type InCommit } from "./files.tsx";
import { Goal } from "./spots.ts";

export function Commit({ startsOpen, secrets, ...where }: InCommit & { secrets: Secrets | null; startsOpen: boolean }) {
  const { commit } = where;
  const { id, subject, body, by, at, comments } = commit;
  const hasSecret = secrets?.commits.includes(id) ?? false;
  const isGoal = useContext(Goal)?.commit === id;
  const [chosen, choose] = useState<boolean | null>(null);
  const isOpen = chosen ?? (startsOpen || hasSecret || isGoal || comments.length > 0);
  return (
    <details
      class={hasSecret ? "panel commit has-secret" : "panel commit"}
      open={isOpen}
      onToggle={({ currentTarget: { open } }) => open !== isOpen && choose(open)}
    >
      <summary>
        <b>{subject || id.slice(0, 7)}</b>
        <span class="row soft">
          <span>
            {by} · <Ago at={at} /> · <code>{id.slice(0, 7)}</code>
          </span>
          <Standing of={commit} />
          {hasSecret && <Tag tone="bad">{changeWords.value.secret}</Tag>}
        </span>
      </summary>
      {isOpen && (
        <div class="stack">
          {body && <Folding of={{ text: body, isMarkdown: false }} />}
          <EvidenceOf evidence={commit} />
          <Files {...where} secrets={secrets?.files ?? []} />
        </div>
      )}
    </details>
  );
}
