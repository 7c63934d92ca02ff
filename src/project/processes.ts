import { system } from "./system/index.ts";

export { exists } from "./system/process-table.ts";
export type { Identity } from "./system/system.ts";

export const { isAlive, ancestors, argumentsOf, ownIdentity, isSuspended } = system.processes;
