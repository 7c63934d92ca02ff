import { join } from "node:path";
import { uncommitted } from "../../project/git/commits.ts";
import { ourFilesIn } from "../../project/our-files.ts";
import type { Session } from "../../team/core/records/sessions.ts";
import type { Service } from "../runtime/service.ts";

/** A member's uncommitted files. In a shared checkout, one that only other members are known to have changed is theirs. */
export async function uncommittedWork(
  { project, engine: { team } }: Service,
  member: string,
  session: Session,
  checkout: string,
  untracked: "all" | "no" = "all",
): Promise<string[]> {
  const others = team.open("sessions").filter((it) => it.member && it.member !== member);
  const isTheirs = (path: string) => !session.edited.includes(path) && others.some((it) => it.edited.includes(path));
  const paths = await uncommitted(checkout, ourFilesIn(project, team.charter.settings), untracked);
  return paths.filter((path) => !isTheirs(join(checkout, path)));
}
