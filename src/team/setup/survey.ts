// Proposes a team from what setup found.
import { checkNames } from "../charter/charter.ts";
import { freeName, sameName } from "../charter/names.ts";
import { defaultSettings } from "../core/default-settings.ts";
import type { Charter, Language, Member, Settings } from "../core/records/charter.ts";
import { type Proposal, topics } from "../core/records/setup.ts";
import { clip, fold } from "../core/text.ts";

export type SessionsFound = {
  sessions: readonly { id: string; name: string; folder: string; model: string | null; heardFrom: readonly string[] }[];
  /** Session names are shared by the whole machine. */
  namesElsewhere: readonly string[];
};

/** What setup found by looking, before it asks anything. */
export type Survey = SessionsFound & {
  docs: readonly { path: string; text: string }[];
  /** A charter that is in the project but was never confirmed on this machine, as after a clone. */
  charter: Charter | null;
  testCommand: string | null;
  /** How to install from the lock file, if the project has no installed dependencies to copy. */
  installCommand: string | null;
  /** Null without git. */
  git: { branch: string | null } | null;
  /** A name for the status page that no one else's file has. */
  pageFile: string;
};

/** What the owner's options, or a session's proposal, ask for. */
export type Wishes = {
  members?:
    | readonly { name: string; job: string | null; model?: string | undefined; session?: string | undefined }[]
    | undefined;
  chief?: string | undefined;
  restarts?: Settings["restarts"] | undefined;
  language: Language;
  /** The team to offer when nothing else suggests one. */
  fallback?: readonly { name: string; job: string }[];
  /** The chat in which setup runs. It is no worker unless it is named as one. */
  host?: string | undefined;
};

export function propose(survey: Survey, wishes: Wishes, newcomer: Omit<Member, "name">): Proposal {
  const existing = survey.charter?.settings;
  const chief = wishes.chief ?? existing?.chief ?? freeName(defaultSettings.chief, survey.namesElsewhere);
  const found = fromSessions(survey, chief, wishes.host);
  const offered = found.length > 0 ? found : (wishes.fallback ?? []).filter((it) => !sameName(it.name, chief));
  const wanted: NonNullable<Wishes["members"]> = wishes.members ?? survey.charter?.members ?? offered;
  const seats: Proposal["seats"][number][] = [];
  const members = wanted.map(({ name, job, model, session: called }): Member => {
    const matches = survey.sessions.filter((it) => it.id === called || sameName(it.name, called ?? name));
    const session =
      matches.length === 1 ? matches.find((it) => !seats.some((seat) => seat.session === it.id)) : undefined;
    if (session) seats.push({ member: name, session: session.id, called: session.name });
    return {
      name,
      job: job ?? jobInDocs(survey, name) ?? newcomer.job,
      model: model ?? session?.model ?? newcomer.model,
    };
  });
  const branch = survey.git?.branch ?? null;
  const settings: Settings = {
    ...(existing ?? {
      ...defaultSettings,
      resume: true,
      commitPage: branch !== null,
      branch,
      pageFile: survey.pageFile,
      prepare: survey.testCommand && survey.installCommand,
    }),
    chief,
    restarts: wishes.restarts ?? existing?.restarts ?? defaultSettings.restarts,
    language: wishes.language,
  };
  const checks = survey.charter?.checks ?? (survey.testCommand ? [{ name: "test", command: survey.testCommand }] : []);
  const charter = { members, settings, checks, permissions: survey.charter?.permissions ?? [] };
  checkNames(charter);
  return { charter, seats, unanswered: topics, commit: branch !== null, sendWorkerLine: true };
}

function fromSessions({ sessions }: Survey, chief: string, host: string | undefined): NonNullable<Wishes["members"]> {
  const taken = [chief];
  return sessions
    .filter((session) => session.id !== host && !sameName(session.name, chief))
    .map((session) => {
      const name = freeName(session.name, taken);
      taken.push(name);
      return { name, job: null, session: session.id };
    });
}

/** From a line such as "- **builder**: writes the code" or "| builder | writes the code |". */
function jobInDocs({ docs }: Survey, name: string): string | null {
  for (const line of docs.flatMap((doc) => doc.text.split("\n"))) {
    const [, who, job] =
      /^[\s|>*+#-]*(?:\d+[.)] +)?(?:the )?([^\s:：|]{1,60}?)\s*(?:[:：|]| [-–—] )([^|]+)/iu.exec(
        line.slice(0, 400).replace(/[*`]/g, ""),
      ) ?? [];
    if (who && job?.trim() && fold(who) === fold(name)) return clip(job, 120);
  }
  return null;
}
