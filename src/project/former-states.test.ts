import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { folderWith } from "../../test/support/scratch.ts";
import { socketPath } from "../api/address.ts";
import { moveFormerStates, unmovedTeamOf } from "./former-states.ts";
import { knownProjects } from "./known-projects.ts";
import { claimProject, findTeam } from "./locate.ts";
import { sha256 } from "./sha256.ts";
import { system } from "./system/index.ts";

const ID = "0123456789abcdef";
const [LOCAL, STORE, MOVED] = ["local", "store", "state"].map((home) => `${home}/chief-of-staff/projects/${ID}`);

/** A computer laid out as Windows is, with a project whose id is `ID`. */
function computerWith(files) {
  const root = folderWith({ "shop/.git/chief-of-staff-id": `${ID}\n`, ...files });
  const at = (...path) => join(root, ...path);
  const folders = { state: at("state"), data: at("data"), former: [at("local"), at("store")] };
  const spy = vi.spyOn(system, "userFolders").mockReturnValue(folders);
  // As the plugin of the earlier release sets them.
  for (const name of ["XDG_STATE_HOME", "XDG_DATA_HOME"]) vi.stubEnv(name, at("local"));
  onTestFinished(() => {
    spy.mockRestore();
    vi.unstubAllEnvs();
  });
  return { at, read: (path) => readFileSync(at(path), "utf8"), stateDir: () => findTeam(at("shop"))?.stateDir };
}

const teamIn = (folder, database = "the team") => ({ [`${folder}/team.db`]: database, [`${folder}/has-team`]: "" });

test.each([LOCAL, STORE])("a team in %s is used there while an earlier link runs, and then moves whole", (former) => {
  const link = "local/chief-of-staff/app/links/123";
  const picture = `${former}/images/a.png`;
  const { at, read, stateDir } = computerWith({
    ...teamIn(former),
    [picture]: "a picture",
    [link]: `${process.pid}\n`,
  });
  moveFormerStates();
  expect(stateDir()).toBe(at(former));

  writeFileSync(at(link), "99999999\n");
  moveFormerStates();
  expect([stateDir(), read(`${MOVED}/team.db`), read(picture)]).toEqual([at(MOVED), "the team", "a picture"]);
  expect(knownProjects(null).map((it) => it.stateDir)).toEqual([at(MOVED)]);
});

test.each([
  [2000, ["has-team", "images", "team.db", "team.db-wal"]],
  [500, ["has-team", "images", "team.db"]],
])("files in the app's private store come along, and a log of time %i only if it is not stale", (loggedAt, names) => {
  const { at } = computerWith({ ...teamIn(LOCAL), [`${STORE}/team.db-wal`]: "", [`${STORE}/images/a.png`]: "" });
  utimesSync(at(LOCAL, "team.db"), 1000, 1000);
  utimesSync(at(STORE, "team.db-wal"), loggedAt, loggedAt);
  moveFormerStates();
  expect(readdirSync(at(MOVED)).sort()).toEqual(names);
});

test("of two teams for one project the one used last moves, and the other is left whole", () => {
  const log = { [`${STORE}/team.db-wal`]: "" };
  const { at, read } = computerWith({ ...teamIn(LOCAL, "older"), ...teamIn(STORE, "newer"), ...log });
  utimesSync(at(STORE, "team.db"), 1000, 1000);
  utimesSync(at(LOCAL, "team.db"), 2000, 2000);
  moveFormerStates();
  moveFormerStates();
  expect([read(`${MOVED}/team.db`), read(`${LOCAL}/team.db`)]).toEqual(["newer", "older"]);
  expect(unmovedTeamOf(at(MOVED))).toBe(at(LOCAL));
});

test("a move that fails half way says so, and the next finishes it", () => {
  const obstacle = `${LOCAL}/team.db-wal.moving/in the way`;
  const { at, read } = computerWith({ ...teamIn(LOCAL), [obstacle]: "", [`${STORE}/team.db-wal`]: "the latest" });
  utimesSync(at(LOCAL, "team.db"), 1000, 1000);
  expect(moveFormerStates).toThrow();
  rmSync(at(`${MOVED}.moving/team.db-wal.moving`), { recursive: true });
  moveFormerStates();
  expect([read(`${MOVED}/team.db`), read(`${MOVED}/team.db-wal`)]).toEqual(["the team", "the latest"]);
});

test("a terminal and a chat in the app name the same pipe for a team in the app's private store", () => {
  const { at } = computerWith(teamIn(STORE));
  const posix = vi.spyOn(system, "isPosix", "get").mockReturnValue(false);
  const [inApp, inTerminal, moved] = [LOCAL, STORE, MOVED].map((folder) => socketPath({ stateDir: at(folder) }));
  posix.mockRestore();
  expect([inTerminal, moved === inApp]).toEqual([inApp, false]);
});

test("nothing is moved into a folder that the owner has chosen", () => {
  const { at } = computerWith(teamIn(LOCAL));
  vi.stubEnv("XDG_STATE_HOME", at("chosen"));
  moveFormerStates();
  expect([existsSync(at("chosen")), existsSync(at(LOCAL, "team.db"))]).toEqual([false, true]);
});

// A symbolic link stands in for a second spelling, which a disk that tells cases apart does not have.

test("a project that is on record under another spelling is no copy of itself", () => {
  const { at, read, stateDir } = computerWith(teamIn(MOVED));
  symlinkSync(at("shop"), at("SHOP2"), "junction");
  writeFileSync(at(MOVED, "home.json"), JSON.stringify({ root: at("SHOP2"), gitDir: at("SHOP2/.git") }));
  expect(claimProject(at("shop")).root).toBe(at("shop"));
  expect([stateDir(), read("shop/.git/chief-of-staff-id")]).toEqual([at(MOVED), `${ID}\n`]);
});

test("a team without git whose id came from another spelling is still found", () => {
  const { at, stateDir } = computerWith({});
  rmSync(at("shop/.git"), { recursive: true });
  symlinkSync(at("shop"), at("SHOP2"), "junction");
  const former = at("local/chief-of-staff/projects", sha256(at("SHOP2")).slice(0, 16));
  mkdirSync(former, { recursive: true });
  const home = JSON.stringify({ root: at("SHOP2"), gitDir: null });
  for (const name of ["team.db", "has-team", "home.json"]) writeFileSync(join(former, name), home);
  expect(stateDir()).toBe(former);
  claimProject(at("shop"));
  expect(readFileSync(join(former, "home.json"), "utf8")).toBe(home);
});
