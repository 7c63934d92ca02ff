import { existsSync } from "node:fs";
import * as z from "zod";
import { parseJson } from "../../project/files.ts";
import { keepImage } from "../../project/images.ts";
import { sha256 } from "../../project/sha256.ts";
import type { Session } from "../../team/core/records/sessions.ts";
import type { Charge } from "../../team/core/records/spending.ts";
import type { Reading } from "../../team/observation.ts";
import type { PostIds } from "../envelope.ts";
import { type Listed, launchArguments, processOf } from "../listing.ts";
import { Carried, Meter, nothingCarried } from "./charges.ts";
import type { Edges } from "./events.ts";
import { sealAt } from "./lines.ts";
import { SubagentFollower, SubagentsMark, subagentsFrom } from "./subagents.ts";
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
  carried: Carried.catch(nothingCarried),
  subagents: SubagentsMark.nullable().catch(null),
});
type Bookmark = z.infer<typeof Bookmark>;

/** How far a session's transcript had been read when there was last nothing new, and what its record was then. */
type Rest = { listed: Listed | undefined; path: string; offset: number };

type Gained = { events: Reading["events"]; charges: readonly Charge[] };

const NOTHING_GAINED: Gained = { events: [], charges: [] };

/** Older versions wrote subagents' replies into the session's own file, where up to ten may be under way at once. */
const REPLIES_AT_ONCE = 12;

const hash = (text: string): string => sha256(text).slice(0, 16);

/** One that cannot be read counts as none. The transcript is then read afresh, and the team skips what it has seen. */
export const bookmarkOf = ({ bookmark }: Session): Bookmark | null =>
  Bookmark.safeParse(parseJson(bookmark ?? "null")).data ?? null;

const freshBookmark = ({ config }: Listed): Bookmark => ({
  config,
  path: null,
  offset: 0,
  seal: "",
  launch: null,
  carried: nothingCarried,
  subagents: null,
});

/** Reads what members' transcripts have gained. It keeps nothing that matters: a reading counts once its bookmark is stored. */
export class Follower {
  readonly #ids: PostIds;
  readonly #imageFolder: string;
  readonly #searched = new WeakSet<Listed>();
  readonly #rests = new WeakMap<Session, Rest>();
  readonly #calls = new Map<string, string[]>();
  readonly #subagents = new SubagentFollower();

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

  /** `listed` is the session's record while it runs. A session at rest costs a look at its transcript and at its subagents' folder. */
  read(session: Session, listed: Listed | undefined): Reading | null {
    const rest = this.#rests.get(session);
    const isAsItWas = rest && rest.listed === listed && sizeOf(rest.path) === rest.offset;
    if (isAsItWas && this.#subagents.isStill(session.id, listed)) return null;
    // If this reading is never stored, the next must find the same again.
    this.#rests.delete(session);
    const reading = this.#readOn(session, listed);
    const mark = reading ? null : bookmarkOf(session);
    if (mark?.path) this.#rests.set(session, { listed, path: mark.path, offset: mark.offset });
    return reading;
  }

  #readOn(session: Session, listed: Listed | undefined): Reading | null {
    const mark = bookmarkOf(session) ?? (listed && freshBookmark(listed));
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
    const own =
      mark.path && (size !== mark.offset || mark.path !== wasAt)
        ? this.#advance(session, mark, mark.path, size)
        : NOTHING_GAINED;
    const charges = [...own.charges, ...this.#advanceSubagents(session, mark, listed)];
    const bookmark = JSON.stringify(mark);
    const isNews = bookmark !== session.bookmark || charges.length > 0;
    return isNews ? { session: session.id, events: own.events, charges, bookmark } : null;
  }

  /** Only for a member: a chat that is setting up a team may have a long past, which is no spending of the team's. */
  #advanceSubagents({ id, memberSince }: Session, mark: Bookmark, listed: Listed | undefined): Charge[] {
    if (!mark.path || !memberSince) return [];
    const reading = this.#subagents.read(id, listed, mark.path, mark.subagents ?? subagentsFrom(memberSince));
    mark.subagents = reading.mark;
    return reading.charges;
  }

  #advance(session: Session, mark: Bookmark, path: string, size: number): Gained {
    // In a new or rewritten file we start a little early. The team skips the entries that it has seen, by id.
    const isSamePlace = size >= mark.offset && sealAt(path, mark.offset) === mark.seal;
    const from = isSamePlace
      ? mark.offset
      : tailStart(path, size, session.progress.lastAt || session.memberSince || Date.now());
    const { events, end, calls } = readStretch(path, from, size, this.#edges(mark));
    const meter = new Meter(isSamePlace ? mark.carried : nothingCarried);
    const charges = [...meter.read(path, from, end)];
    mark.carried = meter.carry(REPLIES_AT_ONCE);
    mark.offset = end;
    mark.seal = sealAt(path, end);
    this.#calls.set(session.id, [...(this.#calls.get(session.id) ?? []), ...calls].slice(-50));
    return { events: isSamePlace ? events : events.filter((it) => it.at >= session.progress.lastAt), charges };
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
      keepImage: (mediaType, base64) => keepImage(this.#imageFolder, mediaType, Buffer.from(base64, "base64")),
    };
  }
}
