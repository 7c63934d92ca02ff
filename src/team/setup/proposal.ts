// Applies the owner's answers to a proposed charter.
import { checkNames, memberNames } from "../charter/charter.ts";
import { readKinds } from "../charter/gate-kinds.ts";
import { nameProblem, parseMember, sameName } from "../charter/names.ts";
import type { Member, Permission, Settings } from "../core/records/charter.ts";
import type { Proposal, Topic } from "../core/records/setup.ts";
import { isRefused } from "../core/refusal.ts";
import { USUAL_PHONE_SERVER } from "../owner/phone.ts";
import { type Answerable, parseAnswers } from "../questions/answer-form.ts";
import { isPlainYes, narrow, whole, YES } from "../questions/answer-words.ts";

const restartChoices: [Settings["restarts"], RegExp][] = [
  ["owner", whole("(?:the )?owner|me|myself|i (?:do|will)|我(?:自己)?來?|所有者")],
  ["chief", whole("(?:the )?chief(?:[ -]of[ -]staff)?|幕僚長")],
];

/** The permission that setup offers. Any other sentence is a rule, and opens no gate. */
const PUSH_IF_REVIEWED = whole(
  "(?:just )?push (?:if|when|once) reviewed|(?:if|when|once) (?:reviewed|the reviewer passed it),? (?:just )?push|審查通過就(?:直接)?推送",
);

const withoutStop = (text: string): string => text.replace(/[.。!！,，;；]$/, "");

/** A comma inside a job starts no new member. */
function entriesOf(team: string): string[] {
  const between = /[;；]/.test(team) ? /[;；]/ : /[:：]/.test(team) ? /[,，、](?= ?[^\s,，、:：]+ ?[:：])/ : /[,，、]/;
  return withoutStop(team)
    .split(between)
    .flatMap((entry) => (/[:：]/.test(entry) && !/^[^:：]*[,，、]/.test(entry) ? entry : entry.split(/[,，、]/)));
}

const withSettings = (proposal: Proposal, settings: Partial<Settings>): Proposal => ({
  ...proposal,
  charter: { ...proposal.charter, settings: { ...proposal.charter.settings, ...settings } },
});

/** How each question takes an answer other than yes. Null: the answer does not say what to do instead. */
const amend: Record<Topic, (proposal: Proposal, instead: string, newcomer: Omit<Member, "name">) => Proposal | null> = {
  team(proposal, instead, newcomer) {
    const members = entriesOf(instead).map((entry) => {
      const { name, job } = parseMember(entry);
      const known = proposal.charter.members.find((member) => sameName(member.name, name)) ?? { ...newcomer, name };
      return { ...known, job: job ?? known.job };
    });
    const charter = { ...proposal.charter, members };
    if (isRefused(() => checkNames(charter))) return null;
    return { ...proposal, charter, seats: proposal.seats.filter((it) => memberNames(charter).includes(it.member)) };
  },
  chief(proposal, instead) {
    const workers = proposal.charter.members.map((member) => member.name);
    const chief = withoutStop(instead);
    return nameProblem(chief, workers) ? null : withSettings(proposal, { chief });
  },
  restarts(proposal, instead) {
    const other = proposal.charter.settings.restarts === "owner" ? "chief" : "owner";
    if (instead === "") return withSettings(proposal, { restarts: other });
    const [restarts] = restartChoices.find(([, words]) => words.test(narrow(withoutStop(instead)))) ?? [];
    return restarts ? withSettings(proposal, { restarts }) : null;
  },
  permissions(proposal, instead) {
    const isNone = /^(none|nothing|無|沒有)?$/i.test(narrow(withoutStop(instead)));
    const isOffered = PUSH_IF_REVIEWED.test(narrow(withoutStop(instead)));
    const permission: Permission = {
      sentence: instead,
      ...(isOffered && { scope: { kind: "push", when: ["reviewed"] } }),
    };
    return { ...proposal, charter: { ...proposal.charter, permissions: isNone ? [] : [permission] } };
  },
  notify: (proposal, instead) =>
    instead
      ? null
      : withSettings(proposal, {
          notifyFinished: false,
          notifyBlocked: false,
          notifyRestart: false,
          notifyRisk: false,
        }),
  desk: (proposal, instead) => (instead ? null : withSettings(proposal, { desk: false })),
  gate(proposal, instead) {
    const gate = readKinds(instead || "none");
    return gate ? withSettings(proposal, { gate }) : null;
  },
  resume: (proposal, instead) => (instead ? null : withSettings(proposal, { resume: false })),
  checks: (proposal, instead) => ({
    ...proposal,
    charter: { ...proposal.charter, checks: instead ? [{ name: "test", command: instead.replace(/\s+/g, " ") }] : [] },
  }),
  commit: (proposal, instead) => (instead ? null : { ...withSettings(proposal, { commitPage: false }), commit: false }),
  worker_line: (proposal, instead) => (instead ? null : { ...proposal, sendWorkerLine: false }),
  phone(proposal, instead) {
    const word = narrow(withoutStop(instead));
    if (/^(?:(?:my )?phone|ntfy|手機)$/i.test(word)) return { ...proposal, phone: USUAL_PHONE_SERVER };
    return /^https?:\/\/\S+$/i.test(word) ? { ...proposal, phone: word } : null;
  },
};

/** A question, a hedge, or a yes or no with strings attached. None of them is a name or a permission. */
const noValue = new RegExp(
  "\\?|^(?:yes|yeah|yep|ok|okay|sure|no|nope|not|never|don.?t|maybe|later|skip|hmm+|wait|idk|what|why|how|which|i don.?t|" +
    "fine|good|default|same|keep)(?![\\w-])|^(?:[不否是好]|沒(?!有[.。]?$)|隨便|都可以|再說|等等|什麼|為什麼)|" +
    `^(?:${YES})[ ,]*(?:但|不過)|[嗎呢]$`,
  "iu",
);
const yesNo: Answerable = { kind: "decision", choices: [], recommended: null };

/**
 * Applies the owner's answers: "yes" for all that is left, the numbered form, or a line such as `2 boss`
 * that gives a value. Returns null, and takes nothing, if any part is unclear.
 */
export function answerProposal(proposal: Proposal, typed: string, newcomer: Omit<Member, "name">): Proposal | null {
  const lines = typed.split(/[\r\n]+/).filter((line) => line.trim() !== "");
  let current: Proposal | null = lines.length > 0 ? proposal : null;
  for (const line of lines) current = current && answerLine(current, line.trim(), newcomer);
  return current;
}

function answerLine(proposal: Proposal, line: string, newcomer: Omit<Member, "name">): Proposal | null {
  if (isPlainYes(line)) return { ...proposal, unanswered: [] };
  let current: Proposal | null = proposal;
  for (const { number, instead } of readLine(proposal, line) ?? [{ number: 0, instead: null }]) {
    const topic = proposal.topics[number - 1];
    if (!current || !topic) return null;
    const answered: Proposal = { ...current, unanswered: current.unanswered.filter((it) => it !== topic) };
    current = instead === null ? answered : amend[topic](answered, instead, newcomer);
  }
  return current;
}

/** `instead` is null for a yes. */
function readLine(proposal: Proposal, line: string): { number: number; instead: string | null }[] | null {
  const numbers = proposal.topics.map((_, index) => index + 1);
  const { mark } = proposal.charter.settings;
  const read = (text: string) =>
    parseAnswers(text, {
      open: numbers,
      all: proposal.unanswered.map((topic) => proposal.topics.indexOf(topic) + 1),
      mark,
      question: (number) => (numbers.includes(number) ? yesNo : undefined),
    });
  const parsed = read(line);
  if (parsed.ok) {
    if (parsed.items.some(({ verdict, note }) => (verdict === "yes" ? note !== "" : noValue.test(narrow(note)))))
      return null;
    return parsed.items.map(({ number, verdict, note }) => ({ number, instead: verdict === "yes" ? null : note }));
  }
  const unmarked = line.startsWith(mark) ? line.slice(mark.length).trim() : line;
  const valued = /^#?(\d+)[.:、) ] *(?=[^\s\d])/.exec(narrow(unmarked));
  if (!valued || parsed.doubt.kind !== "form") return null;
  const value = unmarked.slice(valued[0].length);
  const lastAnswer = /(?<=[ ,;。])\d+\D+$/.exec(narrow(value))?.[0];
  if (noValue.test(narrow(value)) || (lastAnswer && read(lastAnswer).ok)) return null;
  return [{ number: Number(valued[1]), instead: value }];
}
