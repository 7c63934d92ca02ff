// Turns stored JSON into what the rules work on. A row that does not fit its schema is reported, and never thrown.
import type * as z from "zod";

/** `value` is what could be made of a faulty row all the same, if anything. */
export type Parsed<Value> = { value: Value; why: null } | { value: Value | undefined; why: string };

function describe({ issues: [issue] }: z.ZodError): string {
  return [issue?.path.join("."), issue?.message].filter(Boolean).join(": ");
}

/** With `mayMend`, faulty fields of the top level are left out, so that those with a default get that. */
export function parseRow<Value>(schema: z.ZodType<Value>, json: string, mayMend = false): Parsed<Value> {
  let stored: unknown;
  try {
    stored = JSON.parse(json);
  } catch {
    // The parser's own message would quote the row, which may hold a secret.
    return { value: undefined, why: "It is not JSON" };
  }
  const { success, data, error } = schema.safeParse(stored);
  if (success) return { value: data, why: null };
  const faulty = new Set(error.issues.map(({ path }) => path[0]));
  const rest = mayMend ? Object.entries(stored ?? {}).filter(([field]) => !faulty.has(field)) : null;
  return { value: rest ? schema.safeParse(Object.fromEntries(rest)).data : undefined, why: describe(error) };
}
