import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod";
import { keepNewest, parseJson } from "../../project/files.ts";
import { sha256 } from "../../project/sha256.ts";
import type { Session } from "../../team/core/records/sessions.ts";
import type { Reading } from "../../team/observation.ts";
import type { PostIds } from "../envelope.ts";
import { type Listed, launchArguments, processOf } from "../listing.ts";
import type { Edges } from "./events.ts";
import { bytesBefore } from "./lines.ts";
import { findTranscript, readStretch, sizeOf, tailStart, usualTranscriptPath } from "./transcript.ts";

/** Stored with the session, as JSON. */
const Bookmark = z.object({
  config: z.string(),
  path: z.string().nullable(),
  offset: z.number(),
  /** A hash of the bytes before the offset. */
  seal: z.string(),
  /** Hashes of a process's arguments, kept until its first prompt has been compared with them. */
  launch: z.object({ process: z.string(), at: z.number(), arguments: z.array(z.string()) }).nullable(),
});
type Bookmark = z.infer<typeof Bookmark>;

/** How far a session's transcript had been read when there was last nothing new, and what its record was then. */
type Rest = { listed: Listed | undefined; path: string; offset: number };

const KEPT_IMAGES = { files: 500, bytes: 256 * 2 ** 20 };

const hash = (text: string): string => sha256(text).slice(0, 16);

/** One that cannot be read counts as none. The transcript is then read afresh, and the team skips what it has seen. */
export const bookmarkOf = ({ bookmark }: Session): Bookmark | null =>
  Bookmark.safeParse(parseJson(bookmark ?? "null")).data ?? null;

/** Reads what members' transcripts have gained. It keeps nothing that matters: a reading counts once its bookmark is stored. */
export class Follower {
  readonly #ids: PostIds;
  readonly #imageFolder: string;
  readonly #searched = new WeakSet<Listed>();
  readonly #rests = new WeakMap<Session, Rest>();
  readonly #calls = new Map<string, string[]>();

  constructor(ids: PostIds, imageFolder: string) {
    this.#ids = ids;
    this.#imageFolder = imageFolder;
  }

  /** Whether a tool call has been read, and so everything that was typed before it. */
  hasRead(session: string, call: string): boolean {
    return this.#calls.get(session)?.includes(call) ?? false;
  }

  pathOf(session: Session): string | null {
    return (this.#rests.get(session) ?? bookmarkOf(session))?.path ?? null;
  }

  /** `listed` is the session's record while it runs. A session at rest costs one look at its transcript's size. */
  read(session: Session, listed: Listed | undefined): Reading | null {
    const rest = this.#rests.get(session);
    if (rest && rest.listed === listed && sizeOf(rest.path) === rest.offset) return null;
    const reading = this.#readOn(session, listed);
    const mark = reading ? null : bookmarkOf(session);
    if (mark?.path) this.#rests.set(session, { listed, path: mark.path, offset: mark.offset });
    return reading;
  }

  #readOn(session: Session, listed: Listed | undefined): Reading | null {
    const fresh = listed && { config: listed.config, path: null, offset: 0, seal: "", launch: null };
    const mark: Bookmark | undefined = bookmarkOf(session) ?? fresh;
    if (!mark) return null;
    if (listed && mark.launch?.process !== processOf(listed)) {
      const given = listed.sessionSince === undefined ? launchArguments(listed) : [];
      mark.launch = {
        process: processOf(listed),
        at: listed.startedAt,
        arguments: given.map((it) => hash(it.trim())),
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
    const isSamePlace = size >= mark.offset && hash(bytesBefore(path, mark.offset)) === mark.seal;
    const from = isSamePlace
      ? mark.offset
      : tailStart(path, size, session.progress.lastAt || session.memberSince || Date.now());
    const { events, end, calls } = readStretch(path, from, size, this.#edges(mark));
    mark.offset = end;
    mark.seal = hash(bytesBefore(path, end));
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
        return launch.arguments.splice(0).includes(hash(text.trim()));
      },
      keepImage: (mediaType, base64) => {
        const path = join(this.#imageFolder, `${hash(base64)}.${/^image\/([a-z]+)$/.exec(mediaType)?.[1] ?? "bin"}`);
        mkdirSync(this.#imageFolder, { recursive: true });
        writeFileSync(path, base64, "base64");
        keepNewest(this.#imageFolder, KEPT_IMAGES);
        return path;
      },
    };
  }
}
