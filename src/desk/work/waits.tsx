import type { MemberRow } from "../../api/desk-views.ts";
import { commonWords } from "../words/common.ts";
import { statusWords } from "../words/status.ts";
import { Light } from "./member.tsx";

const OWNER = "owner";

/** Who a chain of waiting ends at. In a circle that is its first name, so that all in it agree. */
function endOf(members: readonly MemberRow[], start: string): string {
  const chain = [start];
  for (;;) {
    const next = members.find((it) => it.name === chain.at(-1))?.waitingFor;
    if (!next) return chain.at(-1) ?? start;
    if (chain.includes(next)) return chain.slice(chain.indexOf(next)).sort()[0] ?? next;
    chain.push(next);
  }
}

function Branch({ members, name, above }: { members: readonly MemberRow[]; name: string; above: readonly string[] }) {
  const t = statusWords.value;
  const member = members.find((it) => it.name === name);
  const awaited = above.at(-1);
  const waiting = above.includes(name) ? [] : members.filter((it) => it.waitingFor === name);
  return (
    <li>
      <span class={name === OWNER ? "node you" : "node"}>
        {member && <Light of={member} />}
        {name === OWNER ? commonWords.value.you : name}
      </span>
      {awaited && <span class="soft"> {awaited === OWNER ? t.waitsForYou : t.waitsFor(awaited)}</span>}
      {above.includes(name) && <p class="soft">{t.circle}</p>}
      {waiting.length > 0 && (
        <ul>
          {waiting.map((it) => (
            <Branch key={it.name} members={members} name={it.name} above={[...above, name]} />
          ))}
        </ul>
      )}
    </li>
  );
}

/** A tree under each one who holds others up, the owner first. */
export function Waits({ members }: { members: readonly MemberRow[] }) {
  const ends = new Set(members.flatMap((it) => (it.waitingFor ? endOf(members, it.name) : [])));
  return (
    <ul class="panel waits">
      {[...ends]
        .sort((a, b) => Number(b === OWNER) - Number(a === OWNER))
        .map((name) => (
          <Branch key={name} members={members} name={name} above={[]} />
        ))}
    </ul>
  );
}
