import type { LinkLines } from "../agent/agent.ts";
import { realPath } from "../project/files.ts";
import { checkoutOf } from "../project/git/layout.ts";
import { belongsTo, type Project } from "../project/locate.ts";
import { sameName } from "../team/charter/names.ts";
import type { Team } from "../team/core/draft.ts";
import type { LiveSession, Running } from "../team/core/records/sessions.ts";
import type { Observation } from "../team/observation.ts";
import { relocated } from "../team/sessions/relocation.ts";
import { running } from "../team/sessions/roster.ts";
import { configFolder } from "./environment.ts";
import { inboxOf } from "./inbound.ts";
import {
  activityOf,
  addressOf,
  appChatOf,
  isProvisional,
  kindOf,
  type Listed,
  Listing,
  launchOf,
  liveSessions,
  nameOf,
  processOf,
} from "./listing.ts";
import { bookmarkOf } from "./transcript/follower.ts";
import { findTranscript, originOf } from "./transcript/transcript.ts";

/** `folder` is in our spelling, which may not be that of the session. */
type Whereabouts = { folder: string; isHere: boolean; inMainCheckout: boolean };

/** Which of Claude Code's sessions are running in this project, and how they stand. */
export class Sessions {
  /** Claude Code's configuration folders. Each client adds its own. */
  readonly configs = new Set([configFolder()]);
  /** The records of the running sessions, by session id, as of the last `list`. */
  #byId = new Map<string, Listed>();
  #byPid = new Map<number, Listed>();
  readonly #project: Project;
  #hasListed = false;
  readonly #links: LinkLines;
  readonly #listing = new Listing();
  readonly #whereabouts = new WeakMap<Listed, Whereabouts>();
  readonly #inboxes = new WeakMap<Listed, Running["inbox"]>();

  constructor(project: Project, links: LinkLines) {
    this.#project = project;
    this.#links = links;
  }

  withId(id: string): Listed | undefined {
    return this.#byId.get(id);
  }

  withPid(pid: number): Listed | undefined {
    return this.#byPid.get(pid);
  }

  /** Whether any session on the machine other than `except` goes by `name`. */
  isNameTaken(name: string, except: string | undefined): boolean {
    return liveSessions(this.#listing.read(this.configs)).some(
      (it) => it.sessionId !== except && sameName(nameOf(it), name),
    );
  }

  list(team: Team): Pick<Observation, "live" | "crashed"> {
    const known = new Map(team.open("sessions").map((session) => [session.id, session]));
    // The team's sessions may be kept in folders that no client of this service has named yet.
    for (const session of this.#hasListed ? [] : known.values())
      this.configs.add(bookmarkOf(session)?.config ?? configFolder());
    this.#hasListed = true;
    const byFolder = new Map<string, Whereabouts>();
    // A member stays one when it wanders out of the project, or when its worktree is removed under it.
    const ours = this.#listing
      .read(this.configs)
      .filter((it) => !isProvisional(it))
      .filter((it) => this.#locate(it, byFolder).isHere || known.get(it.sessionId)?.member);
    const live = liveSessions(ours);
    this.#byId = new Map(live.map((listed) => [listed.sessionId, listed]));
    this.#byPid = new Map(live.map((listed) => [listed.pid, listed]));
    const hasMail = new Set(team.open("messages").map((message) => message.to));
    const sessions = live.map((listed): LiveSession => {
      const session = known.get(listed.sessionId);
      const was = running(session);
      const activity = activityOf(listed);
      const process = processOf(listed);
      const where = this.#locate(listed, byFolder);
      const folder = where.isHere ? where.folder : relocated(team, where.folder);
      return {
        id: listed.sessionId,
        name: nameOf(listed),
        address: addressOf(listed),
        appChat: appChatOf(listed),
        folder,
        inMainCheckout: where.inMainCheckout,
        kind: kindOf(listed),
        origin: session?.origin ?? originOf(listed, findTranscript(listed.config, listed.sessionId)),
        startedAt: listed.sessionSince ?? listed.startedAt,
        launch: session && was?.process === process ? session.launch : launchOf(listed),
        presence: {
          state: "running",
          process,
          launchedAt: listed.startedAt,
          activity,
          since: listed.statusUpdatedAt ?? listed.startedAt,
          isWatched: listed.kind === "bg" && !listed.unwatched,
          hasBackgroundWork: listed.status === "shell",
          linked: this.#links.isLinked(listed.pid, was?.process === process && was.linked),
          ...(folder !== where.folder && { isLeftBehind: true }),
          inbox: this.#inboxOf(listed, hasMail.has(session?.member ?? "")),
        },
      };
    });
    return { live: sessions, crashed: ours.filter((it) => this.#byId.get(it.sessionId) !== it).map(processOf) };
  }

  /** Worked out once for a record, and within one look once for a folder. */
  #locate(listed: Listed, byFolder: Map<string, Whereabouts>): Whereabouts {
    const { root, gitDir } = this.#project;
    const whereabouts = this.#whereabouts.get(listed) ??
      byFolder.get(listed.cwd) ?? {
        folder: realPath(listed.cwd),
        isHere: belongsTo(this.#project, listed.cwd),
        inMainCheckout: gitDir === null || checkoutOf(listed.cwd) === root,
      };
    if (!this.#whereabouts.has(listed)) byFolder.set(listed.cwd, whereabouts);
    this.#whereabouts.set(listed, whereabouts);
    return whereabouts;
  }

  /** The owner's settings are read again only while they decide the fate of some mail. */
  #inboxOf(listed: Listed, hasMail: boolean): Running["inbox"] {
    const inbox = (!hasMail && this.#inboxes.get(listed)) || inboxOf(listed, this.#project.root);
    this.#inboxes.set(listed, inbox);
    return inbox;
  }
}
