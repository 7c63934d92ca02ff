// Claude Code as an `Agent`.

import type { Agent, OpenAgent } from "../agent/agent.ts";
import { imagesFolder } from "../project/images.ts";
import type { Session } from "../team/core/records/sessions.ts";
import { resumeInBackground, startInBackground, stopInBackground } from "./background.ts";
import { envelope, fingerprint, PostIds } from "./envelope.ts";
import { configFolder, forSessionsCode } from "./environment.ts";
import { answerHook } from "./hooks.ts";
import { postTo } from "./inbox.ts";
import { sessionsFolder } from "./listing.ts";
import { renewHooks } from "./plugin/files.ts";
import { Sessions } from "./sessions.ts";
import { isClaudeSetting } from "./settings.ts";
import { surveySessions } from "./survey.ts";
import { toolUseOf } from "./tool-uses.ts";
import { claudeTraits } from "./traits.ts";
import { bookmarkOf, Follower } from "./transcript/follower.ts";
import { firstPromptIn, glanceAt, sizeOf } from "./transcript/transcript.ts";

const configOf = (session: Session): string => bookmarkOf(session)?.config ?? configFolder();

function transcriptOf(session: Session): string | null {
  const path = bookmarkOf(session)?.path;
  return path && sizeOf(path) ? path : null;
}

/** Each session is a process of its own, and its link gives that process's pid as its number. */
export const openClaudeCode: OpenAgent = ({ project, teamId, links }): Agent => {
  const sessions = new Sessions(project, links);
  const postIds = new PostIds(teamId);
  const follower = new Follower(postIds, imagesFolder(project.stateDir));
  return {
    traits: claudeTraits,

    lookIn: (config) => void sessions.configs.add(config),
    list: (team) => sessions.list(team),
    survey: () => surveySessions(project, sessions.configs),
    sessionOfLink: (pid) => sessions.withPid(pid)?.sessionId,
    isOwnProcess: (pid) => sessions.withPid(pid) !== undefined,
    isNameTaken: (name, except) => sessions.isNameTaken(name, except),
    pathsToWatch: (followed) => [
      ...[...sessions.configs].map(sessionsFolder),
      ...followed.flatMap((session) => follower.pathOf(session) ?? []),
    ],

    read: (session) => follower.read(session, sessions.withId(session.id)),
    hasRead: (session, call) => follower.hasRead(session, call),
    lastLines(session) {
      const path = transcriptOf(session);
      return path ? glanceAt(path).lastLines : [];
    },
    firstPrompt(session) {
      const path = transcriptOf(session);
      return path ? firstPromptIn(path) : null;
    },

    // Through its own link a post gets past bypass mode, and meets the hook that verifies it.
    awaitsLink(session) {
      const listed = sessions.withId(session);
      return listed !== undefined && !links.peerOf(listed.pid);
    },
    async post(session, { number, text, sender }) {
      const listed = sessions.withId(session);
      if (!listed?.messagingSocketPath) throw new Error("The session has no inbox");
      const letter = { id: postIds.idOf(number), content: envelope(text, sender) };
      const link = links.peerOf(listed.pid);
      await (link ? link.request("post", letter) : postTo({ socket: listed.messagingSocketPath }, letter));
    },
    fingerprint,
    receiptFor: (post) => postIds.idOf(post),

    answerHook,
    renewHooks,
    isOwnSetting: isClaudeSetting,
    shellCall: (command, folder) => toolUseOf("Bash", { command }, folder),

    start: (launch) => startInBackground(launch.old ? configOf(launch.old) : configFolder(), launch),
    async stop({ id }) {
      const listed = sessions.withId(id);
      if (listed?.jobId) await stopInBackground(listed.config, project.root, listed.jobId);
    },
    resume: async (launch) => transcriptOf(launch.old) !== null && resumeInBackground(configOf(launch.old), launch),
    environmentForChecks: forSessionsCode,
  };
};
