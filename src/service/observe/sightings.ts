import { inboxOf } from "../../claude/inbound.ts";
import {
  activityOf,
  addressOf,
  kindOf,
  type Listed,
  Listing,
  launchOf,
  liveSessions,
  nameOf,
  processOf,
} from "../../claude/listing.ts";
import { findTranscript, originOf } from "../../claude/transcript.ts";
import { belongsTo, checkoutOf, type Project } from "../../project/locate.ts";
import { sameName } from "../../team/charter/names.ts";
import type { Team } from "../../team/core/draft.ts";
import type { Observation } from "../../team/observation.ts";
import { relocated } from "../../team/sessions/relocation.ts";
import { type LiveSession, type Running, running } from "../../team/sessions/roster.ts";

type Whereabouts = { isHere: boolean; inMainCheckout: boolean };

/** Which of Claude Code's sessions are running in this project, and how they stand. */
export class Sightings {
  /** Claude Code's configuration folders. Each client adds its own. */
  readonly configs = new Set<string>();
  /** The records of the running sessions, by session id, as of the last `take`. */
  live = new Map<string, Listed>();
  #byPid = new Map<number, Listed>();
  readonly #project: Project;
  readonly #listing = new Listing();
  readonly #whereabouts = new WeakMap<Listed, Whereabouts>();
  readonly #inboxes = new WeakMap<Listed, Running["inbox"]>();

  constructor(project: Project) {
    this.#project = project;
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

  take(team: Team, isLinked: (pid: number, was: boolean) => boolean): Pick<Observation, "live" | "crashed"> {
    const known = new Map(team.open("sessions").map((session) => [session.id, session]));
    const byFolder = new Map<string, Whereabouts>();
    // A member stays one when it wanders out of the project, or when its worktree is removed under it.
    const ours = this.#listing
      .read(this.configs)
      .filter((it) => this.#locate(it, byFolder).isHere || known.get(it.sessionId)?.member);
    const live = liveSessions(ours);
    this.live = new Map(live.map((listed) => [listed.sessionId, listed]));
    this.#byPid = new Map(live.map((listed) => [listed.pid, listed]));
    const hasMail = new Set(team.open("messages").map((message) => message.to));
    const sightings = live.map((listed): LiveSession => {
      const session = known.get(listed.sessionId);
      const was = running(session);
      const activity = activityOf(listed);
      const process = processOf(listed);
      const folder = this.#locate(listed, byFolder).isHere ? listed.cwd : relocated(team, listed.cwd);
      return {
        id: listed.sessionId,
        name: nameOf(listed),
        address: addressOf(listed),
        folder,
        inMainCheckout: this.#locate(listed, byFolder).inMainCheckout,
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
          linked: isLinked(listed.pid, was?.process === process && was.linked),
          ...(folder !== listed.cwd && { isLeftBehind: true }),
          inbox: this.#inboxOf(listed, hasMail.has(session?.member ?? "")),
        },
      };
    });
    return { live: sightings, crashed: ours.filter((it) => this.live.get(it.sessionId) !== it).map(processOf) };
  }

  /** Worked out once for a record, and within one look once for a folder. */
  #locate(listed: Listed, byFolder: Map<string, Whereabouts>): Whereabouts {
    const { root, gitDir } = this.#project;
    const whereabouts = this.#whereabouts.get(listed) ??
      byFolder.get(listed.cwd) ?? {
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
