// What passes between the control script and the rehearsal.

/** `input` is the script's stdin. */
export type Call = { args: string[]; input: string };
export type Outcome = { code: number; output: string };

export const ENDED: Outcome = { code: 0, output: "The rehearsal has ended." };
