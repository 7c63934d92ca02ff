import { defaultSettings } from "../team/core/default-settings.ts";
import { type Block, render } from "../writing/render/document.ts";
import { hasColour } from "./terminal.ts";

/** For what a command writes without the service, and so without the owner's own mark. */
export const show = (blocks: readonly Block[]): string =>
  render(blocks, hasColour ? "colour" : "terminal", defaultSettings.mark);
