import { execFileSync } from "node:child_process";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { pushesIn } from "../gate/index.ts";
import { makeRoot } from "../stage/sandbox.ts";
import { outgoingOf } from "./outgoing.ts";

const whereAt = (cwd: string) => ({ shell: "bash", cwd, project: [cwd], home: "/nowhere", temp: [] });

/** The remote has main and old. Here main is one commit ahead, feature two, and old has been rewritten. */
function repository() {
  const root = makeRoot("push-");
  onTestFinished(() => rmSync(root, { recursive: true }));
  const env = { PATH: process.env.PATH, HOME: root, GIT_CONFIG_NOSYSTEM: "1" };
  const sh = (script: string, cwd = join(root, "work")) =>
    execFileSync("sh", ["-ec", script], { cwd, env, encoding: "utf8", stdio: "pipe" });
  sh(
    `git config --global user.name Owner; git config --global user.email owner@example.test
    git init -q --bare remote.git; git init -q -b main work; cd work; git remote add origin ../remote.git
    c() { git commit -q --allow-empty -m $1; }
    c base; git checkout -qb old; c lost; git push -qu origin main old; git reset -q --hard main; c redone
    git checkout -q main; c one; git tag -am v1 v1; git checkout -qb feature; c two`,
    root,
  );
  const shown = async (command: string) => {
    const pushes = pushesIn(command, whereAt(join(root, "work")));
    return (await Promise.all(pushes.map((push) => outgoingOf(push, [])))).flat();
  };
  const remoteRefs = () => sh("git ls-remote origin 'refs/*'").match(/^\w+\trefs\/[^^\n]+$/gm) ?? [];
  return { sh, shown, remoteRefs };
}

const inShort = ({ ref, tip, commits, overwrites }) =>
  [ref, tip ? commits.map((it) => it.subject).join("+") : "deleted", overwrites?.count].join(" ").trim();

test.each([
  ["", "git push origin main", ["refs/heads/main one"]],
  ["", "git push -u origin HEAD", ["refs/heads/feature two+one"]],
  ["git push -q origin feature", "git push origin HEAD:main", ["refs/heads/main two+one"]],
  ["git checkout -q main", "git status && git push 2>&1 | tail -3", ["refs/heads/main one"]],
  [
    "git branch -qu origin/main; git config push.default upstream",
    "git push origin feature",
    ["refs/heads/main two+one"],
  ],
  ["git config remote.origin.push refs/heads/feature:refs/heads/live", "git push", ["refs/heads/live two+one"]],
  ["", "git push --force-with-lease origin old", ["refs/heads/old redone 1"]],
  ["", "git push origin +old main", ["refs/heads/old redone 1", "refs/heads/main one"]],
  ["", "git push origin --delete old", ["refs/heads/old deleted"]],
  ["", "git push origin v1", ["refs/tags/v1 one"]],
  ["", "git push --follow-tags origin main", ["refs/heads/main one", "refs/tags/v1 one"]],
  [
    "git push -q origin feature; git -C ../remote.git branch -D feature",
    "git push origin feature",
    ["refs/heads/feature two+one"],
  ],
  ["", "git push --tags origin", ["refs/tags/v1 one"]],
  [
    "git branch -qD old",
    "git push --all --prune origin",
    ["refs/heads/feature two+one", "refs/heads/main one", "refs/heads/old deleted"],
  ],
  ["", "cd .. && git -C work push ../remote.git main", ["refs/heads/main one"]],
  ["git push -q origin main", "git push origin main", []],
])("after %j, `%s` is shown as git then does it", async (before, command, expected) => {
  const { sh, shown, remoteRefs } = repository();
  sh(before);
  const [pushes, was] = [await shown(command), remoteRefs()];
  expect(pushes.map(inShort)).toEqual(expected);
  sh(command);
  const now = remoteRefs();
  const changed = [...now.filter((it) => !was.includes(it)), ...was.filter((it) => !now.includes(it))];
  expect(new Set(changed.map((line) => line.split("\t")[1]))).toEqual(new Set(pushes.map((it) => it.ref)));
});

test("a forced push may overwrite what was never fetched, whether or not the remote answers", async () => {
  const { sh, shown } = repository();
  sh(
    "git -C ../remote.git update-ref refs/heads/main $(git -C ../remote.git commit-tree -p main -m theirs main^{tree})",
  );
  const forced = { count: 1, overwrites: { count: null } };
  expect(await shown("git push -f origin main")).toMatchObject([{ ...forced, isFromMemory: false }]);
  sh("mv ../remote.git ../away");
  expect(await shown("git push -f origin main")).toMatchObject([{ ...forced, isFromMemory: true }]);
});

test.each([
  ["git commit -am x && git push", "unsettled"],
  ["git checkout main; git push", "unsettled"],
  ["./release.sh && git push", "unsettled"],
  ["git push origin $(git branch --show-current)", "unsettled"],
  ["ssh box git push", null],
  ["git -c remote.origin.url=x push", null],
  ["git push --dry-run", null],
  ["npm test && git push", "unsettled"],
  ["until false; do git push; git commit -am x; done", "unsettled"],
  ["git add -A && timeout 60 git push && git checkout main", [expect.objectContaining({ folder: "/work" })]],
])("`%s` reads as %j", (command, expected) => {
  expect(pushesIn(command, whereAt("/work"))).toEqual(expected);
});
