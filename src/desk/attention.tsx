// Whether the owner is looking, and what they have had on the screen. A page that was left open shows news to an empty room.

import { effect, signal } from "@preact/signals";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Seen } from "../api/desk.ts";
import { connection } from "./live.ts";
import { mention } from "./requests.ts";

const ATTENDS_FOR_MS = 60_000;
const HERE_EVERY_MS = 5 * 60_000;
const GATHER_MS = 100;

/** The page is visible, and was opened or touched within the last minute. */
export const isAttending = signal(false);

let leaving: ReturnType<typeof setTimeout> | undefined;

function attend(): void {
  isAttending.value = !document.hidden;
  clearTimeout(leaving);
  leaving = setTimeout(() => {
    isAttending.value = false;
  }, ATTENDS_FOR_MS);
}

export function watchAttention(): void {
  // Not `scroll`, which the page also brings about by itself.
  for (const name of ["pointerdown", "pointermove", "wheel", "keydown", "visibilitychange"])
    document.addEventListener(name, attend, { passive: true });
  addEventListener("hashchange", attend);
  attend();
  effect(() => {
    if (!isAttending.value || connection.value !== "live") return;
    const sayHere = () => mention("here", { hasReadRecap: false });
    sayHere();
    const timer = setInterval(sayHere, HERE_EVERY_MS);
    return () => clearInterval(timer);
  });
}

const gathered: Seen[] = [];

export function noteSeen(...all: Seen[]): void {
  if (gathered.length === 0) setTimeout(() => mention("seen", { all: gathered.splice(0) }), GATHER_MS);
  gathered.push(...all);
}

/** Whether an element is within `margin` of the window. With `stays`, it is so for good once it has been. */
export function useIsInView<Watched extends Element>(margin: string, { stays = false } = {}) {
  const element = useRef<Watched>(null);
  const [isInView, setInView] = useState(false);
  useEffect(() => {
    const observer = new IntersectionObserver(
      (changes) => {
        const isIn = changes.at(-1)?.isIntersecting ?? false;
        setInView(isIn);
        if (isIn && stays) observer.disconnect();
      },
      { rootMargin: margin },
    );
    if (element.current) observer.observe(element.current);
    return () => observer.disconnect();
  }, []);
  return [element, isInView] as const;
}

/** Put it at the end of something new. It acts when that end is on the screen, between the bars, and the owner is looking. */
export function WhenSeen({ onSeen }: { onSeen(): void }) {
  const [mark, isInView] = useIsInView<HTMLSpanElement>("-48px 0px -56px");
  const isSeen = isInView && isAttending.value && connection.value === "live";
  useEffect(() => {
    if (isSeen) onSeen();
  }, [isSeen]);
  return <span class="seen-mark" ref={mark} />;
}
