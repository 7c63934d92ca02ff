// The files of one commit. Each is read when it comes near the screen.

import { useContext, useState } from "preact/hooks";
import type { CommitView, FileView, LinesView } from "../../api/desk-reads.ts";
import { visible } from "../../writing/render/visible.ts";
import { useIsInView } from "../attention.tsx";
import { Button, Tag, Unread } from "../parts/controls.tsx";
import { Picture } from "../parts/picture.tsx";
import { useRead } from "../reading.ts";
import { changeWords } from "../words/change.ts";
import { commonWords } from "../words/common.ts";
import { Diff, heightOf, NEAR } from "./diff.tsx";
import { Goal } from "./spots.ts";

/** A longer file, such as a lock file, waits to be asked for. */
const OPEN_UP_TO_LINES = 500;
/** More than these are a list to choose from. */
const OPEN_UP_TO_FILES = 15;
const FILES_AT_ONCE = 100;

export type InCommit = { source: string; commit: CommitView };

const routeOf = ({ source, commit }: InCommit): string => `changes/${encodeURIComponent(source)}/${commit.id}`;

const sizeOf = ({ lines }: FileView): number => (lines ? lines.added + lines.removed : 0);

function Content({ file, ...where }: InCommit & { file: FileView }) {
  const t = changeWords.value;
  const [place, isNear] = useIsInView<HTMLDivElement>(NEAR, { stays: true });
  const { path, lines, isImage } = file;
  const query = new URLSearchParams({ path });
  const goal = useContext(Goal);
  const isGoal = goal?.commit === where.commit.id && goal.path === path;
  const isWanted = (isNear || isGoal) && (lines ? sizeOf(file) > 0 : !isImage);
  const reading = useRead<LinesView>(isWanted ? `${routeOf(where)}/lines?${query}` : null);
  if (!lines && isImage) return <Picture route={`${routeOf(where)}/image?${query}`} name={path} />;
  if (lines && sizeOf(file) === 0) return <p class="soft">{t.noLines}</p>;
  if (reading.error) return <Unread of={reading} />;
  if (!reading.value)
    return (
      <div class="soft loading" ref={place} style={{ minHeight: heightOf(sizeOf(file)) }}>
        {commonWords.value.loading}
      </div>
    );
  const { hunks } = reading.value;
  if (typeof hunks !== "string" && hunks.length > 0) return <Diff {...where} path={path} hunks={hunks} />;
  return <p class="soft">{hunks === "binary" ? t.noText : t.tooLarge}</p>;
}

function File({
  file,
  isSecret,
  startsOpen,
  ...where
}: InCommit & { file: FileView; isSecret: boolean; startsOpen: boolean }) {
  const t = changeWords.value;
  const { path, from, change, lines } = file;
  const [isOpen, setOpen] = useState(startsOpen);
  return (
    <details class="file" open={isOpen} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>
        <span class="path">{visible(path)}</span>{" "}
        <span class="soft">{from === null ? t.changes[change] : t.movedFrom(visible(from))}</span>{" "}
        {lines && lines.added > 0 && <span class="is-good">+{lines.added}</span>}{" "}
        {lines && lines.removed > 0 && <span class="is-bad">−{lines.removed}</span>}{" "}
        {isSecret && <Tag tone="bad">{t.secret}</Tag>}
      </summary>
      {isOpen && <Content {...where} file={file} />}
    </details>
  );
}

export function Files({ secrets, ...where }: InCommit & { secrets: readonly string[] }) {
  const t = changeWords.value;
  const { id, comments, isMerge, commentsTo } = where.commit;
  const goal = useContext(Goal);
  const [place, isNear] = useIsInView<HTMLDivElement>(NEAR, { stays: true });
  const reading = useRead<FileView[]>(isNear || goal?.commit === id ? `${routeOf(where)}/files` : null);
  const [count, setCount] = useState(FILES_AT_ONCE);
  const all = reading.value ?? [];
  const isWrittenOn = ({ path }: FileView) =>
    comments.some((it) => it.path === path) || (goal?.commit === id && goal.path === path);
  const isSecret = ({ path }: FileView) => secrets.includes(path);
  const isShort = (file: FileView) => file.change !== "removed" && sizeOf(file) <= OPEN_UP_TO_LINES;
  const shown = all
    .toSorted((a, b) => Number(isSecret(b)) - Number(isSecret(a)))
    .filter((file, index) => index < count || isWrittenOn(file));
  return (
    <div class="files" ref={place}>
      <Unread of={reading} />
      {isMerge && <p class="soft">{t.merge}</p>}
      <p class="soft">
        {!reading.value ? commonWords.value.loading : t.files(all.length)}
        {all.some(sizeOf) && ` · ${t.howToComment(commentsTo)}`}
      </p>
      {shown.map((file) => (
        <File
          key={file.path}
          {...where}
          file={file}
          isSecret={isSecret(file)}
          startsOpen={isWrittenOn(file) || (all.length <= OPEN_UP_TO_FILES && isShort(file))}
        />
      ))}
      {shown.length < all.length && (
        <Button onClick={() => setCount(count + FILES_AT_ONCE)}>
          {commonWords.value.more} ({all.length - shown.length})
        </Button>
      )}
    </div>
  );
}
