// One commit of a change, and its files. Each is read when it comes near the screen.

import { useState } from "preact/hooks";
import type { CommitView, FileView, LinesView } from "../../api/desk-reads.ts";
import { visible } from "../../writing/render/visible.ts";
import { useIsInView } from "../attention.tsx";
import { Button, Tag, Unread } from "../parts/controls.tsx";
import { Picture } from "../parts/picture.tsx";
import { Folding } from "../parts/prose.tsx";
import { Ago } from "../parts/time.tsx";
import { useRead } from "../reading.ts";
import { changeWords } from "../words/change.ts";
import { commonWords } from "../words/common.ts";
import { Diff, heightOf, NEAR } from "./diff.tsx";
import { EvidenceOf } from "./evidence.tsx";

/** A longer file, such as a lock file, waits to be asked for. */
const OPEN_UP_TO_LINES = 500;
const FILES_AT_ONCE = 100;

type InCommit = { source: string; commit: CommitView };

const routeOf = ({ source, commit }: InCommit): string => `changes/${encodeURIComponent(source)}/${commit.id}`;

const sizeOf = ({ lines }: FileView): number => (lines ? lines.added + lines.removed : 0);

function Content({ file, ...where }: InCommit & { file: FileView }) {
  const t = changeWords.value;
  const [place, isNear] = useIsInView<HTMLDivElement>(NEAR, { stays: true });
  const { path, lines, isImage } = file;
  const query = new URLSearchParams({ path });
  const isWanted = isNear && (lines ? sizeOf(file) > 0 : !isImage);
  const reading = useRead<LinesView>(isWanted ? `${routeOf(where)}/lines?${query}` : null);
  if (!lines && isImage) return <Picture route={`${routeOf(where)}/image?${query}`} name={path} />;
  if (lines && sizeOf(file) === 0) return <p class="soft">{t.noLines}</p>;
  if (reading.error) return <Unread of={reading} />;
  if (!reading.value) return <div ref={place} style={{ height: heightOf(sizeOf(file)) }} />;
  const { hunks } = reading.value;
  if (typeof hunks !== "string" && hunks.length > 0) return <Diff {...where} path={path} hunks={hunks} />;
  return <p class="soft">{hunks === "binary" ? t.noText : t.tooLarge}</p>;
}

function File({ file, isSecret, ...where }: InCommit & { file: FileView; isSecret: boolean }) {
  const t = changeWords.value;
  const { path, from, change, lines } = file;
  const hasComments = where.commit.comments.some((it) => it.path === path);
  const [isOpen, setOpen] = useState(hasComments || (change !== "removed" && sizeOf(file) <= OPEN_UP_TO_LINES));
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

function Files({ secrets, ...where }: InCommit & { secrets: readonly string[] }) {
  const t = changeWords.value;
  const [place, isNear] = useIsInView<HTMLDivElement>(NEAR, { stays: true });
  const reading = useRead<FileView[]>(isNear ? `${routeOf(where)}/files` : null);
  const [count, setCount] = useState(FILES_AT_ONCE);
  const files = reading.value ?? [];
  return (
    <div class="files" ref={place}>
      <Unread of={reading} />
      {where.commit.isMerge && <p class="soft">{t.merge}</p>}
      {reading.value?.length === 0 && <p class="soft">{t.noFiles}</p>}
      {files.some(sizeOf) && <p class="soft">{t.howToComment(where.commit.commentsTo)}</p>}
      {files.slice(0, count).map((file) => (
        <File key={file.path} {...where} file={file} isSecret={secrets.includes(file.path)} />
      ))}
      {files.length > count && (
        <Button onClick={() => setCount(count + FILES_AT_ONCE)}>
          {commonWords.value.more} ({files.length - count})
        </Button>
      )}
    </div>
  );
}

export function Commit({ startsOpen, ...rest }: InCommit & { secrets: readonly string[]; startsOpen: boolean }) {
  const { id, subject, body, by, at } = rest.commit;
  const [isOpen, setOpen] = useState(startsOpen);
  return (
    <article class="panel commit">
      <header>
        <h2>{subject || id.slice(0, 7)}</h2>
        <p class="soft">
          {by} · <Ago at={at} /> · <code>{id.slice(0, 7)}</code>
        </p>
      </header>
      {body && <Folding of={{ text: body, isMarkdown: false }} />}
      <EvidenceOf evidence={rest.commit} />
      {isOpen ? <Files {...rest} /> : <Button onClick={() => setOpen(true)}>{changeWords.value.files}</Button>}
    </article>
  );
}
