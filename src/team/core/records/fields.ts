// The pieces that the schemas of stored things are made of.
//
// A field with a default may be missing from what an earlier version stored. Give one only where the default is
// harmless: never to a field that decides who may do what, or whether a record is open.
import * as z from "zod";

/** Milliseconds since 1970. */
export const time = z.number();

/** When something last happened. Zero: never. */
export const lastTime = time.default(0);

export const count = z.number().default(0);

export const flag = z.boolean().default(false);

export const orNull = <Schema extends z.ZodType>(schema: Schema) => schema.nullable().default(null);

export const list = <Schema extends z.ZodType>(schema: Schema) => z.array(schema).readonly();

export const listOrEmpty = <Schema extends z.ZodType>(schema: Schema) => list(schema).default([]);

/** One case of a union that is told apart by `kind`. Several kinds may share their fields. */
export const ofKind = <const Kind extends string, Shape extends z.ZodRawShape = Record<never, never>>(
  kind: Kind | readonly Kind[],
  shape: Shape = {} as Shape,
) => z.object({ kind: z.literal([kind].flat() as Kind[]), ...shape });

/** How far the tries at some outside work have come. `../retries.ts` moves it on. */
export const Tries = z.object({ isSending: flag, triedAt: lastTime, failures: count });
export type Tries = z.infer<typeof Tries>;
