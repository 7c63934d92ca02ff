import { batch, computed, signal } from "@preact/signals";
import type { Frame, Snapshot } from "../api/desk-views.ts";

/** The service speaks at least every five seconds. */
const SILENCE_MS = 12_000;
const RETRY_MS = 1000;

const snapshot = signal<Snapshot | null>(null);
export const connection = signal<"connecting" | "live" | "stale" | "signed_out">("connecting");
/** When the service was last heard, and the time now, both by its clock: a phone's may differ. */
export const heardAt = signal(0);
export const now = signal(Date.now());

export const isVisible = signal(!document.hidden);
document.addEventListener("visibilitychange", () => {
  isVisible.value = !document.hidden;
});

export const isLoaded = computed(() => snapshot.value !== null);

/** For what is drawn only once the desk has loaded. A part keeps its identity until it changes. */
const part = <Name extends keyof Snapshot>(name: Name) => computed(() => (snapshot.value as Snapshot)[name]);

export const desk = {
  team: part("team"),
  device: part("device"),
  outage: part("outage"),
  needs: part("needs"),
  status: part("status"),
  roadmap: part("roadmap"),
  jobs: part("jobs"),
  spentToday: part("spentToday"),
  recap: part("recap"),
  absentSince: part("absentSince"),
  hasRecap: part("hasRecap"),
  activity: part("activity"),
  journaled: part("journaled"),
  charter: part("charter"),
  alerts: part("alerts"),
  access: part("access"),
};

/**
 * A browser allows six connections to a host, and every link from a chat opens another tab. So the tab that was
 * looked at last holds the one stream, and passes on what it hears.
 */
type Note = { frame: Frame } | { leads: string } | { leaves: true };

const tabs = new BroadcastChannel("desk");
let stream: { source: EventSource; claim: string } | null = null;
let watchdog: ReturnType<typeof setTimeout> | undefined;
let clockAhead = 0;

function connectIn(ms: number): void {
  clearTimeout(watchdog);
  watchdog = setTimeout(() => {
    if (Date.now() + clockAhead - heardAt.value >= SILENCE_MS - RETRY_MS && connection.value === "live")
      connection.value = "stale";
    lead();
  }, ms);
}

function hear({ now: at, ...parts }: Frame): void {
  const build = snapshot.value?.team.build;
  if (build && parts.team && parts.team.build !== build) location.reload();
  clockAhead = at - Date.now();
  batch(() => {
    snapshot.value = { ...snapshot.value, ...parts } as Snapshot;
    connection.value = "live";
    heardAt.value = at;
    now.value = at;
  });
  connectIn(SILENCE_MS);
}

function hangUp(): void {
  stream?.source.close();
  stream = null;
}

function lead(): void {
  hangUp();
  const source = new EventSource("api/live");
  stream = { source, claim: `${Date.now()}/${Math.random()}` };
  tabs.postMessage({ leads: stream.claim } satisfies Note);
  source.onmessage = ({ data }) => {
    const frame: Frame = JSON.parse(data);
    tabs.postMessage({ frame } satisfies Note);
    hear(frame);
  };
  source.onerror = async () => {
    hangUp();
    tabs.postMessage({ leaves: true } satisfies Note);
    connection.value = connection.value === "signed_out" ? "signed_out" : "stale";
    connectIn(RETRY_MS);
    // An EventSource does not say why it failed.
    const response = await fetch("api/hello").catch(() => null);
    if (response?.status !== 401) return;
    connection.value = "signed_out";
    connectIn(SILENCE_MS);
  };
  connectIn(SILENCE_MS);
}

export function goLive(): void {
  tabs.onmessage = ({ data: note }: MessageEvent<Note>) => {
    if ("leaves" in note) {
      if (!stream && connection.value === "live") lead();
    } else if ("leads" in note) {
      if (stream && note.leads > stream.claim) hangUp();
    } else if (!stream && (snapshot.value || note.frame.team)) hear(note.frame);
  };
  // A hidden tab may be frozen, and would then pass nothing on.
  const leadIfSeen = () => document.hidden || (stream && connection.value === "live") || lead();
  document.addEventListener("visibilitychange", leadIfSeen);
  addEventListener("online", lead);
  addEventListener("pagehide", () => stream && tabs.postMessage({ leaves: true } satisfies Note));
  setInterval(() => {
    now.value = Date.now() + clockAhead;
  }, 1000);
  lead();
}
