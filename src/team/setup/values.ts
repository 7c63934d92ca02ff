// What may follow one of setup's numbers: a bare value such as `2 boss`, or a no.
import { nameProblem, parseMember, sameName } from "../charter/names.ts";
import type { Charter, Member } from "../core/records/charter.ts";
import type { Topic } from "../core/records/setup.ts";
import { decides } from "../questions/answer-doubts.ts";
import { narrow, whole } from "../questions/answer-words.ts";
import { type Change, notifiedOf } from "./changes.ts";

/** What a phrase is read against. `newcomer` fills in a member of whom only the name is given. */
export type Context = { charter: Charter; newcomer: Omit<Member, "name"> };

const noName =
  /^(?:default|keep|change|rename|none|nothing|whatever|anything|something|different|other|another|it|now|off|cool|nice)$|^[不否沒換改隨都別]/i;

export const isName = (text: string): boolean => !nameProblem(text, []) && decides(text) && !noName.test(text);

/** A comma inside a job starts no new member. */
function entriesOf(team: string): string[] {
  if (!/[:：]/.test(team)) return team.split(/[,，、;；和跟]| and /);
  return team
    .split(/[;；]/.test(team) ? /[;；]/ : /[,，、](?= ?[^\s,，、:：]+ ?[:：])/)
    .flatMap((entry) => (/[:：]/.test(entry) && !/^[^:：]*[,，、]/.test(entry) ? entry : entry.split(/[,，、]/)));
}

function readTeam(text: string, { charter, newcomer }: Context): Change | null {
  const known = (name: string) => charter.members.find((member) => sameName(member.name, name));
  const entries = entriesOf(text).map(parseMember);
  // One or two unknown words are as likely a remark as a team.
  const isTeam = entries.some((it) => it.job || known(it.name)) && entries.every((it) => isName(it.name));
  const members = entries.map(({ name, job }) => {
    const member = known(name) ?? { ...newcomer, name };
    return { ...member, job: job ?? member.job };
  });
  return isTeam ? { members } : null;
}

const byOwner = whole("(?:the )?owner|me|myself|i(?:['’]ll| will| do)(?: do it)?(?: myself)?|我(?:自己)?來?|所有者");
const byChief = whole(
  "(?:let )?(?:the )?chief(?:[ -]of[ -]staff)?(?: (?:do|does|handles?) (?:it|that))?|(?:交給|由|讓)?幕僚長來?",
);
const naming = /^(?:(?:call|name) (?:it|him|her|them) |叫做? ?)?["“「']?(.+?)["”」']?(?: please)?$/i;
const rule =
  /^(?:(?:(?:members|they|anyone) (?:may|can|must)|may|never|always) (?=\S+ \S)|(?:成員)?(?:可以|不准|不得|禁止|一律|永遠)(?=\p{Script=Han}{3}))(.*)$/iu;

export function readValue(topic: Topic, typed: string, context: Context): Change | null {
  const text = narrow(typed);
  switch (topic) {
    case "team":
      return readTeam(typed, context);
    case "chief": {
      const chief = naming.exec(text)?.[1] ?? "";
      return isName(chief) ? { chief } : null;
    }
    case "restarts":
      if (byOwner.test(text)) return { restarts: "owner" };
      return byChief.test(text) ? { restarts: "chief" } : null;
    case "permissions":
      if (/^(?:none|nothing|無|沒有)$/i.test(text)) return { permissions: [] };
      // "May be later" and "may I see them" only begin like a rule.
      return decides(rule.exec(text)?.[1] ?? "")
        ? { permissions: [...context.charter.permissions, { sentence: typed }] }
        : null;
    default:
      return null;
  }
}

/** Null where a no does not say what to do instead. To the last question it might even lift the gate. */
export function readNo(topic: Topic, { settings, permissions }: Charter): Change | null {
  const opposites: Partial<Record<Topic, Change | false>> = {
    restarts: { restarts: settings.restarts === "owner" ? "chief" : "owner" },
    permissions: permissions.length > 0 && { permissions: [] },
    notify: notifiedOf(settings).length > 0 && { notify: [] },
    desk: settings.desk && { desk: false },
  };
  return opposites[topic] || null;
}
