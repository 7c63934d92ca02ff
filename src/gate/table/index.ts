import { type Effect, kindOfEffect } from "../acts.ts";
import { isListed } from "../listed.ts";
import { isStream, resolve, stepsWithin } from "../paths.ts";
import type { Call } from "../shell/call.ts";
import { type Inner, isWrapper } from "../shell/unwrap.ts";
import { byName, literal, programName } from "../shell/word.ts";
import type { Harm } from "../stakes.ts";
import { cloud, cloudCmdlet } from "../worlds/cloud.ts";
import { containers } from "../worlds/containers.ts";
import { databases } from "../worlds/databases.ts";
import { files } from "../worlds/files.ts";
import { forges } from "../worlds/forges.ts";
import { git } from "../worlds/git.ts";
import { infrastructure } from "../worlds/infrastructure.ts";
import { javascript } from "../worlds/javascript.ts";
import { languages } from "../worlds/languages.ts";
import { migrations } from "../worlds/migrations.ts";
import { mobile } from "../worlds/mobile.ts";
import { network } from "../worlds/network.ts";
import { processes } from "../worlds/processes.ts";
import { python } from "../worlds/python.ts";
import { system } from "../worlds/system.ts";
import { taskRunners } from "../worlds/tasks.ts";
import { terminals } from "../worlds/terminals.ts";
import { replacement } from "./removal.ts";
import { judge, type Program } from "./rows.ts";
import { commandStarts, isStranger, unlisted } from "./unknown.ts";
import { writtenBy } from "./writers.ts";

const WORLDS = [
  cloud,
  containers,
  databases,
  files,
  forges,
  git,
  infrastructure,
  javascript,
  languages,
  migrations,
  mobile,
  network,
  processes,
  python,
  system,
  taskRunners,
  terminals,
];
const programs = new Map<string, Program>(WORLDS.flatMap((world) => [...byName(world)]));

const DRY = /^(?:--help|-help|\/\?|--dry-?run(?:=(?:true|client|server|1))?|-{1,2}what-?if)$/i;

function onlyLooks({ words }: Call): boolean {
  const [first, last] = [words[1]?.value ?? "", words.at(-1)?.value];
  if (words.length === 2 && /^(?:--?version|-[vV])$/.test(first)) return true;
  return last === "-h" || words.some((word) => DRY.test(word.value));
}

/** What happens to a container's own files and software goes away with the container. */
const staysInContainer = (effect: Effect): boolean =>
  kindOfEffect[effect] === "install" || /^(?:delete_(?:outside|project|unknown)|end_sessions)$/.test(effect);

function writesOnServer(call: Call): boolean {
  const lasting = (path: string) =>
    !isStream(path) && !stepsWithin(["/tmp"], resolve(path, call.cwd, call.where), call.where);
  return call.place === "server" && writtenBy(call).some((path) => lasting(path.value));
}

function harmInTable(call: Call): Harm | undefined {
  if (call.runsDownload && call.place !== "container") return { effect: "run_download" };
  // To `tmux send-keys`, `--help` is only more text to type.
  if (call.name !== "tmux" && onlyLooks(call)) return undefined;
  const verdict = judge(programs.get(call.name) ?? cloudCmdlet(call) ?? unlisted, call);
  if (verdict === undefined || verdict === "pass")
    return replacement(call) ?? (writesOnServer(call) ? { effect: "change_server" } : undefined);
  const harm = typeof verdict === "string" ? { effect: verdict } : verdict;
  return call.place === "container" && staysInContainer(harm.effect) ? undefined : harm;
}

const startsIn = (call: Call) => (!programs.has(call.name) && isStranger(call) ? commandStarts(call) : []);

/** Whether the charter lists the call, or a command that it seems to run. */
export function isListedCall(call: Call): boolean {
  const { words, where } = call;
  if (!where.gatedCommands?.length) return false;
  return isListed(call) || startsIn(call).some(({ at }) => isListed({ words: words.slice(at), where }));
}

export const harmOf = (call: Call): Harm | undefined =>
  harmInTable(call) ?? (isListedCall(call) ? { effect: "listed_command" } : undefined);

export const effectOf = (call: Call): Effect | undefined => harmOf(call)?.effect;

/** The commands of known programs that stand among the words of an unknown one, as in `rtk git push`. */
export function guessWrapped(call: Call): Inner[] {
  return startsIn(call).flatMap(({ at, isSure }): Inner[] => {
    const words = call.words.slice(at);
    const [first = literal("")] = words;
    const [typed = "", ...quoted] = first.value.split(" ");
    const name = programName(literal(typed));
    const program = programs.get(name);
    const isAfterDashes = call.words[at - 1]?.value === "--";
    if (!program && !isWrapper(name) && !isAfterDashes) return [];
    // Many programs are named by ordinary words, so a sentence is only a command where one is expected.
    if (quoted.length > 0) return isSure && at > 1 && !isAfterDashes ? [{ script: first, shell: "bash" }] : [];
    const isGatedByName = typeof program?.rows[""] === "string";
    return isAfterDashes || (words.length > 1 && (isSure || !isGatedByName)) ? [{ words }] : [];
  });
}
