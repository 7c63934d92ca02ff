// Applies the owner's reply to a proposed charter. What cannot be read is never guessed: its question stays open.
import { checkNames } from "../charter/charter.ts";
import type { Member } from "../core/records/charter.ts";
import { type Part, type Proposal, type Topic, topics } from "../core/records/setup.ts";
import { isRefused } from "../core/refusal.ts";
import { isCourtesy, isPlainYes, narrow } from "../questions/answer-words.ts";
import { changedParts, mayWiden, withChange } from "./changes.ts";
import {
  isReason,
  isYes,
  type Meaning,
  type Point,
  phrasesOf,
  readPhrase,
  readVerdicts,
  topicNumbered,
} from "./phrases.ts";
import type { Context } from "./values.ts";
import { topicsNamedIn } from "./wordings.ts";

export type Outcome = {
  proposal: Proposal;
  changed: Part[];
  /** The questions that the reply spoke of in words that could not be read. */
  unclear: Topic[];
  isAllRead: boolean;
};

/** Longer than any reply to seven questions. */
const LONGEST = 2000;
/** The most phrases that one value, such as a team with its jobs, may run over. */
const LONGEST_RUN = 20;

/** `isLost`: some words could be about any question. */
type Reading = Meaning & { isLost: boolean };

export function answerProposal(before: Proposal, typed: string, newcomer: Omit<Member, "name">): Outcome {
  const lines = typed.split(/[\r\n]+/).filter((line) => line.trim() !== "");
  const reading: Reading = { points: [], acceptsRest: false, isLost: lines.length === 0 || typed.length > LONGEST };
  // A phrase builds on those before it, as in "add a tester and add a designer".
  const context = (): Context => ({ charter: applied(before, reading.points).charter, newcomer });
  for (const line of reading.isLost ? [] : lines) readLine(line.trim(), reading, context, before.unanswered);

  const { points, acceptsRest, isLost } = reading;
  const isUnclear = (topic: Topic) => {
    const own = points.filter((it) => it.topic === topic);
    const isTorn = topic !== "actions" && own.some((it) => it.change) && own.some((it) => it.change === undefined);
    const hasBadName = ["team", "chief"].includes(topic) && own.length > 0 && hasClash(applied(before, points));
    // Words that could not be read may take it back, as in "gate off. just kidding".
    const isUnsafe = isLost && own.some((it) => mayWiden(it.change));
    return own.some((it) => it.change === null) || isTorn || hasBadName || isUnsafe;
  };
  const unclear = topics.filter(isUnclear);
  const taken = points.filter((it) => !unclear.includes(it.topic));
  // To change one of the things that we would do says nothing of the others.
  const isSettled = (topic: Topic) =>
    (acceptsRest && !isLost) || taken.some((it) => it.topic === topic && (topic !== "actions" || !it.change));
  const open = topics.filter((it) => unclear.includes(it) || (before.unanswered.includes(it) && !isSettled(it)));
  const isAllRead = !isLost && unclear.length === 0;
  // Setup never ends on a message of which a part went unread.
  const unanswered = open.length === 0 && !isAllRead ? before.unanswered : open;
  const proposal = { ...applied(before, taken), unanswered };
  return { proposal, changed: changedParts(before, proposal), unclear, isAllRead };
}

const hasClash = ({ charter }: Proposal): boolean => isRefused(() => checkNames(charter));

const applied = (proposal: Proposal, points: readonly Point[]): Proposal =>
  points.reduce((current, { change }) => (change ? withChange(current, change) : current), proposal);

/** In "OK, no desk" and "great, what is the desk?" the first word only begins the sentence. */
const acceptsAll = (yes: string, following: string): boolean =>
  /^(?:yes|all|everything|全|都)/i.test(yes) ||
  /^[ ,.]*(?:but|except|但|不過)/i.test(following) ||
  isCourtesy(following);

const negation = /^(?:no|don['’]?t|do not|never)\b/i;
/** In "never commit and push if reviewed" the "never" may cover both. */
const negatedAnd = /\b(?:don['’]?t|do not|never) .* and $/i;

function readLine(line: string, reading: Reading, context: () => Context, unanswered: readonly Topic[]): void {
  const verdicts = readVerdicts(line, context(), reading.points.length > 0 ? [] : unanswered);
  if (verdicts) return void reading.points.push(...verdicts.points);
  const phrases = phrasesOf(line);
  const textOf = (from: number, to: number) => line.slice(phrases[from]?.start, phrases[to]?.end).trim();
  /** The longest run of phrases with one meaning. It stops before any that has a meaning of its own. */
  const runFrom = (from: number, now: Context) => {
    const standsAlone = (at: number) => topicNumbered(textOf(at, at)) || readPhrase(textOf(at, at), now);
    let to = from;
    while (to + 1 < phrases.length && to - from < LONGEST_RUN && !standsAlone(to + 1)) to++;
    for (; to >= from; to--) {
      const meaning = readPhrase(textOf(from, to), now);
      if (meaning) return { meaning, to };
    }
    return null;
  };

  let sentence: Point[] = [];
  let numbered: Topic | undefined;
  let isSpoilt = false;
  for (let at = 0; at < phrases.length; at++) {
    const text = textOf(at, at);
    // A sentence that begins with "but" qualifies the one before.
    if (phrases[at]?.startsSentence && !/^(?:but|only|unless|except)\b|^(?:但|不過|只|除非)/i.test(text))
      [sentence, numbered, isSpoilt] = [[], undefined, false];
    numbered = topicNumbered(text) ?? numbered;
    const run = runFrom(at, context());
    const last = sentence.at(-1);
    // In "no gate, too risky" and "don't gate installs, pushes, yes" the last words may mean the opposite.
    const followsWidening = mayWiden(last?.change);
    if (run) {
      const isNegated = negatedAnd.test(narrow(line.slice(phrases[at - 1]?.start, phrases[at]?.start)));
      // "If it is slow, no desk".
      const isDoubtful =
        isSpoilt || (isNegated && !negation.test(text) && run.meaning.points.some((it) => mayWiden(it.change)));
      at = run.to;
      const points = isDoubtful ? run.meaning.points.map(({ topic }) => ({ topic, change: null })) : run.meaning.points;
      sentence.push(...points);
      reading.points.push(...points);
      reading.acceptsRest ||= run.meaning.acceptsRest;
    } else if (isYes(text) && !numbered && !(followsWidening && isPlainYes(text))) {
      reading.acceptsRest ||= acceptsAll(text, narrow(line.slice(phrases[at]?.end)));
    } else if (!isCourtesy(text) && !(last?.change && !followsWidening && isReason(text, last.topic))) {
      const named = topicNumbered(text) ? [] : topicsNamedIn(text);
      const meant = named.length > 0 ? named : numbered ? [numbered] : sentence.map((it) => it.topic);
      reading.points.push(...meant.map((topic) => ({ topic, change: null })));
      isSpoilt ||= named.length === 0 && !numbered;
      reading.isLost ||= isSpoilt;
    }
  }
}
