// Limits on text, and ways to shorten and compare it.
import { refuse } from "./refusal.ts";

export const TEXT_LIMIT = 256 * 1024;

export const byteLength = (text: string): number => new TextEncoder().encode(text).length;

/** Returns `text` unchanged, or refuses it as empty or too long. */
export function checkText(field: string, text: string): string {
  if (text.trim() === "") refuse({ code: "empty", field });
  if (byteLength(text) > TEXT_LIMIT) refuse({ code: "too_long", field, limit: TEXT_LIMIT });
  return text;
}

/** As `checkText`, for text that may be left out. */
export function optionalText(field: string, text: string | null | undefined): string | null {
  return text?.trim() ? checkText(field, text) : null;
}

/** The form in which two texts are compared: letter case, width and spacing do not count. */
export const fold = (text: string): string => text.normalize("NFKC").toLowerCase().replace(/\s+/g, " ").trim();

/** One line of at most `length` characters. It never ends in part of a long token, which could be a secret that no mask would know. */
export function clip(text: string, length: number): string {
  const line = text.replace(/[\s\u0085]+/g, " ").trim();
  const head = [...line.slice(0, length * 2 + 1)];
  if (head.length <= length) return line;
  return `${head
    .slice(0, length - 1)
    .join("")
    .replace(/[!-~]{8,}$/, "")
    .trimEnd()}…`;
}

/** As `clip`, but its spacing stays, and a token also ends at a quote, a comma or an escape. */
export function clipExact(text: string, length: number): string {
  const head = [...text.slice(0, length * 2 + 1)];
  if (head.length <= length) return text;
  return `${head
    .slice(0, length - 1)
    .join("")
    .replace(/(?:(?![",\\])[!-~]){8,}$/, "")}…`;
}

/** Whether two pieces of plain data would be stored alike, whatever the order of their keys. */
export function same(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (!isObject(a) || !isObject(b) || Array.isArray(a) !== Array.isArray(b)) return false;
  return (
    Object.keys(a).every((key) => same(a[key], b[key])) &&
    Object.keys(b).every((key) => key in a || b[key] === undefined)
  );
}

const isObject = (value: unknown): value is Record<string, unknown> => typeof value === "object" && value !== null;
