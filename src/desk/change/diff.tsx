// A file's changed lines. They are drawn a stretch at a time as they come near the screen, so length costs nothing.

import { useComputed } from "@preact/signals";
import { Fragment } from "preact";
import { useContext, useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { CommitView, HunkView } from "../../api/desk-reads.ts";
import { type NumberedLine, numbered } from "../../writing/render/diff.ts";
import { visible } from "../../writing/render/visible.ts";
import { useIsInView } from "../attention.tsx";
import { draftOf, drafts } from "../drafts.ts";
import { Button, Failure } from "../parts/controls.tsx";
import { ExchangeItem } from "../parts/exchange.tsx";
import { send, useAttempt } from "../requests.ts";
import { changeWords } from "../words/change.ts";
import { commonWords } from "../words/common.ts";
import { draftedSpots, draftNameOf, Goal, lineOf, type Spot } from "./spots.ts";

export const NEAR = "1200px 0px";
const STRETCH = 100;
/** A minified file is one line, and laying all of it out would hold up the page. */
const LONGEST_LINE = 500;

/** Of lines that do not wrap. */
export const heightOf = (lines: number): string => `${lines * 1.5}rem`;

type Line = NumberedLine & { holdsKey: boolean; followsGap: boolean };
type InFile = { source: string; commit: CommitView; path: string };

const numberOf = ({ sign, number }: Line): number => lineOf(number, sign === "-");

type BoxProps = InFile & { line: Line; isAskedFor: boolean; onClose(): void };

function CommentBox({ line, isAskedFor, onClose, ...file }: BoxProps) {
  const t = changeWords.value;
  const attempt = useAttempt();
  const draft = draftOf(draftNameOf({ commit: file.commit.id, path: file.path, line: numberOf(line) }));
  const box = useRef<HTMLTextAreaElement>(null);
  useLayoutEffect(() => {
    if (!isAskedFor) return;
    box.current?.focus({ preventScroll: true });
    box.current?.parentElement?.scrollIntoView({ block: "nearest" });
  }, [isAskedFor]);
  const { source, commit, path } = file;
  const where = { source, commit: commit.id, path, number: line.number, isRemoved: line.sign === "-" };
  const submit = () =>
    attempt.run(() => draft.spend((text, id) => send("comment", { ...where, text }, id)).then(onClose));
  const cancel = () => {
    draft.set("");
    onClose();
  };
  return (
    <div class="thread" aria-busy={attempt.isBusy}>
      <textarea
        ref={box}
        rows={2}
        aria-label={t.commentOn(where.number, where.isRemoved)}
        placeholder={commonWords.value.wordForWord}
        value={draft.text}
        onInput={(event) => draft.set(event.currentTarget.value)}
        onKeyDown={(event) => event.key === "Enter" && (event.ctrlKey || event.metaKey) && submit()}
      />
      <div class="row">
        <Button look="primary" onClick={submit}>
          {t.sendTo(commit.commentsTo)}
        </Button>
        <Button onClick={cancel}>{commonWords.value.cancel}</Button>
      </div>
      <Failure of={attempt} />
    </div>
  );
}

function LongLine({ text }: { text: string }) {
  const [length, setLength] = useState(LONGEST_LINE);
  return (
    <code>
      {visible(text.slice(0, length))}
      {length < text.length && (
        <Button look="quiet" onClick={() => setLength(5 * length)}>
          {changeWords.value.restOfLine(text.length - length)}
        </Button>
      )}
    </code>
  );
}

const looks: Partial<Record<string, string>> = { "+": "added", "-": "removed" };

/** Tab stops at a file's first line only. The arrow keys go on from there. */
function moveFocus(event: KeyboardEvent): void {
  const [step, from] = [{ ArrowDown: 1, ArrowUp: -1 }[event.key], event.currentTarget as HTMLElement];
  if (!step) return;
  event.preventDefault();
  const all = [...(from.closest(".diff")?.querySelectorAll<HTMLElement>(".gutter") ?? [])];
  all[all.indexOf(from) + step]?.focus();
}

function Stretch({ lines, isFirst, ...file }: InFile & { lines: readonly Line[]; isFirst: boolean }) {
  const t = changeWords.value;
  const [place, isNear] = useIsInView<HTMLDivElement>(NEAR, { stays: true });
  const [askedFor, setAskedFor] = useState<Line | null>(null);
  const isHere = ({ commit, path }: Spot) => commit === file.commit.id && path === file.path;
  // As one string, so that typing in a box draws no line again.
  const drafted = useComputed(() =>
    String(draftedSpots(drafts.value).flatMap((it) => (isHere(it) ? it.line : []))),
  ).value.split(",");
  const goal = useContext(Goal);
  const goalLine = goal && isHere(goal) && lines.find((line) => numberOf(line) === goal.line);
  const goalRow = useRef<HTMLDivElement>(null);
  useEffect(() => goalRow.current?.scrollIntoView({ block: "center" }), []);
  if (!isNear && !isFirst && !goalLine) return <div ref={place} style={{ height: heightOf(lines.length) }} />;
  const comments = file.commit.comments.filter(({ path }) => path === file.path);
  const close = () => {
    place.current?.querySelector<HTMLElement>('[aria-expanded="true"]')?.focus({ preventScroll: true });
    setAskedFor(null);
  };
  return (
    <div ref={place}>
      {lines.map((line, index) => {
        const { sign, number, text } = line;
        const isRemoved = sign === "-";
        const isBeingWritten = line === askedFor || drafted.includes(String(numberOf(line)));
        return (
          <Fragment key={index}>
            {line.followsGap && <hr />}
            <div
              class={`line ${looks[sign] ?? ""} ${line.holdsKey ? "holds-key" : ""}`}
              ref={line === goalLine ? goalRow : null}
            >
              <button
                type="button"
                class="gutter"
                tabIndex={isFirst && index === 0 ? 0 : -1}
                aria-label={t.commentOn(number, isRemoved)}
                aria-expanded={isBeingWritten}
                onClick={() => setAskedFor(line === askedFor ? null : line)}
                onKeyDown={moveFocus}
              >
                {number}
              </button>
              <span class="sign">{sign}</span>
              {text.length > LONGEST_LINE ? <LongLine text={text} /> : <code>{visible(text)}</code>}
            </div>
            {comments
              .filter((it) => it.number === number && it.isRemoved === isRemoved)
              .map(({ exchange }) => (
                <div key={exchange.id} class="thread">
                  <ExchangeItem exchange={exchange} />
                </div>
              ))}
            {isBeingWritten && <CommentBox {...file} line={line} isAskedFor={line === askedFor} onClose={close} />}
          </Fragment>
        );
      })}
    </div>
  );
}

function stretchesOf(hunks: readonly HunkView[]): Line[][] {
  const lines = hunks.flatMap((hunk, position) => {
    const keys = new Set(hunk.keys);
    return numbered(hunk).map((it, index) => ({
      ...it,
      holdsKey: keys.has(index),
      followsGap: position > 0 && index === 0,
    }));
  });
  return Array.from({ length: Math.ceil(lines.length / STRETCH) }, (_, at) =>
    lines.slice(at * STRETCH, (at + 1) * STRETCH),
  );
}

export function Diff({ hunks, ...file }: InFile & { hunks: readonly HunkView[] }) {
  const stretches = useMemo(() => stretchesOf(hunks), [hunks]);
  return (
    <div class="diff">
      {stretches.map((lines, index) => (
        <Stretch key={index} {...file} lines={lines} isFirst={index === 0} />
      ))}
    </div>
  );
}
