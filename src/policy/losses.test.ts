import { rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { sampleProject } from "../../test/support/losses.ts";

const DATA = ["data/2024/a.csv", "data/b.csv"];
const DRAFTS = ["drafts/plan.md"];

/** The commands are only judged, so one repository serves a whole table. */
async function expectLosses(project, table: Record<string, string[] | "free">, options = {}) {
  const got = {};
  for (const command of Object.keys(table)) got[command] = await project.losses(command, options);
  expect(got).toEqual(table);
}

test("a delete is held for the files that git could not bring back", async () => {
  const project = sampleProject();
  project.write("src/pages/[id].tsx", "data/logs/2024.txt");
  await expectLosses(project, {
    "rm -rf data/2024/ data/b.csv": DATA,
    "rm -rf data/logs": ["data/logs/2024.txt"],
    "rm -rf drafts && git status": DRAFTS,
    "cd data && rm *.csv": ["data/b.csv"],
    "rm -rf dr*": DRAFTS,
    'rm -rf "drafts/$NAME"': DRAFTS,
    "rm 'src/pages/[id].tsx'": ["src/pages/[id].tsx"],
    "find . -name '*.txt2' -o -name '*.csv' -delete": DATA,
    "find drafts -type f | xargs rm": DRAFTS,
    "rtk rm -rf drafts": DRAFTS,
    "python3 -c \"import shutil; shutil.rmtree('drafts')\"": DRAFTS,
    "rsync -a --delete src/ drafts/": DRAFTS,
    "mv drafts old && mv old older && rm -r older": DRAFTS,
    "cp .env.example .env": [".env"],
    "echo A=1 > .env": [".env"],
    ": > data/b.csv": ["data/b.csv"],
    "git clean -fd": [...DRAFTS, "src/pages/[id].tsx"],
    "git -C data clean -fdx 2024": ["data/2024/a.csv"],
    "git clean -fdx -e data -e src -e drafts": [".env"],
  });
  await expectLosses(project, { "Remove-Item -Recurse -Force .\\drafts": DRAFTS }, { shell: "powershell" });
});

test("a delete that loses nothing is free", async () => {
  const project = sampleProject();
  project.write("server.log", "env/pyvenv.cfg", "env/lib/a.py", "package-lock.json", "src/a.ts");
  project.git("add", "src/a.ts");
  symlinkSync("data", join(project.root, "link"));
  const commands = [
    "rm -rf node_modules dist src",
    "rm -rf bin env server.log package-lock.json",
    "rm -rf missing app.db uploads",
    "rm data",
    "rm link",
    "find . -name '*.js' -delete",
    "find . -maxdepth 1 -name '*.csv' -delete",
    "git ls-files '*.orig' | xargs rm -f",
    "find . -type d -empty -delete",
    "cp -n .env.example .env; echo A=1 >> .env; cp .env .env.local",
    "git clean -fd src",
    "git checkout -- . && git stash drop",
    "cd /tmp/scratch && git branch -D x",
    "cd $(mktemp -d) && git init && git reset --hard && git gc --prune=now",
  ];
  await expectLosses(project, Object.fromEntries(commands.map((command) => [command, "free"])));
  expect(await project.losses("rm -rf link/")).toEqual(DATA);
});

test("a discard is held for the changes that it reaches", async () => {
  const project = sampleProject();
  await expectLosses(project, { "git reset --hard": "free", "git restore .": "free", "git checkout -f main": "free" });
  project.write("src/a.ts", "src/b.ts");
  project.git("add", "src/b.ts");
  const both = ["src/a.ts", "src/b.ts"];
  await expectLosses(project, {
    "git reset --hard": both,
    "git checkout HEAD -- src": both,
    "git checkout main src": both,
    "git restore --staged --worktree .": both,
    "git rm -rf src": both,
    "git checkout src": ["src/a.ts"],
    "cd src && git restore '*.ts'": ["src/a.ts"],
    'git checkout -- "$FILE"': ["src/a.ts"],
    "git diff --name-only | xargs git checkout": ["src/a.ts"],
    "rm -r src": ["src/a.ts"],
    "git restore src/b.ts": "free",
    "git checkout main": "free",
  });
});

test("a command that would go on after a failed cd is judged where it would then run", async () => {
  const project = sampleProject();
  project.write("src/a.ts");
  await expectLosses(project, {
    "cd /tmp/no-such-folder; git reset --hard": ["src/a.ts"],
    "cd wbe && ls\nrm -r drafts": DRAFTS,
    "cd src; rm -r drafts": "free",
    "cd wbe && rm -r drafts": "free",
    "ls && cd wbe && ls && rm -r drafts": "free",
    "cd wbe || exit; rm -r drafts": "free",
    "set -eu; cd wbe; rm -r drafts": "free",
    "mkdir -p /tmp/no-such-folder; cd /tmp/no-such-folder; rm -rf *": "free",
  });
});

test("a change that git was told to overlook is still lost by a delete", async () => {
  const project = sampleProject();
  project.git("update-index", "--assume-unchanged", "src/a.ts");
  project.write("src/a.ts");
  expect(await project.losses("rm -r src")).toEqual(["src/a.ts"]);
});

test("commits are lost only when nothing else holds their work", async () => {
  const project = sampleProject();
  const { git, commit } = project;
  git("branch", "merged");
  git("checkout", "-qb", "squashed");
  commit("src/c.ts");
  commit("src/d.ts");
  git("checkout", "-qb", "topic", "main");
  const topic = commit("src/e.ts");
  git("branch", "twin");
  git("checkout", "-q", "main");
  git("merge", "--squash", "squashed");
  git("commit", "-qm", "Squash");
  const latest = commit("src/a.ts");
  await expectLosses(project, {
    "git branch -D merged squashed missing": "free",
    "git branch -D topic": "free",
    "git branch -D topic; git branch -D twin": [`branch topic at ${topic}`, `branch twin at ${topic}`],
    "git reset --hard HEAD~1": [`commit ${latest}`],
    "git checkout merged && git reset --hard main": "free",
  });
  git("update-ref", "refs/remotes/origin/main", "HEAD");
  expect(await project.losses("git reset --hard HEAD~1")).toBe("free");
  project.write("src/e.ts");
  expect(await project.losses("git reset --hard topic")).toEqual(["src/e.ts"]);
});

test("a stash is lost unless it has been applied", async () => {
  const project = sampleProject();
  project.write("src/a.ts");
  project.git("stash", "push", "-m", "idea");
  const lost = [`stash ${project.git("rev-parse", "--short=10", "stash")} (On main: idea)`];
  await expectLosses(project, { "git stash drop": lost, "git stash clear": lost, "git stash drop stash@{1}": "free" });
  project.git("stash", "apply");
  expect(await project.losses("git stash drop")).toBe("free");
});

test("a worktree in a temp folder and a repository inside the project are looked at", async () => {
  const project = sampleProject();
  const tree = join(project.outside, "tree");
  project.git("worktree", "add", "-q", tree);
  project.git("clone", "-q", ".", "copy");
  const commands = [`git worktree remove --force tree`, `rm -rf ${tree}`, `cd ${tree} && git reset --hard`];
  await expectLosses(project, Object.fromEntries([...commands, "rm -rf copy"].map((it) => [it, "free"])));
  project.write("../tree/src/a.ts");
  project.git("-C", "copy", "commit", "--allow-empty", "-qm", "Only here");
  await expectLosses(project, Object.fromEntries(commands.map((it) => [it, [join(tree, "src/a.ts")]])));
  expect(await project.losses("rm -rf copy")).toEqual(["copy/.git/"]);
});

test("a folder with too many files to list is named itself", async () => {
  const project = sampleProject();
  project.write(...Array.from({ length: 501 }, (_, number) => `data/2024/${number}.csv`));
  expect(await project.losses("rm -rf data")).toEqual(["data/2024/", "data/b.csv"]);
  expect(await project.losses("rm data/2024/*.csv")).toEqual(["data/2024/"]);
});

test("ignored logs are no loss, also when there are too many to name to git", async () => {
  const project = sampleProject();
  project.write(...Array.from({ length: 150 }, (_, number) => `runs/${number}.log`));
  await expectLosses(project, { "rm -r runs": "free", "rm runs/*.log": "free" });
});

test("what cannot be looked at beforehand is held", async () => {
  const project = sampleProject();
  await expectLosses(project, {
    "git stash -u && git stash drop": [],
    "git add -A && git reset --hard": [],
    "git fetch && git reset --hard origin/new": [],
    'git branch -D "$B"': [],
    "git --work-tree=../other reset --hard": [],
    "rm -rf /nowhere/photos src": ["/nowhere/photos"],
  });
});

test("a look that fails or takes too long holds the command", async () => {
  const project = sampleProject();
  let now = 0;
  const clock = vi.spyOn(performance, "now").mockImplementation(() => (now += 3000));
  onTestFinished(() => clock.mockRestore());
  expect(await project.losses("rm -rf src")).toEqual([]);
  clock.mockRestore();
  expect(await project.losses("rm -rf src")).toBe("free");
  writeFileSync(join(project.root, ".git/index"), "broken");
  expect(await project.losses("rm -rf src")).toEqual([]);
});

test("with no git, every file that is not build output would be lost", async () => {
  const project = sampleProject();
  rmSync(join(project.root, ".git"), { recursive: true });
  expect(await project.losses("rm -rf src dist")).toEqual(["src/a.ts", "src/b.ts"]);
});

test("only the acts that stand are asked about, and only of the kinds that the charter gates", async () => {
  const project = sampleProject();
  expect((await project.judge("rm -rf src && git push")).call.acts).toMatchObject([{ effect: "push" }]);
  expect(await project.losses("rm -rf data", { policy: { gate: ["push"] } })).toBe("free");
});

test("the fast path leaves to a look only what depends on the repository", () => {
  const { isPlainlyFree } = sampleProject();
  const plain = ["rm -rf node_modules dist", "rm -rf /tmp/scratch", "git checkout main", "echo a > src/a.ts"];
  const looked = ["rm -rf src", "git checkout src", "git reset --hard", "git branch -D x"];
  expect([...plain, ...looked].filter(isPlainlyFree)).toEqual(plain);
});
