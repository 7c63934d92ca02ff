import { resolve, stepsWithin } from "../paths.ts";
import { foundPaths } from "../shell/find.ts";
import { fields, HOLE, literal, sliced, UNSEEN } from "../shell/word.ts";
import { removal } from "../table/removal.ts";
import { always, type Judge, type World } from "../table/rows.ts";
import { copyToRemote } from "./network.ts";

const remove =
  (recursive: boolean): Judge =>
  (_rest, args, call) =>
    removal(args.operands, recursive, call);

/** `cmd` writes its flags as `/s`. */
const removeItem: Judge = (_rest, args, call) => {
  const named = [...args.values("-path -literalpath"), ...args.operands].filter(
    (word) => !/^\/\/?[a-z]$/i.test(word.value),
  );
  const recursive = args.has("-recurse -r -rf -rec") || args.texts.some((text) => /^\/\/?s$/i.test(text));
  const filter = args.value("-include -filter")?.slice(0, 100);
  const targets = named.length > 0 ? named : fields(call.input ?? UNSEEN);
  return removal(
    filter
      ? targets.map((word) => ({ ...word, value: `${word.value}/${recursive ? `${HOLE}/` : ""}${filter}` }))
      : targets,
    recursive,
    call,
  );
};

/** A mirror deletes whatever the source lacks. */
const mirror: Judge = (rest, args, call) => {
  const has = (flag: RegExp) => rest.some((text) => flag.test(text));
  return has(/^\/\/?(?:mir|purge)$/i) && !has(/^\/\/?l$/i) ? removal(args.operands.slice(1, 2), true, call) : "pass";
};

/** With `--overwrite`, a project generator first empties the folder that it is given. */
export const scaffold: Judge = ([folder = "."], _args, call) =>
  removal([literal(folder.startsWith("-") ? "." : folder)], true, call);

const overwrite: Judge = (_rest, args, call) => {
  const targets = args.operands.filter((word) => word.value.startsWith("of=")).map((word) => sliced(word, 3));
  if (targets.some((word) => /^\/dev\/(?:r?disk|sd|nvme|mmc|hd|vd|xvd)/.test(word.value))) return "erase_device";
  return removal(
    targets.filter((word) => !word.value.startsWith("/dev/")),
    false,
    call,
  );
};

export const files: World = {
  "rm unlink srm": { rows: { "-r|-R|--recursive": remove(true), "": remove(false) } },
  "rimraf del-cli": always(remove(true)),
  "shred truncate": { valued: "-n -s --size", rows: { "": remove(false) } },
  "rd rmdir del erase": {
    rows: {
      "": (rest, args, call) =>
        call.name !== "rmdir" || rest.some((text) => /^\/\/?s$/i.test(text)) ? removeItem(rest, args, call) : "pass",
    },
  },
  robocopy: always(mirror),
  "create-vite": { rows: { "--overwrite": scaffold } },
  "remove-item clear-content": {
    valued: "-path -literalpath -include -exclude -filter -erroraction -ea",
    rows: { "": removeItem },
  },
  find: { rows: { "-delete !-empty": (_rest, _args, call) => removal(foundPaths(call.words), true, call) } },
  dd: always(overwrite),
  // The old owners and modes of a whole tree cannot be got back.
  "chmod chown chgrp": {
    rows: {
      "-R|--recursive": (_rest, args, { cwd, where }) => {
        const isOutside = (path: string) =>
          !path.startsWith(HOLE) && !stepsWithin([...where.project, ...where.temp], path, where);
        return args.texts.slice(1).some((path) => isOutside(resolve(path, cwd, where))) ? "change_system" : "pass";
      },
    },
  },
  mv: { rows: { "... /dev/null $": (_rest, args, call) => removal(args.operands.slice(0, -1), true, call) } },
  rsync: {
    valued: "-e --rsh --exclude --include --exclude-from --filter",
    dry: "-n --list-only",
    rows: {
      "": copyToRemote,
      "--delete|--del|--delete-excluded|--delete-delay|--delete-after|--delete-before|--delete-during": (
        _rest,
        args,
        call,
      ) => removal(args.operands.slice(-1), true, call),
    },
  },
};
