import type { GitFile } from "../../project/git/layout.ts";
import { isGitAtRest } from "../../project/our-files.ts";
import { hasOpenWorkInCheckout } from "../../team/owner/checkout.ts";
import type { Service } from "../runtime/service.ts";

/** Whether we may commit in the main checkout now. The sessions are looked at last, since git takes a moment to answer. */
export async function isCheckoutFree({ project, engine, observer }: Service, file: GitFile): Promise<boolean> {
  if (hasOpenWorkInCheckout(engine.team)) return false;
  if (!(await isGitAtRest(project, engine.team.charter.settings, file))) return false;
  observer.look();
  return !hasOpenWorkInCheckout(engine.team);
}
