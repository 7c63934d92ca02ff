// What a day cost the owner and the model. docs/internals/performance.md says how each figure is counted.
import stringWidth from "fast-string-width";
import type { ChatEntry, ChiefTurn, Phase } from "./chat.ts";
import { CHIEF } from "./sample.ts";

export type Lines = { all: number; stopHook: number; otherHooks: number };

export type Figures = {
  ownerMessages: number;
  ownerCommands: number;
  lines: Lines;
  wrappedLines: Lines;
  wakeUps: number;
  wakeUpRequests: number;
  /** From 0 to 1. */
  chiefShare: number;
  requests: Record<string, number>;
  bytes: Record<string, number>;
};

export type Measured = {
  entries: readonly ChatEntry[];
  turns: readonly ChiefTurn[];
  requests: readonly { member: string; phase: Phase; bytes: number }[];
};

const COLUMNS = 80;

const sum = (numbers: readonly number[]): number => numbers.reduce((a, b) => a + b, 0);
const hookOf = (entry: ChatEntry): string | null => (entry.kind === "notice" ? entry.hook : null);

function linesOf(entry: ChatEntry): string[] {
  const hook = hookOf(entry);
  const lines = entry.text.split("\n").map((line) => (hook ? line.replace(`${hook} says: `, "") : line));
  return lines.filter((line) => line.trim() !== "");
}

function countLines(entries: readonly ChatEntry[], heightOf: (line: string) => number): Lines {
  const count = (isCounted: (entry: ChatEntry) => boolean) =>
    sum(entries.filter(isCounted).flatMap(linesOf).map(heightOf));
  return {
    all: count(({ kind }) => kind === "chief" || kind === "notice"),
    stopHook: count((entry) => hookOf(entry) === "Stop"),
    otherHooks: count((entry) => hookOf(entry) !== null && hookOf(entry) !== "Stop"),
  };
}

function countPhase(measured: Measured, phase: Phase): Figures {
  const isInPhase = (it: { phase: Phase }) => it.phase === phase;
  const entries = measured.entries.filter(isInPhase);
  const wakeUps = measured.turns.filter(isInPhase).filter((turn) => turn.begunBy === "service");
  const requests: Figures["requests"] = {};
  const bytes: Figures["bytes"] = {};
  for (const request of measured.requests.filter(isInPhase)) {
    requests[request.member] = (requests[request.member] ?? 0) + 1;
    bytes[request.member] = (bytes[request.member] ?? 0) + request.bytes;
  }
  return {
    ownerMessages: entries.filter(({ kind }) => kind === "owner").length,
    ownerCommands: entries.filter(({ kind }) => kind === "command").length,
    lines: countLines(entries, () => 1),
    wrappedLines: countLines(entries, (line) => Math.ceil(stringWidth(line.trimEnd()) / COLUMNS)),
    wakeUps: wakeUps.length,
    wakeUpRequests: sum(wakeUps.map((turn) => turn.requests)),
    chiefShare: (bytes[CHIEF] ?? 0) / (sum(Object.values(bytes)) || 1),
    requests,
    bytes,
  };
}

export const countFigures = (measured: Measured): Record<Phase, Figures> => ({
  setup: countPhase(measured, "setup"),
  day: countPhase(measured, "day"),
});

export function showFigures({ setup, day }: Record<Phase, Figures>): string {
  const cells = (label: string, ...values: (string | number)[]) =>
    label.padEnd(44) + values.map((value) => String(value).padStart(10)).join("");
  const row = (label: string, pick: (figures: Figures) => string | number) => cells(label, pick(setup), pick(day));
  const lineRows = (label: string, key: "lines" | "wrappedLines") => [
    row(label, (it) => it[key].all),
    row("  from our Stop hook", (it) => it[key].stopHook),
    row("  from other hooks", (it) => it[key].otherHooks),
  ];
  const members = Object.keys({ ...setup.requests, ...day.requests }).sort();
  return [
    cells("", "Setup", "The day"),
    row("The owner's messages", (it) => it.ownerMessages),
    row("The owner's commands in a terminal", (it) => it.ownerCommands),
    ...lineRows("Lines in the chief's chat", "lines"),
    ...lineRows(`The same, wrapped at ${COLUMNS} columns`, "wrappedLines"),
    row("Times that the service woke the chief", (it) => it.wakeUps),
    row("  requests that those took", (it) => it.wakeUpRequests),
    row("The chief's share of the bytes sent", (it) => `${Math.round(it.chiefShare * 100)}%`),
    ...members.map((member) => row(`Requests by ${member}`, (it) => it.requests[member] ?? 0)),
    ...members.map((member) => row(`kB sent by ${member}`, (it) => Math.round((it.bytes[member] ?? 0) / 1000))),
  ].join("\n");
}
