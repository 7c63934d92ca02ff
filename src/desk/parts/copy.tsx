import { useState } from "preact/hooks";
import { commonWords } from "../words/common.ts";
import { Button } from "./controls.tsx";

const SAYS_SO_MS = 2500;

/** The clipboard API exists only on an encrypted or local page, and a phone on the home network has neither. */
async function copy(text: string): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    const fill = (event: ClipboardEvent) => {
      event.clipboardData?.setData("text/plain", text);
      event.preventDefault();
    };
    document.addEventListener("copy", fill);
    const isCopied = document.execCommand("copy");
    document.removeEventListener("copy", fill);
    return isCopied;
  }
}

function CopyButton({ text, label }: { text: string; label?: string | undefined }) {
  const t = commonWords.value;
  const [said, say] = useState<string | null>(null);
  const press = async () => {
    say((await copy(text)) ? t.copied : t.notCopied);
    setTimeout(() => say(null), SAYS_SO_MS);
  };
  return (
    <Button look="quiet" onClick={press}>
      <span aria-live="polite">{said ?? label ?? t.copy}</span>
    </Button>
  );
}

/** Text exactly as it is, wrapped so that none of it is out of sight. */
export const Verbatim = ({ text, title }: { text: string; title?: string }) => (
  <div class="verbatim">
    {title && <p class="label">{title}</p>}
    <pre>{text}</pre>
    <CopyButton text={text} />
  </div>
);

/** Long text to paste. It can be copied without being opened. */
export const Folded = ({ text, title, label }: { text: string; title: string; label?: string }) => (
  <div class="verbatim">
    <details>
      <summary>{title}</summary>
      <pre>{text}</pre>
    </details>
    <CopyButton text={text} label={label} />
  </div>
);
