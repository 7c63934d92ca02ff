import { type Effect, kindOfEffect } from "../acts.ts";
import { isListed } from "../listed.ts";
import { isStream, resolve, stepsWithin } from "../paths.ts";
import type { Call } from "../shell/call.ts";
import { byName } from "../shell/word.ts";
import { cloud, cloudCmdlet } from "./cloud.ts";
import { containers } from "./containers.ts";
import { databases } from "./databases.ts";
import { files } from "./files.ts";
import { forges } from "./forges.ts";
import { git } from "./git.ts";
import { infrastructure } from "./infrastructure.ts";
import { javascript } from "./javascript.ts";
import { languages } from "./languages.ts";
import { migrations } from "./migrations.ts";
import { mobile } from "./mobile.ts";
import { network } from "./network.ts";
import { python } from "./python.ts";
import { replacesSettings } from "./removal.ts";
import { judge, type Program } from "./rows.ts";
import { system } from "./system.ts";
import { taskRunners, unlisted } from "./tasks.ts";
import { terminals } from "./terminals.ts";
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
  kindOfEffect[effect] === "install" || /^delete_(?:outside|project|unknown)$/.test(effect);

function writesOnServer(call: Call): boolean {
  const lasting = (path: string) =>
    !isStream(path) && !stepsWithin(["/tmp"], resolve(path, call.cwd, call.where), call.where);
  return call.place === "server" && writtenBy(call).some((path) => lasting(path.value));
}

function effectInTable(call: Call): Effect | undefined {
  if (call.runsDownload && call.place !== "container") return "run_download";
  // To `tmux send-keys`, `--help` is only more text to type.
  if (call.name !== "tmux" && onlyLooks(call)) return undefined;
  const verdict = judge(programs.get(call.name) ?? cloudCmdlet(call) ?? unlisted, call);
  if (verdict === undefined || verdict === "pass") {
    if (replacesSettings(call)) return "delete_outside";
    return writesOnServer(call) ? "change_server" : undefined;
  }
  return call.place === "container" && staysInContainer(verdict) ? undefined : verdict;
}

export const effectOf = (call: Call): Effect | undefined =>
  effectInTable(call) ?? (isListed(call) ? "listed_command" : undefined);
