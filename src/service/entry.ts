import { setFlagsFromString } from "node:v8";
import { IS_DETACHED, startDetached } from "./runtime/detach.ts";

// The service runs all day and works in short bursts. V8 would answer each burst with a larger nursery, and with an
// optimising compiler that holds more memory than it saves time.
setFlagsFromString("--semi-space-growth-factor=1");
setFlagsFromString("--no-opt");

if (process.argv.includes(IS_DETACHED)) await import("./main.ts");
else startDetached();
