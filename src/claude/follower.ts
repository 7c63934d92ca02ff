import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { keepNewest } from "../project/files.ts";
import { sha256 } from "../project/sha256.ts";
import type { Reading } from "../team/observation.ts";
import type { Session } from "../team/sessions/roster.ts";
import type { PostIds } from "./envelope.ts";
import { bytesBefore } from "./lines.ts";
import { type Listed, launchArguments, processOf } from "./listing.ts";
import { findTranscript, readStretch, sizeOf, tailStart, usualTranscriptPath } from "./transcript.ts";
import type { Edges } from "./transcript-events.ts";

/** Stored with the session, as JSON. */
type Bookmark = {
  config: string;
  path: string | null;
  offset: number;
  /** A digest of the bytes before the offset. */
  seal: string;
  /** Digests of a process's arguments, kept until its first prompt has been compared with them. */
  launch: { process: string; at: number; arguments: string[] } | null;
};

const KEPT_IMAGES = { files: 500, bytes: 256 * 2 ** 20 };

const digest = (text: string): string => sha256(text).slice(0, 16);

export const bookmarkOf = ({ bookmark }: Session): Bookmark | null => (bookmark ? JSON.parse(bookmark) : null);

/** Reads what members' transcripts have gained. It keeps nothing that matters: a reading counts once its bookmark is stored. */
export class Follower {
  readonly #ids: PostIds;
  readonly #imageFolder: string;
  readonly #searched = new WeakSet<Listed>();
  readonly #calls = new Map<string, string[]>();

  constructor(ids: PostIds, imageFolder: string) {
    this.#ids = ids;
    this.#imageFolder = imageFolder;
  }

  /** Whether a tool call has been read, and so everything that was typed before it. */
  hasRead(session: string, call: string): boolean {
    return this.#calls.get(session)?.includes(call) ?? false;
  }

  /** `listed` is the session's record while it runs. Null if there is nothing new. */
  read(session: Session, listed: Listed | undefined): Reading | null {
    const fresh = listed && { config: listed.config, path: null, offset: 0, seal: "", launch: null };
    const mark: Bookmark | undefined = bookmarkOf(session) ?? fresh;
    if (!mark) return null;
    if (listed && mark.launch?.process !== processOf(listed)) {
      const given = listed.sessionSince === undefined ? launchArguments(listed) : [];
      mark.launch = {
        process: processOf(listed),
        at: listed.startedAt,
        arguments: given.map((it) => digest(it.trim())),
      };
    }
    const wasAt = mark.path;
    mark.path = this.#locate(session.id, mark, listed);
    const size = mark.path ? (sizeOf(mark.path) ?? 0) : 0;
    const events =
      mark.path && (size !== mark.offset || mark.path !== wasAt) ? this.#advance(session, mark, mark.path, size) : [];
    const bookmark = JSON.stringify(mark);
    return bookmark === session.bookmark ? null : { session: session.id, events, bookmark };
  }

  #advance(session: Session, mark: Bookmark, path: string, size: number): Reading["events"] {
    // In a new or rewritten file we start a little early. The team skips the entries that it has seen, by id.
    const isSamePlace = size >= mark.offset && digest(bytesBefore(path, mark.offset)) === mark.seal;
    const from = isSamePlace
      ? mark.offset
      : tailStart(path, size, session.progress.lastAt || session.memberSince || Date.now());
    const { events, end, calls } = readStretch(path, from, size, this.#edges(mark));
    mark.offset = end;
    mark.seal = digest(bytesBefore(path, end));
    this.#calls.set(session.id, [...(this.#calls.get(session.id) ?? []), ...calls].slice(-50));
    return isSamePlace ? events : events.filter((it) => it.at >= session.progress.lastAt);
  }

  #locate(id: string, mark: Bookmark, listed: Listed | undefined): string | null {
    const known = [listed && usualTranscriptPath(listed), mark.path].find((path) => path && existsSync(path));
    if (known) return known;
    // Searching every project's folder is worth it only when something has changed.
    if (!mark.path && (!listed || this.#searched.has(listed))) return null;
    if (listed) this.#searched.add(listed);
    return findTranscript(listed?.config ?? mark.config, id);
  }

  #edges({ launch }: Bookmark): Edges {
    return {
      postIn: (text) => this.#ids.numberIn(text),
      isLaunchPrompt(text, at) {
        if (!launch || at < launch.at) return false;
        return launch.arguments.splice(0).includes(digest(text.trim()));
      },
      keepImage: (mediaType, base64) => {
        const path = join(this.#imageFolder, `${digest(base64)}.${/^image\/([a-z]+)$/.exec(mediaType)?.[1] ?? "bin"}`);
        mkdirSync(this.#imageFolder, { recursive: true });
        writeFileSync(path, base64, "base64");
        keepNewest(this.#imageFolder, KEPT_IMAGES);
        return path;
      },
    };
  }
}
