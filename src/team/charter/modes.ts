// Which permission mode lets a session do more without asking.
import { permissionModes } from "../core/default-settings.ts";

const narrowestFirst: readonly string[] = permissionModes.slice(1);

/** A mode that we cannot place, such as the owner's own default, could be any. So a change to it or from it may widen. */
export function mayBeWider(mode: string, than: string): boolean {
  if (mode === than) return false;
  const [place, other] = [narrowestFirst.indexOf(mode), narrowestFirst.indexOf(than)];
  return (place < 0 ? narrowestFirst.length - 1 : place) > Math.max(other, 0);
}
