import { setFlagsFromString } from "node:v8";

// The service runs all day and works in short bursts. V8 would answer each burst with a larger nursery, and with an
// optimising compiler that holds more memory than it saves time.
setFlagsFromString("--semi-space-growth-factor=1");
setFlagsFromString("--no-opt");

await import("./main.ts");
