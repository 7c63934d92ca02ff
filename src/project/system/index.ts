import { linux } from "./linux.ts";
import { macos } from "./macos.ts";
import type { System } from "./system.ts";
import { windowsOver } from "./windows.ts";
import { kernel } from "./windows-kernel.ts";

const systems: Partial<Record<NodeJS.Platform, System>> = { darwin: macos, win32: windowsOver(kernel) };

/** The system that this process runs on. */
export const system: System = systems[process.platform] ?? linux;
