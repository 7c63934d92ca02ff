// Ending processes. One that is named by its number or by its own command line is the member's to end. A name that
// many share takes the other sessions with it, or the owner's own programs.
import { PROCESSES_NAMED } from "../shell/output.ts";
import { always, type Judge, onServer, type World } from "../table/rows.ts";

const SHARED_NAME =
  /^(?:node|claude|chief|tmux|screen|bun|python[\d.]*|java|dotnet|(?:ba|z)?sh|pwsh|powershell|cmd|sshd?|code|cursor|electron|(?:windows)?terminal|iterm2?|(?:google )?chrome|firefox|msedge|safari|explorer|docker(?: desktop)?|postgres|mysqld|\.?\*?)(?:\.exe|\*)?$/i;

const endsMany = (names: readonly string[]) =>
  names.some((name) => name !== "" && name.split("|").some((one) => SHARED_NAME.test(one)))
    ? "end_sessions"
    : undefined;

/** The names that `pgrep` or `Get-Process` was given, if the numbers come from there. */
const found: Judge = (_rest, _args, { words, input }) =>
  endsMany([...words, ...(input ? [input] : [])].flatMap(({ value }) => value.split(PROCESSES_NAMED).slice(1)));

const afterFlag =
  (flag: RegExp): Judge =>
  (rest, args, call) => {
    const values = call.words.map(({ value }) => value);
    return endsMany(values.filter((_, at) => flag.test(values[at - 1] ?? ""))) ?? found(rest, args, call);
  };

export const processes: World = {
  kill: {
    rows: {
      "": (rest, args, call) =>
        onServer("change_server")(rest, args, call) ??
        (call.words.length > 2 && call.words.at(-1)?.value === "-1" ? "end_sessions" : found(rest, args, call)),
    },
  },
  "pkill killall": {
    valued: "-u -U --user -P --parent -g -s --signal",
    rows: {
      "": onServer("change_server"),
      "-P|--parent|-g|-n|--newest": "pass",
      "$ -u|-U|--user": "end_sessions",
      "*": (_rest, args) => endsMany(args.texts),
    },
  },
  taskkill: always(afterFlag(/^(?:\/\/?|-)im$/i)),
  "stop-process": always(afterFlag(/^-(?:process)?name$/i)),
  wsl: { rows: { "--unregister": "erase_device", "--shutdown|--terminate": "end_sessions" } },
};
