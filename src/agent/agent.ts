// The one interface between the service and a product that runs sessions. `service/main.ts` chooses the product.
//
// It assumes no process for each session, no inbox of a session's own, and no proof that a human typed a prompt. A
// product that cannot prove that writes no `owner_prompt`, and its owner speaks through the desk and the command.

import type { Project } from "../project/locate.ts";
import type { Team } from "../team/core/draft.ts";
import type { Session } from "../team/core/records/sessions.ts";
import type { Traits } from "../team/core/traits.ts";
import type { Observation, Reading } from "../team/observation.ts";
import type { Launch } from "../team/recovery/launches.ts";
import type { SessionsFound } from "../team/setup/survey.ts";
import type { Hook, HookReply, ToolUse } from "./hook.ts";

export type Agent = { traits: Traits } & Listing & Transcripts & Posting & Hooking & Launching;

/** All but `list` and `survey` may answer from the last `list`. */
type Listing = {
  /** A client has said where the product keeps its sessions. */
  lookIn(config: string): void;
  /** The sessions that run in the project or are the team's members, and the processes that died with theirs open. */
  list(team: Team): Pick<Observation, "live" | "crashed">;
  /** The sessions that setup could make members. */
  survey(): SessionsFound;
  /** The session that a link speaks for now. `link` is the number that it gave when it connected. */
  sessionOfLink(link: number): string | undefined;
  /** Whether a process runs sessions of this project. Nothing that it starts may speak for the owner. */
  isOwnProcess(pid: number): boolean;
  /** Whether mail to `name` could reach a session other than `except`, in any project. */
  isNameTaken(name: string, except: string | undefined): boolean;
  /** Files and folders that change when the listing does, or the transcript of one of `sessions`. */
  pathsToWatch(sessions: readonly Session[]): string[];
};

type Transcripts = {
  /** What a session has done since its bookmark. Null if nothing. It counts once the new bookmark is stored. */
  read(session: Session): Reading | null;
  /** Whether a tool call has been read, and so everything that was typed before it. */
  hasRead(session: string, call: string): boolean;
  /** The last few things that the model wrote. */
  lastLines(session: Session): string[];
  firstPrompt(session: Session): { text: string; at: number } | null;
};

/** `sender` is the name that the receiver sees. Its transcript shows `number` when the post has arrived. */
export type Post = { number: number; text: string; sender: string };

type Posting = {
  /** Whether a post to this session had better wait for its link. */
  awaitsLink(session: string): boolean;
  /** Resolves once the post is written. It rejects with `Disconnected` if that is not known. */
  post(session: string, post: Post): Promise<void>;
  /** The same for a text as it was posted and as a hook reports it. */
  fingerprint(text: string): string;
  /** Goes with mail that rides on a hook, so that the transcript shows that post's arrival. */
  receiptFor(post: number): string;
};

type Hooking = {
  /** Reads what a link passed on, has `answer` reply, and returns that in the product's own form. */
  answerHook(params: unknown, answer: (hook: Hook) => Promise<HookReply>): Promise<string>;
  /** Makes new sessions hook every tool that some team's policy file names. */
  renewHooks(): void;
  /** Whether changing a file could switch off our hooks, or loosen the owner's own rules for their sessions. */
  isOwnSetting(path: string): boolean;
  /** The call with which a session would run a shell command. */
  shellCall(command: string, folder: string): ToolUse;
};

/** With the folder that it is to run in. */
export type Placed<Kind extends Launch> = Kind & { folder: string };

/** A launch rejects with the product's own words for what went wrong. */
type Launching = {
  /** Starts a fresh background session, and sees to it that an old one that has crashed does not come back beside it. */
  start(launch: Placed<Launch>): Promise<void>;
  /** Carries a conversation on in the background, and never makes a copy of it. False if it cannot be had. */
  resume(launch: Placed<Launch & { resumes: true }>): Promise<boolean>;
  stop(session: Session): Promise<void>;
  /** For running code that sessions wrote. It holds no key, and can no more speak for the owner than they can. */
  environmentForChecks(): NodeJS.ProcessEnv;
};

/** The links that are connected to the service, by the number that each gave. */
export type LinkLines = {
  peerOf(link: number): { request(method: string, params: unknown): Promise<unknown> } | undefined;
  /** `was`: whether it was linked at the last look. */
  isLinked(link: number, was: boolean): boolean;
};

export type AgentContext = { project: Project; teamId: string; links: LinkLines };

export type OpenAgent = (context: AgentContext) => Agent;
