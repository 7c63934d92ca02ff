export { type Act, type Effect, type GateKind, gateKinds, type Where } from "./acts.ts";
export { classify } from "./classify.ts";
export { type GitUse, gitUses } from "./git-use.ts";
export { namedPaths } from "./named.ts";
export { plainFolders } from "./plain.ts";
export { type PushCall, pushesIn } from "./pushes.ts";
export { quotedCommands } from "./quoted.ts";
export { hasMoreWordsThan } from "./shell/calls.ts";
export { writtenPaths } from "./written.ts";
