// Repositories as people really have them: bare with sibling worktrees, with worktrees that go, and with signing on.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { expect, test } from "vitest";
import { call, startRig } from "../rig/index.ts";
import { findProgram } from "../support/programs.ts";
import { commitAs } from "../support/proof.ts";

const PUBLISH = call("Bash", { command: "npm publish" });

test("a member in a sibling worktree of a bare repository is linked and gated, and stays so when that is removed", async () => {
  const rig = await startRig({ git: false, folder: "main" });
  const script = `git init -q seed && git -C seed commit -q --allow-empty -m Start && git clone -q --bare seed shop.git
    cd shop.git && git worktree add -q -b feature ../feature && git worktree add -q ../main main`;
  await rig.run("sh", ["-ec", script], { cwd: rig.root, check: true });
  await rig.run("chief", ["init", "--yes", "--member", "builder"], { cwd: join(rig.root, "shop.git"), check: true });
  expect([await rig.git("show", "--name-only", "--format="), await rig.git("status", "--short")]).toEqual([
    "docs/chief-of-staff.md",
    "",
  ]);
  const builder = await rig.desktop("builder", { cwd: join(rig.root, "feature"), args: ["--allowedTools", "Bash"] });
  await rig.member("builder", (it) => it.linked);
  expect(await rig.play(builder, PUBLISH)).toContain("needs the owner's approval");

  const commit = await commitAs(rig, builder, { "a.txt": "a" }, "../feature");
  await rig.git("worktree", "remove", "../feature");
  await rig.killService();
  await rig.use(builder, "report", { summary: "Made a", proof: [{ commit }, { file: "a.txt" }] });
  await rig.pageShows("builder (untested): Made a");
  await rig.problem("The folder of builder has been moved or removed");
  await rig.json("service", "stop");
  expect(await rig.play(builder, PUBLISH)).toContain("service cannot be reached");
});

test("setup's commit is signed, with the passphrase typed in the owner's terminal, and a failure names signing", async () => {
  const [rig, keygen] = [await startRig(), findProgram("ssh-keygen")];
  const key = join(rig.root, "key");
  execFileSync(keygen, ["-q", "-t", "ed25519", "-a", "1", "-N", "open sesame", "-f", key]);
  const settings = { "commit.gpgSign": "true", "gpg.format": "ssh", "gpg.ssh.program": keygen, "user.signingKey": key };
  for (const setting of Object.entries(settings)) await rig.git("config", ...setting);
  await rig.git(
    "clone",
    "-q",
    ...Object.entries({ ...settings, "user.signingKey": "gone" }).flatMap((it) => ["-c", it.join("=")]),
    ".",
    "../other",
  );

  const terminal = await rig.window(["sh", "-c", "chief init --yes --member builder; read _"]);
  await terminal.shows("passphrase");
  await rig.git("add", "README.md");
  expect((await rig.status()).problems).toEqual([]);
  await terminal.press("open sesame", "Enter");
  await terminal.shows("The team is set up");
  expect(await rig.git("cat-file", "commit", "HEAD")).toMatch(/SSH SIGNATURE.*Set up the team's charter/s);

  const failed = await rig.run("chief", ["init", "--yes"], { cwd: join(rig.root, "other") });
  expect(failed).toMatchObject({
    code: 0,
    stderr: expect.stringMatching(/could not be committed.*Signing the commit failed/),
  });
});
