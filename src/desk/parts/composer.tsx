// The box in which the owner writes to a member, with any pictures that are to go along.

import type { ComponentChildren } from "preact";
import { useRef, useState } from "preact/hooks";
import { draftOf } from "../drafts.ts";
import { send, upload, useAttempt } from "../requests.ts";
import { chatWords } from "../words/chat.ts";
import { commonWords } from "../words/common.ts";
import { Button, Failure, IconButton } from "./controls.tsx";

const TYPES = "image/png,image/jpeg,image/gif,image/webp";

/** The names of the pictures that have been uploaded. They are a draft too, so they outlast a reload. */
function attachedFor(to: string) {
  const draft = draftOf(`pictures/${to}`);
  const names = draft.text.split(" ").filter(Boolean);
  return { ...draft, names, setNames: (all: string[]) => draft.set([...new Set(all)].join(" ")) };
}

async function attach(to: string, file: File): Promise<void> {
  const picture = TYPES.split(",").includes(file.type) && (await createImageBitmap(file).catch(() => null));
  if (!picture) throw new Error(chatWords.value.noPicture(file.name));
  const name = await upload(file);
  const { names, setNames } = attachedFor(to);
  setNames([...names, name]);
}

export function Composer({ to, onSent, children }: { to: string; onSent(): void; children: ComponentChildren }) {
  const t = chatWords.value;
  const sending = useAttempt();
  const [uploads, setUploads] = useState({ running: 0, error: null as string | null });
  const [draft, attached] = [draftOf(`tell/${to}`), attachedFor(to)];
  const picker = useRef<HTMLInputElement>(null);

  const take = (files: FileList | null | undefined) => {
    for (const file of files ?? []) {
      setUploads(({ running }) => ({ running: running + 1, error: null }));
      const end = (failure?: Error) =>
        setUploads(({ running, error }) => ({ running: running - 1, error: failure?.message ?? error }));
      attach(to, file).then(() => end(), end);
    }
  };
  const submit = () =>
    sending.run(async () => {
      if (uploads.running > 0) throw new Error(t.stillAttaching);
      await draft.spend((text, textId) =>
        attached.spend((names, namesId) =>
          send("tell", { to, text, images: attached.names }, `${text && textId}/${names && namesId}`.padEnd(16)),
        ),
      );
      setUploads({ running: 0, error: null });
      onSent();
    });
  return (
    <div class="composer" aria-busy={sending.isBusy || uploads.running > 0}>
      {children}
      {attached.names.length > 0 && (
        <ul class="pictures attached">
          {attached.names.map((name) => (
            <li key={name}>
              <img src={`api/images/${name}`} alt={commonWords.value.picture} />
              <IconButton
                icon="cross"
                label={t.detach}
                onClick={() => attached.setNames(attached.names.filter((it) => it !== name))}
              />
            </li>
          ))}
        </ul>
      )}
      <Failure of={uploads} />
      <Failure of={sending} />
      <div class="row">
        <IconButton icon="picture" label={t.attach} onClick={() => picker.current?.click()} />
        <input
          ref={picker}
          type="file"
          accept={TYPES}
          multiple
          hidden
          onChange={({ currentTarget: input }) => {
            take(input.files);
            input.value = "";
          }}
        />
        <textarea
          rows={1}
          aria-label={t.message}
          placeholder={t.writeTo(to)}
          value={draft.text}
          onInput={(event) => draft.set(event.currentTarget.value)}
          onKeyDown={(event) => event.key === "Enter" && (event.ctrlKey || event.metaKey) && submit()}
          onPaste={(event) => take(event.clipboardData?.files)}
          onDrop={(event) => {
            if (event.dataTransfer?.files.length) event.preventDefault();
            take(event.dataTransfer?.files);
          }}
        />
        <Button look="primary" onClick={submit}>
          {commonWords.value.send}
        </Button>
      </div>
    </div>
  );
}
