import { fileURLToPath } from "node:url";

/** The top of this repository. */
export const checkout = fileURLToPath(new URL("../..", import.meta.url));
