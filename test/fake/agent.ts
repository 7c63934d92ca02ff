import { claudeTraits } from "../../src/claude/traits.ts";
import { sha256 } from "../../src/project/sha256.ts";
import { team } from "../../src/stage/steps.ts";

export const TEAM_TOOL = team("").tool;

export function toolUseOf({ tool, input }, folder: string) {
  const use = { tool, input, folder, text: JSON.stringify(input), paths: input.file_path ? [input.file_path] : [] };
  if (tool === "Bash") return { ...use, kind: "command", shell: "bash", text: input.command };
  if (tool === "Write") return { ...use, kind: "edit", file: input.file_path };
  if (tool === "Read") return { ...use, kind: "read" };
  if (tool === "SendMessage") return { ...use, kind: "message", to: input.to };
  return { ...use, kind: tool.startsWith(TEAM_TOOL) ? "team_tool" : "other" };
}

export const receiptFor = (post: number) => `receipt-${post}`;

/**
 * An `Agent` whose sessions are objects in this process. They outlive the service, so `sessions` is the caller's.
 * Its hooks and transcripts are in the neutral types already. Unless a test says otherwise, it has Claude Code's traits.
 */
export const fakeAgent =
  ({ sessions, open, traits, launches = { failure: null } }) =>
  ({ links }) => {
    const withId = (id) => sessions.find((it) => it.id() === id);
    const running = () => sessions.filter((it) => it.isRunning);
    const here = () => running().filter((it) => !it.isElsewhere);
    const eventsOf = ({ id }, kind) => (withId(id)?.transcript ?? []).filter((it) => it.kind === kind);
    const callsRead = new Set();

    return {
      traits: { ...claudeTraits, ...traits },

      lookIn() {},
      list: (team) => ({
        live: here().map((it) =>
          it.asListed(links.isLinked(it.pid, team.find("sessions", it.id())?.presence.linked ?? false)),
        ),
        crashed: sessions.flatMap((it) => (it.hasCrashed ? String(it.pid) : [])),
      }),
      survey: () => ({
        sessions: here().map((it) => ({ id: it.id(), name: it.name, folder: ".", model: null, heardFrom: [] })),
        namesElsewhere: running().flatMap((it) => (it.isElsewhere ? it.name : [])),
      }),
      sessionOfLink: (link) =>
        here()
          .find((it) => it.pid === link)
          ?.id(),
      isOwnProcess: (pid) => here().some((it) => it.pid === pid),
      isNameTaken: (name, except) => running().some((it) => it.name === name && it.id() !== except),
      pathsToWatch: () => [],

      read({ id, bookmark }) {
        const session = withId(id);
        if (session?.readFailure) throw session.readFailure;
        const events = session?.transcript.slice(Number(bookmark)) ?? [];
        for (const call of events.flatMap((it) => it.calls ?? [])) callsRead.add(call.id);
        const charges = events.flatMap(({ id: key, at, billed }) => (billed ? { key, at, ...billed } : []));
        return events.length > 0 ? { session: id, events, charges, bookmark: String(session.transcript.length) } : null;
      },
      hasRead: (_session, call) => callsRead.has(call),
      lastLines: (session) =>
        eventsOf(session, "model_step")
          .flatMap((it) => it.text || [])
          .slice(-3),
      firstPrompt(session) {
        const [first] = eventsOf(session, "owner_prompt");
        return first ? { text: first.typed.text, at: first.at } : null;
      },

      awaitsLink: () => false,
      post: async (id, post) => withId(id).receive(post),
      fingerprint: sha256,
      receiptFor,

      answerHook: async (hook, answer) => JSON.stringify(await answer(hook)),
      renewHooks() {},
      isOwnSetting: () => false,
      shellCall: (command, folder) => toolUseOf({ tool: "Bash", input: { command } }, folder),

      async start({ name, old, since, folder, mode, model }) {
        if (launches.failure) throw new Error(launches.failure);
        if (!sessions.some((it) => it.name === name && it.startedAt >= since && it.id() !== old?.id))
          await open(name, { kind: "background", folder, launchedWith: { mode, model } });
      },
      async resume({ old, mode, model }) {
        if (launches.failure) throw new Error(launches.failure);
        const session = Object.assign(withId(old.id), { kind: "background", launchedWith: { mode, model } });
        if (!session.isRunning) await session.resume();
        return true;
      },
      stop: ({ id }) => withId(id).close(),
      environmentForChecks: () => process.env,
    };
  };
