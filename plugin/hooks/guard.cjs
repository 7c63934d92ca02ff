// What guard.sh does, for Windows: there may be no POSIX shell there, and Git's cannot see other programs' pids.
const { readFileSync } = require("node:fs");
const { join } = require("node:path");
const { pathToFileURL } = require("node:url");
const { links, formerLinks = [], guard, env } = require("./paths.json");

function hasLiveLink(folder) {
  try {
    return process.kill(Number(readFileSync(join(folder, process.env.CLAUDE_PID), "utf8")), 0);
  } catch {
    return false;
  }
}

if (![links, ...formerLinks].some(hasLiveLink)) {
  Object.assign(process.env, env);
  import(pathToFileURL(guard));
}
